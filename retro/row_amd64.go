//go:build !purego

package retro

import (
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/crosscheck/crosscheck/game"
)

var (
	hasAVX2   = cpu.X86.HasAVX2
	hasAVX512 = cpu.X86.HasAVX512DQ
)

func (r *row) combine(a, b *row, invert uint64) bool {
	if hasAVX2 {
		return combineAVX2(r, a, b, invert)
	}
	return r.combinePortable(a, b, invert)
}

func (r *row) split(other, rest *row) (kept, moved bool) {
	if hasAVX2 {
		return splitAVX2(r, other, rest)
	}
	return r.splitPortable(other, rest)
}

func (r *row) add(other *row) {
	if hasAVX2 {
		addAVX2(r, other)
	} else {
		r.addPortable(other)
	}
}

func (r *row) toggle(other *row) {
	if hasAVX2 {
		toggleAVX2(r, other)
	} else {
		r.togglePortable(other)
	}
}

func (r *row) count() int {
	if hasAVX2 {
		return countAVX2(r)
	}
	return r.countPortable()
}

func (r *row) whiteSquares() uint64 {
	if hasAVX2 {
		return whiteSquaresAVX2(r)
	}
	return r.whiteSquaresPortable()
}

func (r *row) addLinked(rows []row, links []link) {
	switch {
	case hasAVX512:
		addLinkedAVX512(r, rows, links)
	case hasAVX2:
		addLinkedAVX2(r, rows, links)
	default:
		r.addLinkedPortable(rows, links)
	}
}

func (r *row) addBlackLinked(rows []row, links []link) {
	if hasAVX2 {
		addBlackLinkedAVX2(r, rows, links)
	} else {
		r.addBlackLinkedPortable(rows, links)
	}
}

func (r *row) addWhiteSteps(source *row) {
	if hasAVX2 {
		addWhiteStepsAVX2(r, source)
	} else {
		r.addWhiteStepsPortable(source)
	}
}

func (r *row) addImage(source *row, g symmetry) {
	switch {
	case !hasAVX2:
		r.addImagePortable(source, g)
	case g == transpose:
		addTransposedAVX2(r, source)
	default:
		addFlippedAVX2(r, source, &flips[g])
	}
}

func (r *row) swapKings() {
	if hasAVX2 {
		swapKingsAVX2(r)
	} else {
		r.swapKingsPortable()
	}
}

func (r record) decode(sheet *game.BitSheet) {
	if hasAVX2 {
		decodeAVX2(r.planes, r.used, sheet.Bits, &sheet.Wins, &sheet.Draws, &sheet.Losses, &sheet.Plies)
	} else {
		r.decodePortable(sheet)
	}
}

// prefetch asks for r to be brought into the cache, and does not wait for it.
func (r *row) prefetch() { prefetchSSE(r) }

// prefetchAll is [row.prefetch] for any memory.
func prefetchAll[T any](s []T) {
	prefetchBytesSSE(unsafe.Pointer(unsafe.SliceData(s)), uintptr(len(s))*unsafe.Sizeof(s[0]))
}

// A flip holds the shuffles that apply a symmetry made of flips.
type flip struct {
	halves    [8]uint32 // where each half of a vector's four words comes from
	ranks     [16]byte  // where each byte of two words comes from
	low, high [16]byte  // the image of a byte's low and of its high four bits
	offset    uint64    // a vector's offset in the row, XOR that of its image
}

var flips = func() (all [halfTurn + 1]flip) {
	for i := range all {
		g, f := symmetry(i), &all[i]
		corner := g.square(0)
		for half := range f.halves {
			f.halves[half] = uint32(half ^ corner.File()&3*2)
		}
		for b := range f.ranks {
			f.ranks[b] = byte(b ^ corner.Rank())
			f.low[b] = byte((g & flipFiles).squares(uint64(b)))
			f.high[b] = byte((g & flipFiles).squares(uint64(b) << 4))
		}
		f.offset = uint64(corner&^3) * 8
	}
	return all
}()

//go:noescape
func combineAVX2(r, a, b *row, invert uint64) bool

//go:noescape
func splitAVX2(r, other, rest *row) (kept, moved bool)

//go:noescape
func decodeAVX2(planes []row, used label, bits int, wins, draws, losses *game.KingSet, plies *[labelBits]game.KingSet)

//go:noescape
func addAVX2(r, other *row)

//go:noescape
func toggleAVX2(r, other *row)

//go:noescape
func countAVX2(r *row) int

//go:noescape
func whiteSquaresAVX2(r *row) uint64

//go:noescape
func addLinkedAVX2(r *row, rows []row, links []link)

//go:noescape
func addLinkedAVX512(r *row, rows []row, links []link)

//go:noescape
func swapKingsAVX2(r *row)

//go:noescape
func prefetchSSE(r *row)

//go:noescape
func prefetchBytesSSE(start unsafe.Pointer, bytes uintptr)

//go:noescape
func addBlackLinkedAVX2(r *row, rows []row, links []link)

//go:noescape
func addWhiteStepsAVX2(r, source *row)

//go:noescape
func addFlippedAVX2(r, source *row, f *flip)

//go:noescape
func addTransposedAVX2(r, source *row)
