package retro

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A stage is a set of squares among which a piece can move back and forth: one
// square for a pawn of chess, and a rank for a pawn that also steps sideways. A
// piece never returns to a stage that it has left, which is what lets an ending be
// solved a slice at a time.
type stages struct {
	first  [64]game.Square // by square, the first square of its stage
	height [64]uint8       // by square, the most stages that can still follow
}

// stagesOf returns nil for a piece that never leaves a stage.
func stagesOf(p *piece) *stages {
	var reach [64]uint64
	for from, hops := range p.hops[quiet] {
		reach[from] = 1 << from
		for _, h := range hops {
			if !h.promotes {
				reach[from] |= 1 << h.to
			}
		}
	}
	for via := range reach {
		for from := range reach {
			reach[from] |= reach[via] & -(reach[from] >> via & 1)
		}
	}
	// A later stage reaches fewer squares, so this order has its height ready.
	squares := slices.SortedFunc(game.SquareSet(everySquare).All(), func(a, b game.Square) int {
		return cmp.Compare(bits.OnesCount64(reach[a]), bits.OnesCount64(reach[b]))
	})
	st := new(stages)
	for _, from := range squares {
		st.first[from] = from
		for to := range game.SquareSet(reach[from]).All() {
			if reach[to] == reach[from] {
				st.first[from] = min(st.first[from], to)
			} else {
				st.height[from] = max(st.height[from], st.height[to]+1)
			}
		}
	}
	if st.height == [64]uint8{} {
		return nil
	}
	return st
}

// zeroesInCycle reports whether p can reset the clock and then return to where it
// stood. DTZ is not defined for such a piece.
func (p *piece) zeroesInCycle() bool {
	for from, hops := range p.hops[quiet] {
		for _, h := range hops {
			if h.zeroing && !h.promotes && p.right == nil && (p.stages == nil || p.stages.first[from] == p.stages.first[h.to]) {
				return true
			}
		}
	}
	return false
}
