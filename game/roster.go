package game

import (
	"errors"
	"fmt"
	"math/bits"
)

// MaxMen is the most men that a position can hold, kings included.
const MaxMen = 5

// A roster lists up to MaxMen men in one word, so that positions are cheap to
// copy, compare and hash. Each man takes a slot: colour, place of its kind, and
// square. Slots are sorted, the least in the low bits; unused ones are zero.
type roster uint64

const (
	kindShift  = 6
	colorShift = 11
	slotBits   = 12
	slotMask   = 1<<slotBits - 1

	// squareFields selects the square of every slot.
	squareFields roster = 0x03f_03f_03f_03f_03f
)

// newRoster sorts men, of whom each side must have exactly one king.
func newRoster(men []Man) (roster, error) {
	if len(men) > MaxMen {
		return 0, fmt.Errorf("there are %d men, and the limit is %d", len(men), MaxMen)
	}
	var r roster
	var kings, blackKings int
	// From the last, so that men who come in order each go to the front.
	for i := len(men) - 1; i >= 0; i-- {
		m := men[i]
		place := kindPlaces[m.Kind]
		if place == 0 || m.Color > Black || m.Square > 63 {
			return 0, errors.New("a man needs a colour, a letter from A to Z and a square from a1 to h8")
		}
		if m.Kind == King {
			kings, blackKings = kings+1, blackKings+int(m.Color)
		}
		r = r.with(roster(m.Color)<<colorShift | roster(place)<<kindShift | roster(m.Square))
	}
	if whiteKings := kings - blackKings; whiteKings != 1 {
		return 0, errKings(White, whiteKings)
	} else if blackKings != 1 {
		return 0, errKings(Black, blackKings)
	}
	return r, nil
}

func errKings(c Color, n int) error {
	return fmt.Errorf("%v has %d kings, and needs exactly one", c, n)
}

// with inserts a slot at its sorted place.
func (r roster) with(slot roster) roster {
	unit := roster(1) // the lowest bit of that place
	for rest := r; rest != 0 && rest&slotMask < slot; rest >>= slotBits {
		unit <<= slotBits
	}
	below := r & (unit - 1)
	return (r^below)<<slotBits | slot*unit | below
}

func (r roster) len() int { return (bits.Len64(uint64(r)) + slotBits - 1) / slotBits }

func (r roster) man(i int) Man {
	slot := r >> (uint(i) * slotBits % 64)
	return Man{Color(slot >> colorShift & 1), kindsByPlace[slot>>kindShift&31], Square(slot & 63)}
}
