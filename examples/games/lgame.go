package games

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// An LState is the cells, out of four by four, of the L of the player to move, of the other
// L, and of the two neutral pieces. It is the least of its mirror images.
type LState [3]uint16

// LGame returns Edward de Bono's L game and its start. A player must move their L, and may
// then move a neutral piece.
func LGame() (game.Game[LState], LState) {
	var places []uint16 // of an L
	for _, upright := range []uint16{0x0311, 0x0622, 0x0c44, 0x3110, 0x6220, 0xc440} {
		for _, image := range images(LState{upright}) {
			places = append(places, image[0])
		}
	}
	return game.Game[LState]{Moves: func(s LState) (next []LState) {
		mover, other, neutral := s[0], s[1], s[2]
		for _, l := range places {
			if l == mover || l&(other|neutral) != 0 {
				continue
			}
			next = append(next, least(LState{other, l, neutral}))
			for to := uint16(1); to != 0; to <<= 1 {
				if first := neutral & -neutral; to&(l|other|neutral) == 0 {
					next = append(next, least(LState{other, l, first | to}), least(LState{other, l, neutral ^ first | to}))
				}
			}
		}
		return next
	}}, least(LState{0x0446, 0x6220, 0x8001})
}

func least(s LState) LState {
	all := images(s)
	return slices.MinFunc(all[:], func(a, b LState) int { return slices.Compare(a[:], b[:]) })
}

// images returns the eight that come of reversing the rows and transposing, in turn.
func images(s LState) (all [8]LState) {
	for i := range all {
		for j, c := range s {
			if i%2 == 0 {
				s[j] = c<<12 | c&0xf0<<4 | c>>4&0xf0 | c>>12
			} else {
				s[j] = c&0x8421 | c&0x0842<<3 | c&0x0084<<6 | c&0x0008<<9 | c>>3&0x0842 | c>>6&0x0084 | c>>9&0x0008
			}
		}
		all[i] = s
	}
	return all
}
