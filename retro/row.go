package retro

import (
	"math/bits"
	"sync"
	"unsafe"

	"github.com/crosscheck/crosscheck/game"
)

// A row is a set of placements of the two kings: the white king's square picks
// the word, and the black king's the bit.
//
// This file defines the operations on rows. Those named ...Portable have a twin
// in AVX2, and are called through row_amd64.go or row_other.go.
type row [64]uint64

const (
	rowBytes = 64 * 8

	everySquare = ^uint64(0)
	fileA       = 0x0101010101010101
	fileH       = fileA << 7
)

// kings holds the two kings' squares, by colour.
type kings [2]game.Square

func (k kings) squares() uint64 { return 1<<k[0] | 1<<k[1] }

// bit is 1 if r has k, and otherwise 0.
func (r *row) bit(k kings) uint64 { return r[k[game.White]%64] >> (k[game.Black] % 64) & 1 }

func (r *row) all(yield func(kings) bool) {
	for white, word := range r {
		for black := range game.SquareSet(word).All() {
			if !yield(kings{game.Square(white), black}) {
				return
			}
		}
	}
}

// around returns the squares that are one king's step from a square in set.
func around(set uint64) uint64 {
	beside := set<<1&^fileA | set>>1&^fileH
	return beside | (beside|set)<<8 | (beside|set)>>8
}

// kingOn gives, by colour and square, the row in which that king stands there.
var kingOn = sync.OnceValue(func() *[2][64]row {
	rows := new([2][64]row)
	for s := range 64 {
		rows[game.White][s][s] = everySquare
		for white := range 64 {
			rows[game.Black][s][white] = 1 << s
		}
	}
	return rows
})

// keep removes from r what is not in other, and reports whether any is left.
func (r *row) keep(other *row) bool { return r.combine(r, other, 0) }

// drop removes from r what is in other, and reports whether any is left.
func (r *row) drop(other *row) bool { return r.setDifference(r, other) }

// setDifference sets r to what a has and b has not, and reports whether there is any.
func (r *row) setDifference(a, b *row) bool { return r.combine(a, b, everySquare) }

// complementIn replaces r by what other has and r has not, and reports whether
// there is any.
func (r *row) complementIn(other *row) bool { return r.setDifference(other, r) }

// setOutsideView sets an empty r to the positions that g maps into a table's row,
// with the kings' colours swapped if need be.
func (r *row) setOutsideView(stored *row, g symmetry, swapKings bool) {
	switch flips := g &^ transpose; {
	case g == identity:
		*r = *stored
	case g == flips || g == transpose:
		r.addImage(stored, g)
	default:
		var flipped row
		flipped.addImage(stored, flips)
		r.addImage(&flipped, transpose)
	}
	if swapKings {
		r.swapKings()
	}
}

// swapKingsPortable puts each king on the other's square. That transposes r as a matrix
// of bits, which is done for ever smaller blocks.
func (r *row) swapKingsPortable() {
	for size, low := 32, uint64(1<<32-1); size > 0; size, low = size/2, low^low<<(size/2) {
		for i := 0; i < 64; i = (i + size + 1) &^ size {
			a, b := &r[i%64], &r[(i+size)%64]
			differ := (*a>>size ^ *b) & low
			*a, *b = *a^differ<<size, *b^differ
		}
	}
}

// combinePortable sets r to the intersection of a and b, the latter complemented
// first by a mask.
func (r *row) combinePortable(a, b *row, invert uint64) bool {
	var left uint64
	for i := range r {
		r[i] = a[i] & (b[i] ^ invert)
		left |= r[i]
	}
	return left != 0
}

// splitPortable moves to rest what r has and other has not, and reports whether any
// is kept and whether any is moved.
func (r *row) splitPortable(other, rest *row) (kept, moved bool) {
	moved = rest.combinePortable(r, other, everySquare)
	return r.combinePortable(r, other, 0), moved
}

func (r *row) addPortable(other *row) {
	for i := range r {
		r[i] |= other[i]
	}
}

func (r *row) togglePortable(other *row) {
	for i := range r {
		r[i] ^= other[i]
	}
}

func (r *row) countPortable() (n int) {
	for _, word := range r {
		n += bits.OnesCount64(word)
	}
	return n
}

// whiteSquaresPortable returns the squares that the white king has in r.
func (r *row) whiteSquaresPortable() (squares uint64) {
	for white, word := range r {
		squares |= (word | -word) >> 63 << white
	}
	return squares
}

// addLinkedPortable adds, for each link, the positions of its row in which both
// kings stand on its squares.
func (r *row) addLinkedPortable(rows []row, links []link) {
	for _, l := range links {
		source := &rows[l.row]
		// Each stretch of words ends at a square that the white king must avoid.
		for start, avoided := 0, ^l.squares; start < 64; avoided &= avoided - 1 {
			end := bits.TrailingZeros64(avoided)
			stretch := r[start:end]
			for i, word := range source[start:end] {
				stretch[i] |= word & l.squares
			}
			start = end + 1
		}
	}
}

// addBlackLinkedPortable adds the positions from which the black king steps onto
// one of a link's squares and into its row.
func (r *row) addBlackLinkedPortable(rows []row, links []link) {
	for i := range r {
		var landings uint64
		for _, l := range links {
			landings |= rows[l.row][i] & l.squares
		}
		r[i] |= around(landings)
	}
}

// addBlackSteps is addBlackLinked for one row.
func (r *row) addBlackSteps(source *row, squares uint64) {
	r.addBlackLinked(unsafe.Slice(source, 1), []link{{squares: squares}})
}

// addWhiteStepsOnto adds the positions from which the white king steps onto s
// and into source.
func (r *row) addWhiteStepsOnto(source *row, s int) {
	for from := range game.SquareSet(around(1 << s)).All() {
		r[from] |= source[s]
	}
}

// addWhiteStepsPortable is addWhiteStepsOnto for every square.
func (r *row) addWhiteStepsPortable(source *row) {
	for s, word := range source {
		var beside uint64
		if s%8 > 0 {
			beside = source[s-1]
		}
		if s%8 < 7 {
			beside |= source[s+1]
		}
		r[s] |= beside
		if s >= 8 {
			r[s-8] |= beside | word
		}
		if s < 56 {
			r[s+8] |= beside | word
		}
	}
}

// addImagePortable adds the image of source under g, which is either transpose
// or made of flips alone.
func (r *row) addImagePortable(source *row, g symmetry) {
	for s, word := range source {
		if word != 0 {
			r[g.square(game.Square(s))%64] |= g.squares(word)
		}
	}
}
