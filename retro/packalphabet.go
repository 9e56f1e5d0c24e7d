package retro

import (
	"maps"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A grade is a value as a number that is higher for a better one: its result in two
// bits, and below them its distance, inverted for a win. Zero is no value.
type grade uint16

const (
	lossGrades grade = (iota + 1) << labelBits
	drawGrade
	winGrades
	grades

	distanceMask = lossGrades - 1
)

func gradeOf(v game.Value) grade {
	switch v.Result {
	case game.Win:
		return winGrades | grade(v.Plies) ^ distanceMask
	case game.Loss:
		return lossGrades | grade(v.Plies)
	}
	return drawGrade
}

func (g grade) isValid() bool {
	return g == drawGrade || g >= lossGrades && g <= lossGrades+maxPlies || g >= grades-1-maxPlies && g < grades
}

// planes returns the planes of a record that have a position of the grade.
func (g grade) planes() shape {
	switch {
	case g >= winGrades:
		return shape(labelOf(won, int(^g&distanceMask))) << 1
	case g < drawGrade:
		return shapeOf(labelOf(lost, int(g&distanceMask)))
	}
	return shapeOf(0)
}

// maxSymbols leaves a lane room for arithmetic.
const maxSymbols = 120

// An alphabet numbers the values of one side to move from 1, the worst first. Where
// there are too many, rare neighbours share a symbol.
type alphabet struct {
	members  [][]grade // by symbol, less one
	symbolOf [grades]uint8

	shape  shape // of every record
	shared bool  // some symbol has several members
	// By symbol, the planes that have its first member: a lane for each of the
	// shape's, eight at a time.
	planes [2][256]lanes
}

// groupGrades returns the members of at most some symbols, for grades that occur so often.
func groupGrades(counts map[grade]int64, symbols int) (members [][]grade) {
	var weights []int64
	for _, g := range slices.Sorted(maps.Keys(counts)) {
		members, weights = append(members, []grade{g}), append(weights, counts[g])
	}
	for len(members) > symbols {
		rarest := 0
		for i := range len(members) - 1 {
			if weights[i]+weights[i+1] < weights[rarest]+weights[rarest+1] {
				rarest = i
			}
		}
		members[rarest] = append(members[rarest], members[rarest+1]...)
		weights[rarest] += weights[rarest+1]
		members, weights = slices.Delete(members, rarest+1, rarest+2), slices.Delete(weights, rarest+1, rarest+2)
	}
	return members
}

func newAlphabet(members [][]grade) *alphabet {
	a := &alphabet{members: members, shape: shapeOf(0)}
	next := lossGrades
	for i, group := range members {
		for _, g := range group {
			a.shape |= g.planes()
			// A capture may be worth what no position is, and takes the next symbol up.
			for ; next <= g; next++ {
				a.symbolOf[next] = uint8(i + 1)
			}
		}
		a.shared = a.shared || len(group) > 1
	}
	for i, group := range members {
		for plane := range a.planesOf(group[0].planes()).all {
			a.planes[plane/8][i+1] |= 1 << (plane % 8 * 8)
		}
	}
	return a
}

// planesOf numbers some of the shape's planes by their places in a record.
func (a *alphabet) planesOf(s shape) (places label) {
	for bit := range label(s).all {
		places |= 1 << (label(a.shape) & (1<<bit - 1)).len()
	}
	return places
}

// A symbolRow has a lane for each position of a row, in the same order.
type symbolRow [rowBytes]lanes

// spell sets symbols to those of a sheet's values, and to zero where it has none.
func (a *alphabet) spell(symbols *symbolRow, sheet *game.BitSheet) {
	for white := range 64 {
		wins, draws, losses := rowOf(&sheet.Wins)[white], rowOf(&sheet.Draws)[white], rowOf(&sheet.Losses)[white]
		for shift := 0; shift < 64; shift += 8 {
			var spelt lanes
			if uint8((wins|draws|losses)>>shift) != 0 {
				won := laneFlags[uint8(wins>>shift)]
				// The grades' low and high bytes.
				bytes := [2]lanes{won * 0xff, won*0x3f | laneFlags[uint8(draws>>shift)]<<5 | laneFlags[uint8(losses>>shift)]<<4}
				for bit := range sheet.Plies[:min(sheet.Bits, 8)] {
					bytes[0] ^= laneFlags[uint8(rowOf(&sheet.Plies[bit])[white]>>shift)] << bit
				}
				for bit := 8; bit < sheet.Bits; bit++ {
					bytes[1] ^= laneFlags[uint8(rowOf(&sheet.Plies[bit])[white]>>shift)] << (bit - 8)
				}
				even, odd := interleave(bytes[0], bytes[1], 8)
				for range 4 {
					spelt = spelt>>16 | lanes(a.symbolOf[even%uint64(grades)])<<48 | lanes(a.symbolOf[odd%uint64(grades)])<<56
					even, odd = even>>16, odd>>16
				}
			}
			symbols[white*8+shift/8] = spelt
		}
	}
}

// fill gives each legal position of an empty record the first member of its symbol.
func (a *alphabet) fill(r record, symbols *symbolRow, legal *row) {
	for first := 0; first < len(r.planes); first += 8 {
		planes, of := r.planes[first:min(first+8, len(r.planes))], &a.planes[first/8]
		for white := range 64 {
			var ranks [8]lanes
			for rank, s := range symbols[white*8:][:8] {
				ranks[rank] = of[uint8(s)] | of[uint8(s>>8)]<<1 | of[uint8(s>>16)]<<2 | of[uint8(s>>24)]<<3 |
					of[uint8(s>>32)]<<4 | of[uint8(s>>40)]<<5 | of[uint8(s>>48)]<<6 | of[uint8(s>>56)]<<7
			}
			transposeLanes(&ranks)
			for i := range planes {
				planes[i][white] = uint64(ranks[i]) & legal[white]
			}
		}
	}
}

// eachShared visits the legal positions whose symbol has several members.
func (a *alphabet) eachShared(symbols *symbolRow, legal *row, visit func(kings, []grade)) {
	if !a.shared {
		return
	}
	for k := range legal.all {
		symbol := uint8(symbols[int(k[game.White])*8+k[game.Black].Rank()] >> (k[game.Black].File() * 8))
		if i := int(symbol - 1); i < len(a.members) && len(a.members[i]) > 1 {
			visit(k, a.members[i])
		}
	}
}
