package retro

import (
	"cmp"
	"slices"
)

// A slice is a run of rows that are solved together. A move that leaves it leads
// to a slice of a lower level, or to another ending. An ending without pawns is
// one slice.
type slice struct {
	start, end uint32 // at the edges of blocks
	level      int
}

// leastSliceRows spares endings of many pawns a slice for every row.
const leastSliceRows = 64

// numberGroups makes the groups of rows, slice by slice and the lowest level first.
func (x *index) numberGroups(distinct []placement, symmetries group) {
	type staged struct {
		squares       placement
		level, stages int32
	}
	all := make([]staged, len(distinct))
	for i, squares := range distinct {
		all[i] = staged{squares, int32(x.level(squares)), int32(x.stagesCode(squares, symmetries))}
	}
	slices.SortFunc(all, func(a, b staged) int {
		if a.level != b.level || a.stages != b.stages {
			return cmp.Or(cmp.Compare(a.level, b.level), cmp.Compare(a.stages, b.stages))
		}
		return slices.Compare(a.squares[:], b.squares[:])
	})
	var start uint32
	for i, p := range all {
		x.addGroups(p.squares, symmetries)
		if next := i + 1; next < len(all) && all[next].level == p.level &&
			(all[next].stages == p.stages || x.rows()-start < leastSliceRows) {
			continue
		}
		for x.rows()%blockRows != 0 {
			x.groups = append(x.groups, rowGroup{})
		}
		x.slices, start = append(x.slices, slice{start, x.rows(), int(p.level)}), x.rows()
	}
}

// level falls with each move that takes a man to a later stage.
func (x *index) level(squares placement) (level int) {
	for man, p := range x.pieces[:x.leaders] {
		if p.stages != nil {
			level += int(p.stages.height[squares[man]])
		}
	}
	return level
}

// stagesCode is the same for placements whose men are in the same stages, or in
// their images.
func (x *index) stagesCode(squares placement, symmetries group) int {
	least := len(x.slots)
	for g := range symmetries.all() {
		var firsts placement
		for man, square := range g.placement(squares) {
			if man < x.leaders && x.pieces[man].stages != nil {
				firsts[man] = x.pieces[man].stages.first[square]
			}
		}
		least = min(least, x.leadersCode(firsts))
	}
	return least
}

// levels yields the slices of each level, which do not depend on each other.
func (x *index) levels(yield func([]slice) bool) {
	for rest := x.slices; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].level == rest[0].level {
			n++
		}
		if !yield(rest[:n]) {
			return
		}
		rest = rest[n:]
	}
}
