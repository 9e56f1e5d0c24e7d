package oracle

import (
	"math/bits"

	"github.com/crosscheck/crosscheck/game"
)

// A mirror holds the images of a layout to the layout itself. If the rules and the
// whole table are symmetric, what the moves prove of one they prove of all.
type mirror struct {
	reader *reader // of the images

	// Buffers.
	transposed game.BitSheet
	want       game.KingSet
}

// check returns a flaw unless each image of b has the given values of b, wherever
// the kings stand as in some placements.
func (m *mirror) check(b *board, values *game.BitSheet, placements *game.KingSet, group []symmetry) error {
	source := values
	for _, g := range group {
		if g&flipDiagonal != 0 && source == values {
			source, m.transposed.Bits = &m.transposed, values.Bits
			for i := range resultPlanes + values.Bits {
				transpose(plane(source, i), plane(values, i))
			}
		}
		image := b.image(g)
		if err := m.reader.readPlanes(&image); err != nil {
			return err
		}
		stored := &m.reader.planes
		for i := range resultPlanes + max(source.Bits, stored.Bits) {
			if flip(&m.want, plane(source, i), g); m.want == *plane(stored, i) {
				continue
			}
			for white := range game.Square(64) {
				differ := m.want[g.square(white)] ^ plane(stored, i)[g.square(white)]
				if differ &= g.squares(placements[white]); differ != 0 {
					return m.flaw(b, values, g, white, differ)
				}
			}
		}
	}
	return nil
}

// flaw says what is wrong with the last image read. The white king's square is that
// in b, and the black king's are those in the image.
func (m *mirror) flaw(b *board, values *game.BitSheet, g symmetry, white game.Square, blacks game.SquareSet) *Flaw {
	var black game.Square
	for !blacks.Has(g.square(black)) {
		black++
	}
	image, implied := b.image(g), values.Value(white, black)
	f, wellFormed := newFlaw(&image, &m.reader.planes, g.square(white), g.square(black), implied != game.Value{})
	if wellFormed {
		full := b.withKings(white, black)
		f.Implied, f.Mirror = implied, full.position()
	}
	return f
}

const resultPlanes = 3

var noKings game.KingSet

// plane returns one of the sets of s: those of the results, and then those of the
// plies. One past s.Bits is empty, and must not be changed.
func plane(s *game.BitSheet, i int) *game.KingSet {
	switch {
	case i < resultPlanes:
		return [...]*game.KingSet{&s.Wins, &s.Draws, &s.Losses}[i]
	case i < resultPlanes+s.Bits:
		return &s.Plies[i-resultPlanes]
	}
	return &noKings
}

// Like the operations on sheets, these give way to twins in assembly.
var (
	flip      = flipGo
	transpose = transposeGo
)

// flipGo sets dst to src with the files and the ranks flipped as g says.
func flipGo(dst, src *game.KingSet, g symmetry) {
	g &^= flipDiagonal
	for white, blacks := range src {
		image := uint64(blacks)
		switch g {
		case flipFiles:
			image = bits.ReverseBytes64(bits.Reverse64(image))
		case flipRanks:
			image = bits.ReverseBytes64(image)
		case flipFiles | flipRanks:
			image = bits.Reverse64(image)
		}
		dst[g.square(game.Square(white))] = game.SquareSet(image)
	}
}

// transposeGo sets dst to the image of src under flipDiagonal.
func transposeGo(dst, src *game.KingSet) {
	exchange := func(set game.SquareSet, distance int, lower game.SquareSet) game.SquareSet {
		differ := (set ^ set>>distance) & lower
		return set ^ differ ^ differ<<distance
	}
	for white, blacks := range src {
		blacks = exchange(blacks, 7, 0x00aa00aa00aa00aa)
		blacks = exchange(blacks, 14, 0x0000cccc0000cccc)
		dst[flipDiagonal.square(game.Square(white))] = exchange(blacks, 28, 0x00000000f0f0f0f0)
	}
}
