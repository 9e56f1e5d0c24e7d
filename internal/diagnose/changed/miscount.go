package changed

import "github.com/crosscheck/crosscheck/game"

// A Miscount is a way of counting the attacked men on a board. Zero is the right one.
type Miscount uint8

const (
	SwapsCounts Miscount = iota + 1
	SeesThrough
	CountsOwnMen
	CountsEveryAttack
	CountsAttackers
	MovesKnightAsKing
)

// Accepts reports whether every board has its pair's counts, as s sees them.
func (s Miscount) Accepts(boards map[game.Attacked]game.Board) bool {
	for pair, board := range boards {
		if s.Count(&board) != pair {
			return false
		}
	}
	return true
}

func (s Miscount) Count(board *game.Board) game.Attacked {
	var marks [64]int
	for from, attacker := range board {
		s.attack(board, game.Square(from), func(to game.Square) {
			switch {
			case isWhite(attacker) == isWhite(board[to]) && s != CountsOwnMen:
			case s == CountsAttackers:
				marks[from] = 1
			case s == CountsEveryAttack:
				marks[to]++
			default:
				marks[to] = 1
			}
		})
	}
	var counts game.Attacked
	for square, n := range marks {
		if isWhite(board[square]) != (s == SwapsCounts) {
			counts.White += n
		} else {
			counts.Black += n
		}
	}
	return counts
}

func isWhite(letter byte) bool { return letter < 'a' }

// attack calls hit with each man, of either colour, that the man on from reaches.
func (s Miscount) attack(board *game.Board, from game.Square, hit func(game.Square)) {
	leaps, slides := s.moves(board[from])
	for _, leap := range leaps {
		for file, rank := from.File()+leap.Files, from.Rank()+leap.Ranks; uint(file|rank) < 8; file, rank = file+leap.Files, rank+leap.Ranks {
			to := game.SquareAt(file, rank)
			if board[to] != 0 {
				hit(to)
			}
			if !slides || board[to] != 0 && s != SeesThrough {
				break
			}
		}
	}
}

func (s Miscount) moves(letter byte) (leaps []direction, slides bool) {
	switch letter {
	case 'Q', 'q':
		return directions[:8], true
	case 'R', 'r':
		return directions[:4], true
	case 'B', 'b':
		return directions[4:8], true
	case 'N', 'n':
		if s == MovesKnightAsKing {
			return directions[:8], false
		}
		return directions[8:], false
	}
	return nil, false
}
