package retro

import (
	"math/bits"
	"slices"
)

// A size estimates what an ending takes, without indexing it.
type size struct {
	rows      int64
	sliceRows int64 // in its largest slice
	sliced    bool
	state     int64 // the bytes of a solver of that slice, all but the labels
}

// Bytes for each row, both sides together unless it says otherwise.
const (
	planeBytes  = 2 * rowBytes
	stateBytes  = 3*planeBytes + 2*176 // open, unwon and lost, and the lists by row
	memoryBytes = 8 * planeBytes       // of a typical table in memory
	diskBytes   = 2200                 // and in its file

	linkBytes = 16
	exitBytes = 15*rowBytes + 256 // for one side, with a typical share of the schedules
)

func (ps *pieceSet) sizeOf(e ending) size {
	pieces := ps.piecesOf(e)
	s := size{rows: ps.estimateRows(e), sliced: slices.ContainsFunc(pieces, func(p *piece) bool { return p.stages != nil })}
	if s.sliceRows = s.rows; s.sliced {
		s.sliceRows = min(s.rows, 2*leastSliceRows+placements(pieces, (*piece).largestStage))
	}
	links, exits := int64(2), int64(0)
	for i, p := range pieces {
		links += 1 + int64(p.mobility/64)
		captured := s.sliceRows
		if s.sliced && p.stages == nil {
			captured /= 16
		}
		if s.sliced || slices.Index(pieces, p) == i { // like men leave the same ending
			exits += min(captured, ps.estimateRows(endingOf(slices.Concat(pieces[:i], pieces[i+1:]))))
		}
		exits += s.sliceRows * p.waysOut() / 8
	}
	if e.castling != 0 {
		exits += 4 * s.sliceRows
	}
	indexBytes := int64(8) << (6 * countFunc(pieces, (*piece).mustLead))
	s.state = s.sliceRows*(stateBytes+links*linkBytes) + exits*exitBytes + indexBytes + s.rows*4
	return s
}

// estimateRows returns about how many rows an ending has.
func (ps *pieceSet) estimateRows(e ending) int64 {
	squares := func(p *piece) int { return bits.OnesCount64(p.squares) }
	return placements(ps.piecesOf(e), squares)/int64(ps.symmetriesOf(e).len()) + 1
}

// placements returns about how many ways there are to place pieces that each have
// some number of squares.
func placements(pieces []*piece, squares func(*piece) int) int64 {
	ways, orders := int64(1), int64(1)
	for i, p := range pieces {
		if n := squares(p); n > 1 {
			ways *= int64(n)
			if n == bits.OnesCount64(p.squares) {
				orders *= int64(i + 1 - slices.Index(pieces, p))
			}
		}
	}
	return ways / orders
}

// largestStage returns the most squares that p can stand on within one slice.
func (p *piece) largestStage() int {
	if p.stages == nil {
		return bits.OnesCount64(p.squares)
	}
	var sizes [64]int
	for _, first := range p.stages.first {
		sizes[first]++
	}
	return slices.Max(sizes[:])
}

// waysOut returns, in eighths, how many quiet moves out of its slice p has at most.
func (p *piece) waysOut() int64 {
	if p.stages == nil && p.right == nil {
		return int64(len(p.promotions)) // from about one square in eight
	}
	most := 0
	for from, hops := range p.hops[quiet] {
		ways := 0
		for _, h := range hops {
			if h.promotes {
				ways += len(p.promotions)
			} else if p.right != nil || p.stages.first[from] != p.stages.first[h.to] {
				ways++
			}
		}
		most = max(most, ways)
	}
	return 8 * int64(most)
}
