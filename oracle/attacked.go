package oracle

import "github.com/crosscheck/crosscheck/game"

// Attacked counts the men of each colour that an enemy attacks. The men are
// QRBN for White and qrbn for Black; any other letter attacks nothing.
func Attacked(b game.Board) game.Attacked {
	return countAttacked(b, func(from, to game.Square) bool { return attacks(&b, from, to) })
}

// countAttacked tries every man against every enemy.
func countAttacked(b game.Board, attacks func(from, to game.Square) bool) game.Attacked {
	var count game.Attacked
	for to, victim := range b {
		for from, attacker := range b {
			if victim == 0 || attacker == 0 || isBlack(victim) == isBlack(attacker) || !attacks(game.Square(from), game.Square(to)) {
				continue
			}
			if isBlack(victim) {
				count.Black++
			} else {
				count.White++
			}
			break
		}
	}
	return count
}

func attacks(b *game.Board, from, to game.Square) bool {
	files, ranks := distance(from.File(), to.File()), distance(from.Rank(), to.Rank())
	straight, diagonal := files == 0 || ranks == 0, files == ranks
	switch b[from] {
	case 'Q', 'q':
		return (straight || diagonal) && allEmpty(b, between(from, to))
	case 'R', 'r':
		return straight && allEmpty(b, between(from, to))
	case 'B', 'b':
		return diagonal && allEmpty(b, between(from, to))
	case 'N', 'n':
		return files*ranks == 2
	}
	return false
}

func allEmpty(b *game.Board, squares game.SquareSet) bool {
	for s := range squares.All() {
		if b[s] != 0 {
			return false
		}
	}
	return true
}

func distance(a, b int) int { return max(a-b, b-a) }

func isBlack(letter byte) bool { return letter >= 'a' }
