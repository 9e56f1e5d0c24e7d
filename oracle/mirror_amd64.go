//go:build !purego

package oracle

import (
	"math/bits"

	"golang.org/x/sys/cpu"

	"github.com/crosscheck/crosscheck/game"
)

func init() {
	if !cpu.X86.HasAVX2 {
		return
	}
	var flippings [flipDiagonal]flipping
	for g := range flipDiagonal {
		flippings[g] = newFlipping(g)
	}
	flip = func(dst, src *game.KingSet, g symmetry) { flipAVX2(dst, src, &flippings[g%flipDiagonal]) }
	transpose = transposeAVX2
}

// A flipping says where flipAVX2 finds each part of an image.
type flipping struct {
	vectors   int       // the bits that differ in the offset of four white kings
	words     [8]uint32 // the halves of those four
	bytes     [16]byte  // the black king's ranks, for two white kings
	low, high [16]byte  // the image of each half of such a rank
}

func newFlipping(g symmetry) (f flipping) {
	corner := g.square(0)
	f.vectors = 8 * int(corner&^3)
	for i := range f.words {
		f.words[i] = uint32(i ^ (corner.File() % 4 * 2))
	}
	for i := range byte(16) {
		f.bytes[i], f.low[i], f.high[i] = i^byte(corner.Rank()), i, i<<4
		if g&flipFiles != 0 {
			f.low[i], f.high[i] = bits.Reverse8(i), bits.Reverse8(i<<4)
		}
	}
	return f
}

//go:noescape
func flipAVX2(dst, src *game.KingSet, how *flipping)

//go:noescape
func transposeAVX2(dst, src *game.KingSet)
