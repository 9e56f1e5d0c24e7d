package diagnose

import "github.com/crosscheck/crosscheck/game"

// A miscount is a way of counting the attacked men on a board. Zero is the right one.
type miscount uint8

const (
	swapsCounts miscount = iota + 1
	seesThrough
	countsOwnMen
	countsEveryAttack
	countsAttackers
	movesKnightAsKing
)

// accepts reports whether every board has its pair's counts, as s sees them.
func (s miscount) accepts(boards map[game.Attacked]game.Board) bool {
	for pair, board := range boards {
		if s.count(&board) != pair {
			return false
		}
	}
	return true
}

func (s miscount) count(board *game.Board) game.Attacked {
	var marks [64]int
	for from, attacker := range board {
		s.attack(board, game.Square(from), func(to game.Square) {
			switch {
			case isWhite(attacker) == isWhite(board[to]) && s != countsOwnMen:
			case s == countsAttackers:
				marks[from] = 1
			case s == countsEveryAttack:
				marks[to]++
			default:
				marks[to] = 1
			}
		})
	}
	var counts game.Attacked
	for square, n := range marks {
		if isWhite(board[square]) != (s == swapsCounts) {
			counts.White += n
		} else {
			counts.Black += n
		}
	}
	return counts
}

func isWhite(letter byte) bool { return letter < 'a' }

// The leaps of the men, as files and ranks: a rook's four, a bishop's, a knight's eight.
var leaps = [...][2]int{
	{0, 1}, {1, 0}, {0, -1}, {-1, 0},
	{1, 1}, {1, -1}, {-1, -1}, {-1, 1},
	{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2},
}

// attack calls hit with each man, of either colour, that the man on from reaches.
func (s miscount) attack(board *game.Board, from game.Square, hit func(game.Square)) {
	directions, slides := s.moves(board[from])
	for _, leap := range directions {
		for file, rank := from.File()+leap[0], from.Rank()+leap[1]; uint(file|rank) < 8; file, rank = file+leap[0], rank+leap[1] {
			to := game.SquareAt(file, rank)
			if board[to] != 0 {
				hit(to)
			}
			if !slides || board[to] != 0 && s != seesThrough {
				break
			}
		}
	}
}

func (s miscount) moves(letter byte) (directions [][2]int, slides bool) {
	switch letter {
	case 'Q', 'q':
		return leaps[:8], true
	case 'R', 'r':
		return leaps[:4], true
	case 'B', 'b':
		return leaps[4:8], true
	case 'N', 'n':
		if s == movesKnightAsKing {
			return leaps[:8], false
		}
		return leaps[8:], false
	}
	return nil, false
}
