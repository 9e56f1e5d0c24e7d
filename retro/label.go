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
// and a loss in an odd one, which checkmate alone never brings about.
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

// all yields the number of each bit that is set in l.
func (l label) all(yield func(int) bool) {
	for ; l != 0 && yield(bits.TrailingZeros16(uint16(l))); l &= l - 1 {
	}
}

func (l label) len() int { return bits.OnesCount16(uint16(l)) }

// labelPlanes hold the labels of a row while it is being solved.
type labelPlanes struct {
	planes [labelBits]*row
	used   label // the bits that have a plane here
	onDisk label // the bits that have one in the spill file, to be added by XOR
	open   label // what the positions without a value carry for now
}

// flip flips some bits in the labels of positions.
func (l *labelPlanes) flip(positions *row, flipped label, pool *rowPool) {
	for bit := range flipped.all {
		if l.planes[bit] == nil {
			l.planes[bit] = pool.clone(positions)
		} else {
			l.planes[bit].toggle(positions)
		}
	}
	l.used |= flipped
}
