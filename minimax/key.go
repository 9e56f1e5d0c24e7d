package minimax

import (
	"cmp"

	"github.com/crosscheck/crosscheck/game"
)

// A key is a position in two words.
type key struct {
	men    men
	rights rights
}

// men holds, from the low bits up: the squares of the white and the black king;
// four slots, each a square and a code or else zero; and the side to move. A
// square takes six bits, three for its file and three for its rank.
type men uint64

// rights holds, from the low bits up: the two ends of a move that may be answered
// en passant; a bit for each castling that is still allowed; and clockReset.
type rights uint32

const (
	fieldBits = 6
	fieldMask = 1<<fieldBits - 1
	slotBits  = 2 * fieldBits
	slotMask  = 1<<slotBits - 1

	// Men are numbered as a key lists them: each king by its colour, then the rest.
	firstSlot = 2
	maxMen    = 6

	turnShift = (maxMen - 1) * slotBits

	kingsMask men = slotMask
	turnMask  men = 1 << turnShift

	passMask      rights = slotMask
	castlingShift        = slotBits

	// clockReset marks the node that stands between a move that resets the clock
	// and the position that the move leads to.
	clockReset rights = 1 << 31
)

// This fails to compile if a position can hold more men than a key.
const _ uint = maxMen - game.MaxMen

// manShift is where each man's square starts. A slot's code follows it.
var manShift = [maxMen]uint8{0, fieldBits, slotBits, 2 * slotBits, 3 * slotBits, 4 * slotBits}

// keyOf returns the key of p, with whatever en passant right p claims.
func (r *ruleset) keyOf(p game.Position) key {
	k := key{men: men(p.Turn()) << turnShift}
	slot := firstSlot
	for i := range p.Len() {
		if m := p.Man(i); m.Kind == game.King {
			k.men |= men(m.Square) << manShift[m.Color]
		} else {
			k.men = k.men.withSquare(slot, m.Square).withCode(slot, codeOf(m.Color, m.Kind))
			slot++
		}
	}
	if last, ok := p.EnPassant(); ok {
		k.rights = passOf(last.From, last.To)
	}
	if rooks := p.Castling(); rooks != 0 {
		for _, c := range r.castlings {
			if c.rookFrom.in(rooks) {
				k.rights |= c.right
			}
		}
	}
	return k.sorted()
}

func compareKeys(a, b key) int {
	return cmp.Or(cmp.Compare(a.men, b.men), cmp.Compare(a.rights, b.rights))
}

func (k key) turn() game.Color { return k.men.turn() }

func (k key) hasPass() bool { return k.rights&passMask != 0 }

func (k key) sorted() key { return key{k.men.sorted(), k.rights} }

// passOf returns the right to answer a move en passant.
func passOf(from, to game.Square) rights { return rights(from) | rights(to)<<fieldBits }

// pass returns the ends of the move that may be answered en passant.
func (r rights) pass() (from, to square) {
	return squareOf(game.Square(r & fieldMask)), squareOf(game.Square(r >> fieldBits & fieldMask))
}

func (m men) turn() game.Color { return game.Color(m >> turnShift & 1) }

func (m men) square(man int) game.Square { return game.Square(m >> (manShift[man] & 63) & fieldMask) }

func (m men) code(slot int) code { return code(m >> ((manShift[slot] + fieldBits) & 63) & fieldMask) }

// has reports whether a slot of sorted men holds a man.
func (m men) has(slot int) bool { return slot < maxMen && m.code(slot) != 0 }

func (m men) withSquare(man int, s game.Square) men {
	shift := manShift[man] & 63
	return m&^(fieldMask<<shift) | men(s)<<shift
}

func (m men) withCode(slot int, c code) men {
	shift := (manShift[slot] + fieldBits) & 63
	return m&^(fieldMask<<shift) | men(c)<<shift
}

func (m men) without(slot int) men { return m &^ (slotMask << (manShift[slot] & 63)) }

// sorted puts the slots in falling order, so that a position has one key.
func (m men) sorted() men {
	if m&^turnMask>>(2*slotBits) == 0 {
		return m
	}
	a, b, c, d := m>>slotBits&slotMask, m>>(2*slotBits)&slotMask, m>>(3*slotBits)&slotMask, m>>(4*slotBits)&slotMask
	a, b = max(a, b), min(a, b)
	c, d = max(c, d), min(c, d)
	a, c = max(a, c), min(a, c)
	b, d = max(b, d), min(b, d)
	b, c = max(b, c), min(b, c)
	return m&(kingsMask|turnMask) | a<<slotBits | b<<(2*slotBits) | c<<(3*slotBits) | d<<(4*slotBits)
}

// reflected returns the image of sorted men in some mirrors, sorted again.
func (m men) reflected(in mirrors) men {
	if in == 0 {
		return m
	}
	files := uint64(7 | 7<<fieldBits)
	for slot := firstSlot; m.has(slot); slot++ {
		files |= 7 << (manShift[slot] & 63)
	}
	return men(in.reflectSquares(uint64(m), files)).sorted()
}

// colorsSwapped returns sorted men with the board turned upside down and every
// man, and the move, given to the other side.
func (m men) colorsSwapped() men {
	swapped := m.withSquare(0, m.square(1)).withSquare(1, m.square(0)) ^ turnMask
	for slot := firstSlot; m.has(slot); slot++ {
		swapped = swapped.withCode(slot, m.code(slot)^1)
	}
	return swapped.reflected(mirrorRanks)
}
