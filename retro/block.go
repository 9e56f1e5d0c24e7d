package retro

import (
	"sync/atomic"

	"github.com/crosscheck/crosscheck/game"
)

// blockRows is how many rows are compressed, checked and read together.
const blockRows = 16

// A block holds the records of some consecutive rows, for one side to move.
type block struct {
	shapes [blockRows]shape
	starts [blockRows + 1]uint8 // where each record begins in planes
	planes []row

	touched atomic.Bool // since the cache last thought of dropping it
}

// A shape says which planes a record has: the lowest bit stands for unwon, and the
// others for the bits of the labels. An empty record's is zero.
type shape uint16

func shapeOf(used label) shape { return shape(used)<<1 | 1 }

func (s shape) isValid() bool { return s == 0 || s&1 != 0 && s>>(1+labelBits) == 0 }

// newBlock returns a block whose planes are empty.
func newBlock(shapes [blockRows]shape) *block { return blockIn(nil, shapes) }

// blockIn returns a block in the memory of old planes if it fits, and then its own
// may hold anything.
func blockIn(old []row, shapes [blockRows]shape) *block {
	b := &block{shapes: shapes}
	for i, s := range shapes {
		b.starts[i+1] = b.starts[i] + uint8(label(s).len())
	}
	b.planes = resizedRows(old, int(b.starts[blockRows]))
	return b
}

func (b *block) record(i int) record {
	return record{used: label(b.shapes[i] >> 1), planes: b.planes[b.starts[i]:b.starts[i+1]]}
}

// bytes returns about how much memory b takes. An allocation is rounded up, and the entries that
// keep a block count beside the one row of a packed table's.
func (b *block) bytes() int64 {
	const entries = 512
	return int64(len(b.planes))*rowBytes*17/16 + entries
}

func blockNumber(turn game.Color, row uint32) int { return int(row/blockRows)*2 + int(turn) }
