package minimax

import "github.com/crosscheck/crosscheck/game"

// A key is a position in one word. From the low bits up it holds: the squares
// of the white and the black king; three slots, each a square and a code or else
// zero; the side to move; and the two ends of a move that may be answered en
// passant. A square takes six bits, three for its file and three for its rank.
type key uint64

const (
	fieldBits = 6
	fieldMask = 1<<fieldBits - 1
	slotBits  = 2 * fieldBits
	slotMask  = 1<<slotBits - 1

	turnShift     = 4 * slotBits
	passFromShift = turnShift + 1
	passToShift   = passFromShift + fieldBits

	menMask key = 1<<turnShift - 1
)

// Men are numbered as a key lists them: each king by its colour, then the rest.
const firstSlot = 2

// manShift is where each man's square starts in a key. A slot's code follows it.
var manShift = [5]uint8{0, fieldBits, slotBits, 2 * slotBits, 3 * slotBits}

// keyOf returns the key of p, with whatever en passant right p claims.
func keyOf(p game.Position) key {
	k := key(p.Turn()) << turnShift
	slot := firstSlot
	for i := range p.Len() {
		if m := p.Man(i); m.Kind == game.King {
			k |= key(m.Square) << manShift[m.Color]
		} else {
			k = (k | key(m.Square)<<manShift[slot]).withCode(slot, codeOf(m.Color, m.Kind))
			slot++
		}
	}
	if last, ok := p.EnPassant(); ok {
		k = k.withPass(squareOf(last.From), squareOf(last.To))
	}
	return k.sorted()
}

func (k key) turn() game.Color { return game.Color(k >> turnShift & 1) }

func (k key) squareAt(shift uint8) square {
	return squareOf(game.Square(k >> (shift & 63) & fieldMask))
}

func (k key) code(man int) code { return code(k >> (manShift[man] + fieldBits) & fieldMask) }

func (k key) hasPass() bool { return k>>passFromShift != 0 }

func (k key) withPass(from, to square) key {
	return k | key(from.public())<<passFromShift | key(to.public())<<passToShift
}

func (k key) withoutPass() key { return k & (1<<passFromShift - 1) }

func (k key) withSquare(man int, s square) key {
	shift := manShift[man] & 63
	return k&^(fieldMask<<shift) | key(s.public())<<shift
}

func (k key) withCode(man int, c code) key {
	shift := manShift[man] + fieldBits
	return k&^(fieldMask<<shift) | key(c)<<shift
}

func (k key) without(man int) key { return k &^ (slotMask << manShift[man]) }

// sorted puts the slots in falling order, so that a position has one key.
func (k key) sorted() key {
	a, b, c := k>>slotBits&slotMask, k>>(2*slotBits)&slotMask, k>>(3*slotBits)&slotMask
	high, low := max(a, b, c), min(a, b, c)
	middle := a ^ b ^ c ^ high ^ low
	return k&^(menMask&^slotMask) | high<<slotBits | middle<<(2*slotBits) | low<<(3*slotBits)
}

// folded returns the key of a position with the same value, reflected in those
// of the given mirrors that bring the white king toward the triangle a1-d1-d4.
func (k key) folded(allowed mirrors) key {
	if k.hasPass() {
		return k.sorted() // too rare to be worth reflecting
	}
	files := key(7 | 7<<fieldBits)
	for shift := slotBits; shift < turnShift; shift += slotBits {
		if k>>shift&slotMask != 0 {
			files |= 7 << shift
		}
	}
	if allowed&mirrorFiles != 0 && k&7 > 3 {
		k ^= files
	}
	if allowed&mirrorRanks != 0 && k>>3&7 > 3 {
		k ^= files << 3
	}
	if allowed&mirrorDiagonal != 0 && k>>3&7 > k&7 {
		difference := (k ^ k>>3) & files
		k ^= difference | difference<<3
	}
	return k.sorted()
}
