package minimax

import "github.com/crosscheck/crosscheck/game"

// A board is a position laid out for generating moves.
type board struct {
	army *army
	key  key

	// cells holds each man's number plus one. Cells off the board stay empty.
	cells [256]uint8
	men   [5]man

	onlyEnPassant bool // generate no other moves
}

// A man is a piece on a square. One that is not on the board has no piece.
type man struct {
	piece *piece
	at    square
}

// nobody stands for the number of a man where there is none.
const nobody = -1

// load sets up the position k.
func (b *board) load(k key) {
	for _, m := range b.men {
		b.cells[m.at] = 0
	}
	b.key = k
	for i := range b.men {
		c := codeOf(game.Color(i), game.King)
		if i >= firstSlot {
			c = k.code(i)
		}
		b.men[i] = man{b.army[c], k.squareAt(manShift[i])}
		if c != 0 {
			b.cells[b.men[i].at] = uint8(i + 1)
		}
	}
}

// occupant returns the number of the man on s, or nobody.
func (b *board) occupant(s square) int { return int(b.cells[s]) - 1 }

// inCheck reports whether an enemy attacks the king of a colour.
func (b *board) inCheck(c game.Color) bool {
	king := b.men[c].at
	for i := range b.men {
		m := &b.men[i]
		if m.piece == nil || m.piece.color == c {
			continue
		}
		for _, s := range m.piece.attacks[king.minus(m.at)] {
			if m.mayUse(s) && b.clear(m.at, king, s) {
				return true
			}
		}
	}
	return false
}

func (m *man) mayUse(s *step) bool { return !s.initial || m.at.in(m.piece.initialZone) }

// clear reports whether nothing stops s on its way to a square in its line.
func (b *board) clear(from, to square, s *step) bool {
	for !b.blocked(from, s) {
		if from = from.plus(s.leap); from == to {
			return true
		}
		if b.occupant(from) != nobody {
			break
		}
	}
	return false
}

// blocked reports whether a man is in the way of one leap of s.
func (b *board) blocked(from square, s *step) bool {
	for _, via := range s.via {
		if b.occupant(from.plus(via)) != nobody {
			return true
		}
	}
	return false
}
