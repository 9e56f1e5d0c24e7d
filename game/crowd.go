package game

import (
	"fmt"
	"slices"
)

// FullBoard is the most men that a [Position] can hold, kings included.
const FullBoard = 32

// A crowd lists more men than a roster can. Each man takes a slot as in a roster, the
// kings too. Slots are sorted, and the unused ones at the end are zero.
type crowd [FullBoard]uint16

// newCrowd sorts men, of whom each side must have exactly one king.
func newCrowd(men []Man) (c crowd, err error) {
	if len(men) > FullBoard {
		return c, errTooManyMen(len(men), FullBoard)
	}
	var kings [2]int
	for i, m := range men {
		if !m.isValid() {
			return c, errInvalidMan
		}
		if m.Kind == King {
			kings[m.Color]++
		}
		c[i] = uint16(slotOf(m))
	}
	slices.Sort(c[:len(men)])
	return c, checkKings(kings)
}

func checkKings(kings [2]int) error {
	for c, n := range kings {
		if n != 1 {
			return fmt.Errorf("%v has %d kings, and needs exactly one", Color(c), n)
		}
	}
	return nil
}
