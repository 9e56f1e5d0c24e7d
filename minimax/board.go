package minimax

import "github.com/crosscheck/crosscheck/game"

// A board is a position laid out for generating moves.
type board struct {
	rules *ruleset
	key   key

	// cells holds each man's number plus one. Cells off the board stay empty.
	cells [256]uint8
	men   [maxMen]man
	count int // no man has a higher number

	onlyEnPassant bool // generate no other moves

	// The men in this set, by their numbers, only capture and promote. Of their
	// other moves, canMove notes whether any was legal.
	withoutQuiet uint8
	canMove      bool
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
	for _, m := range b.men[:b.count] {
		b.cells[m.at] = 0
	}
	b.key, b.count = k, firstSlot
	for c := range game.Color(2) {
		b.put(int(c), man{b.rules.king(c), squareOf(k.men.square(int(c)))})
	}
	for slot := firstSlot; slot < maxMen; slot++ {
		b.men[slot].piece = nil
		if c := k.men.code(slot); c != 0 {
			b.put(slot, man{b.rules.pieces[c], squareOf(k.men.square(slot))})
			b.count = slot + 1
		}
	}
}

// finalScore returns the score of a position that has no legal move.
func (b *board) finalScore() score {
	if s, over := b.rules.ended(b.key.men); over {
		return s
	}
	if b.inCheck(b.key.turn()) {
		return lost
	}
	return b.rules.stalemate
}

// occupant returns the number of the man on s, or nobody.
func (b *board) occupant(s square) int { return int(b.cells[s]) - 1 }

// inCheck reports whether an enemy attacks the king of a colour.
func (b *board) inCheck(c game.Color) bool {
	king := b.men[c].at
	for i := range b.men[:b.count] {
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
