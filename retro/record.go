package retro

import (
	"math/bits"

	"github.com/crosscheck/crosscheck/game"
)

// A verdict is a result that has a distance.
type verdict uint8

const (
	lost verdict = iota
	won
)

var verdicts = [...]verdict{lost, won}

func (v verdict) opposite() verdict { return v ^ 1 }

// A label encodes a distance, and is zero for a draw. Above its lowest bit is
// the number of moves plus one in Gray code, so that one bit changes from a
// distance to the next. The lowest is set for a win in an even number of plies
// and a loss in an odd one, which only a win by being stalemated brings about.
type label uint16

const (
	labelBits = 12

	// maxPlies is the longest distance that has a label.
	maxPlies = 1<<labelBits - 3
)

func labelOf(v verdict, plies int) label {
	moves := label(plies/2 + 1)
	return (moves^moves>>1)<<1 | label(plies%2) ^ label(v)
}

func (l label) plies(v verdict) int {
	moves := l >> 1
	moves ^= moves >> 8
	moves ^= moves >> 4
	moves ^= moves >> 2
	moves ^= moves >> 1
	return int(moves-1)*2 + int(l&1^label(v))
}

// value returns the value of a position, given its bit in the record's unwon.
func (l label) value(unwon uint64) game.Value {
	if l == 0 {
		return game.Value{Result: game.Result(unwon) * game.Draw}
	}
	return game.Value{Result: game.Win + game.Result(unwon)*(game.Loss-game.Win), Plies: l.plies(won - verdict(unwon))}
}

// A record holds the values of a row for one side to move, a bit plane at a
// time. A position with no label is a draw if it is unwon, and otherwise illegal.
type record struct {
	unwon  *row            // the draws and the losses
	planes [labelBits]*row // one for each bit of the labels that is in use
	used   label           // the bits that have a plane
	seen   [2]uint64       // by verdict, the seenBit of each distance in the row
}

// seenBit is shared by distances that are far apart, so it can only rule out.
func seenBit(plies int) uint64 { return 1 << (plies / 2 % 64) }

// all yields the number of each bit that is set in l.
func (l label) all(yield func(int) bool) {
	for ; l != 0 && yield(bits.TrailingZeros16(uint16(l))); l &= l - 1 {
	}
}

// bytes returns the size of the record's rows.
func (r *record) bytes() int { return (1 + bits.OnesCount16(uint16(r.used))) * rowBytes }

// value returns no value for an illegal position.
func (r *record) value(white, black game.Square) game.Value {
	var l label
	for bit := range r.used.all {
		// Without this test, the compiler's own would fetch a second cache line.
		if plane := r.planes[bit]; plane != nil {
			l |= label(plane[white%64]>>(black%64)&1) << bit
		}
	}
	return l.value(r.unwon[white%64] >> (black % 64) & 1)
}

// values is value for every square of the black king.
func (r *record) values(white game.Square, byBlack *[64]game.Value) {
	// A word holds four labels: those of squares that are 16 apart.
	const lowestBits = 0x0001_0001_0001_0001
	var labels [16]uint64
	for bit := range r.used.all {
		word := r.planes[bit][white]
		for i := range labels {
			labels[i] |= word >> i & lowestBits << (bit % 16)
		}
	}
	unwon := r.unwon[white]
	for black := range uint(64) {
		byBlack[black] = label(labels[black%16] >> (black &^ 15)).value(unwon >> black & 1)
	}
}

// legal sets positions to the legal ones.
func (r *record) legal(positions *row) {
	*positions = *r.unwon
	for bit := range r.used.all {
		fresh := *r.planes[bit]
		fresh.drop(positions)
		positions.toggle(&fresh)
	}
}

// match reports whether any position has a value, and if so sets positions to
// those that do.
func (r *record) match(positions *row, v verdict, plies int) bool {
	want := labelOf(v, plies)
	if r.seen[v]&seenBit(plies) == 0 || want&^r.used != 0 {
		return false
	}
	first := bits.Len16(uint16(want)) - 1
	*positions = *r.planes[first]
	for bit := range (r.used &^ (1 << first)).all {
		if !positions.filter(r.planes[bit], want>>bit&1 != 0) {
			return false
		}
	}
	return positions.filter(r.unwon, v == lost)
}

// filter keeps the positions that are in other, or those that are not.
func (r *row) filter(other *row, in bool) bool {
	if in {
		return r.keep(other)
	}
	return r.drop(other)
}

// relabel flips some bits in the labels of positions.
func (r *record) relabel(positions *row, flipped label, pool *rowPool) {
	for bit := range flipped.all {
		if r.planes[bit] == nil {
			r.planes[bit] = pool.clone(positions)
		} else {
			r.planes[bit].toggle(positions)
		}
	}
	r.used |= flipped
}

// A rowPool allocates rows in batches, which grow with its use.
type rowPool struct {
	free      []row
	allocated int
}

func (p *rowPool) new() *row {
	if len(p.free) == 0 {
		const smallest, largest = 16, 4 * hugePageBytes / rowBytes
		p.free = newRows(min(max(p.allocated/4, smallest), largest))
		p.allocated += len(p.free)
	}
	r := &p.free[0]
	p.free = p.free[1:]
	return r
}

func (p *rowPool) clone(r *row) *row {
	clone := p.new()
	*clone = *r
	return clone
}

func newRows(n int) []row {
	rows := make([]row, n)
	prepareMemory(rows)
	return rows
}

const hugePageBytes = 2 << 20
