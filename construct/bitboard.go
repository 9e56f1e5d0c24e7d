package construct

import (
	"math/bits"

	"github.com/crosscheck/crosscheck/game"
)

// Attacked counts the attacked men on a board as annealing does, on bitboards.
// A square that holds none of the letters QRBN and qrbn is empty.
func Attacked(board game.Board) game.Attacked {
	var l layout
	for square, letter := range board {
		if colour, k, ok := manOf(letter); ok {
			l.put(1<<square, colour, k)
		}
	}
	return l.attacked()
}

// A layout is a board as four sets of squares, with bit 0 for a1.
type layout struct {
	men      [2]uint64 // by colour
	straight uint64    // rooks and queens
	diagonal uint64    // bishops and queens
}

func (l *layout) empty() uint64   { return ^(l.men[white] | l.men[black]) }
func (l *layout) knights() uint64 { return (l.men[white] | l.men[black]) &^ (l.straight | l.diagonal) }

func (l *layout) clear(squares uint64) {
	l.men[white] &^= squares
	l.men[black] &^= squares
	l.straight &^= squares
	l.diagonal &^= squares
}

// put places a man on each of the squares, which are empty.
func (l *layout) put(squares uint64, colour int, k kind) {
	l.men[colour] |= squares
	l.straight |= squares * uint64(k&rook)
	l.diagonal |= squares * uint64(k&bishop/bishop)
}

func (l *layout) kindAt(square int) kind {
	return kind(l.straight>>square&1)*rook | kind(l.diagonal>>square&1)*bishop
}

func (l *layout) board() (board game.Board) {
	for colour, men := range l.men {
		for square := range game.SquareSet(men).All() {
			board[square] = letterOf(colour, l.kindAt(int(square)))
		}
	}
	return board
}

func (l *layout) attacked() game.Attacked {
	return game.Attacked{
		White: bits.OnesCount64(l.men[white] & l.reach(black)),
		Black: bits.OnesCount64(l.men[black] & l.reach(white)),
	}
}

// reach returns the squares that the men of one colour attack.
func (l *layout) reach(colour int) uint64 {
	men, empty := l.men[colour], l.empty()
	return straightReach(men&l.straight, empty) |
		diagonalReach(men&l.diagonal, empty) |
		knightReach(men&l.knights())
}

// The squares on which a step to the east or west can land without having
// wrapped round the board's edge.
const (
	anywhere   = ^uint64(0)
	notFileA   = anywhere &^ 0x0101010101010101
	notFileH   = anywhere &^ 0x8080808080808080
	notFilesAB = anywhere &^ 0x0303030303030303
	notFilesGH = anywhere &^ 0xc0c0c0c0c0c0c0c0
)

func straightReach(men, empty uint64) uint64 {
	return slideUp(men, empty, 8, anywhere) | slideDown(men, empty, 8, anywhere) |
		slideUp(men, empty, 1, notFileA) | slideDown(men, empty, 1, notFileH)
}

func diagonalReach(men, empty uint64) uint64 {
	return slideUp(men, empty, 9, notFileA) | slideDown(men, empty, 9, notFileH) |
		slideUp(men, empty, 7, notFileH) | slideDown(men, empty, 7, notFileA)
}

func knightReach(men uint64) uint64 {
	oneFile := men<<1&notFileA | men>>1&notFileH
	twoFiles := men<<2&notFilesAB | men>>2&notFilesGH
	return oneFile<<16 | oneFile>>16 | twoFiles<<8 | twoFiles>>8
}

// slideUp slides all the men at once towards higher squares, by a Kogge-Stone
// fill: across one empty square, then two, then four, and on to the blocker.
func slideUp(men, empty uint64, step uint, landing uint64) uint64 {
	empty &= landing
	men |= empty & (men << step)
	empty &= empty << step
	men |= empty & (men << (2 * step))
	empty &= empty << (2 * step)
	men |= empty & (men << (4 * step))
	return men << step & landing
}

// slideDown is slideUp towards lower squares.
func slideDown(men, empty uint64, step uint, landing uint64) uint64 {
	empty &= landing
	men |= empty & (men >> step)
	empty &= empty >> step
	men |= empty & (men >> (2 * step))
	empty &= empty >> (2 * step)
	men |= empty & (men >> (4 * step))
	return men >> step & landing
}
