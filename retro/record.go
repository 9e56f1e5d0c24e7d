package retro

import (
	"math/bits"
	"unsafe"

	"github.com/crosscheck/crosscheck/game"
)

// A record holds the values of a row for one side to move, a bit plane at a
// time. A position with no label is a draw if it is unwon, and otherwise illegal.
// The record of an empty row has no planes at all.
type record struct {
	used label // the bits of the labels that have a plane
	// The draws and the losses, called unwon, and then the labels' planes, the
	// lowest bit first.
	planes []row
}

func (r record) isEmpty() bool { return len(r.planes) == 0 }

// value returns no value for an illegal position.
func (r record) value(white, black game.Square) game.Value {
	if r.isEmpty() {
		return game.Value{}
	}
	var l label
	for i, rest := 1, r.used; i < len(r.planes); i, rest = i+1, rest&(rest-1) {
		l |= rest & -rest & -label(r.planes[i][white%64]>>(black%64)&1)
	}
	return l.value(r.planes[0][white%64] >> (black % 64) & 1)
}

// rowOf returns a set as a row, which has the same layout.
func rowOf(set *game.KingSet) *row { return (*row)(unsafe.Pointer(set)) }

// unpack sets sheet to the values, with their distances in plain binary.
func (r record) unpack(sheet *game.BitSheet) {
	if sheet.Bits = bits.Len16(uint16(r.used)); r.isEmpty() {
		sheet.Wins, sheet.Draws, sheet.Losses = game.KingSet{}, game.KingSet{}, game.KingSet{}
	} else {
		r.decode(sheet)
	}
}

// decodePortable is unpack for a record that is not empty, and a sheet that has its Bits.
func (r record) decodePortable(sheet *game.BitSheet) {
	wins, draws, losses := rowOf(&sheet.Wins), rowOf(&sheet.Draws), rowOf(&sheet.Losses)
	*wins, *draws = row{}, row{}
	// A bit of a number is the XOR of its Gray code's bits from that one up.
	labelled, above, next := wins, draws, len(r.planes)-1
	for bit := sheet.Bits - 1; bit > 0; bit-- {
		plane := rowOf(&sheet.Plies[bit])
		if *plane = *above; r.used>>bit&1 != 0 {
			plane.toggle(&r.planes[next])
			labelled.add(&r.planes[next])
			next--
		}
		above = plane
	}
	// A label counts one move more than there are.
	borrow := losses
	*borrow = *labelled
	for bit := 1; bit < sheet.Bits; bit++ {
		plane := rowOf(&sheet.Plies[bit])
		if plane.toggle(borrow); !borrow.keep(plane) {
			break
		}
	}
	unwon := &r.planes[0]
	*draws, *losses = *unwon, *unwon
	draws.drop(labelled)
	losses.keep(labelled)
	wins.drop(unwon)
	if sheet.Plies[0] = sheet.Wins; r.used&1 != 0 {
		rowOf(&sheet.Plies[0]).toggle(&r.planes[1])
	}
}

// farthest returns the first of the positions with the longest distance, if any
// position has a distance.
func (r record) farthest() (k kings, plies int, ok bool) {
	var sheet game.BitSheet
	r.unpack(&sheet)
	best := *rowOf(&sheet.Wins)
	best.add(rowOf(&sheet.Losses))
	for bit := sheet.Bits - 1; bit >= 0; bit-- {
		if narrowed := best; narrowed.keep(rowOf(&sheet.Plies[bit])) {
			best, plies = narrowed, plies|1<<bit
		}
	}
	for k := range best.all {
		return k, plies, true
	}
	return kings{}, 0, false
}
