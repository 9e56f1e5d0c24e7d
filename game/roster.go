package game

import (
	"errors"
	"fmt"
	"math/bits"
)

// MaxMen is the most men in an ending, kings included. The solvers take no more.
const MaxMen = 6

// ErrTooManyMen is wrapped by every error that refuses an ending of more than [MaxMen]
// men, or a position of more than [FullBoard]. Such a position may well be legal, so
// the error does not wrap [ErrIllegal].
var ErrTooManyMen = errors.New("too many men")

func errTooManyMen(men, limit int) error {
	return fmt.Errorf("%w: there are %d men, and the limit is %d", ErrTooManyMen, men, limit)
}

var errInvalidMan = errors.New("a man needs a colour, a letter from A to Z and a square from a1 to h8")

func (m Man) isValid() bool { return kindPlaces[m.Kind] != 0 && m.Color <= Black && m.Square < 64 }

// A roster lists up to MaxMen men in one word, so that positions are cheap to
// copy, compare and hash. Each man but the kings takes a slot: colour, place of
// its kind, and square. Slots are sorted, the least in the low bits; unused ones
// are zero. Above them are the kings' squares, and the black king's number in the
// order of all men.
type roster uint64

const (
	kindShift  = 6
	colorShift = 11
	slotBits   = 12

	whiteKingShift = (MaxMen - 2) * slotBits
	blackKingShift = whiteKingShift + 6
	numberShift    = blackKingShift + 6

	slotMask  = 1<<slotBits - 1
	slotsMask = 1<<whiteKingShift - 1

	// squareFields selects the square of every man.
	squareFields roster = 0xfff_03f_03f_03f_03f
)

// newRoster sorts men, of whom each side must have exactly one king.
func newRoster(men []Man) (roster, error) {
	if len(men) > MaxMen {
		return 0, errTooManyMen(len(men), MaxMen)
	}
	var slots, kingSquares, whiteMen roster
	var kings [2]int
	// From the last, so that men who come in order each go to the front.
	for i := len(men) - 1; i >= 0; i-- {
		m := men[i]
		if !m.isValid() {
			return 0, errInvalidMan
		}
		whiteMen += roster(m.Color.Other())
		if m.Kind == King {
			kings[m.Color]++
			kingSquares |= roster(m.Square) << (6 * m.Color)
		} else {
			slots = slots.with(slotOf(m))
		}
	}
	if err := checkKings(kings); err != nil {
		return 0, err
	}
	return slots | kingSquares<<whiteKingShift | whiteMen<<numberShift, nil
}

func slotOf(m Man) roster {
	return roster(m.Color)<<colorShift | roster(kindPlaces[m.Kind])<<kindShift | roster(m.Square)
}

// first returns the man in the lowest slot.
func (r roster) first() Man {
	return Man{Color(r >> colorShift & 1), kindsByPlace[r>>kindShift&31], Square(r & 63)}
}

// with inserts a slot at its sorted place. The roster must hold only slots.
func (r roster) with(slot roster) roster {
	unit := roster(1) // the lowest bit of that place
	for rest := r; rest != 0 && rest&slotMask < slot; rest >>= slotBits {
		unit <<= slotBits
	}
	below := r & (unit - 1)
	return (r^below)<<slotBits | slot*unit | below
}

func (r roster) len() int {
	if r == 0 {
		return 0
	}
	return 2 + (bits.Len64(uint64(r&slotsMask))+slotBits-1)/slotBits
}

func (r roster) man(i int) Man {
	switch blackKing := int(r >> numberShift); {
	case i == 0:
		return Man{White, King, Square(r >> whiteKingShift & 63)}
	case i == blackKing:
		return Man{Black, King, Square(r >> blackKingShift & 63)}
	case i > blackKing:
		i--
	}
	return (r >> (uint(i-1) * slotBits % 64)).first()
}
