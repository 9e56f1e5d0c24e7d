package retro

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"sync"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/sys/cpu"
)

// A stored block is one Zstandard frame that holds its shapes and then its planes.
const (
	shapesBytes   = 2 * blockRows
	maxBlockBytes = shapesBytes + blockRows*(1+labelBits)*rowBytes
)

// A rawBlock has room for a block that is not compressed, and for the decoder to
// write a little past it.
type rawBlock [maxBlockBytes + 16]byte

var (
	encoder = sync.OnceValue(func() *zstd.Encoder {
		return must(zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderCRC(false)))
	})
	decoder = sync.OnceValue(func() *zstd.Decoder {
		return must(zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecoderMaxMemory(maxBlockBytes*2)))
	})
	rawBlocks = sync.Pool{New: func() any { return new(rawBlock) }}
)

func (b *block) encode(data []byte) []byte {
	buffer := rawBlocks.Get().(*rawBlock)
	defer rawBlocks.Put(buffer)
	raw := buffer[:0]
	for _, s := range b.shapes {
		raw = order.AppendUint16(raw, uint16(s))
	}
	raw = append(raw, bytesOf(b.planes)...)
	swapToLittleEndian(raw[shapesBytes:])
	return encoder().EncodeAll(raw, data)
}

var errBadBlock = errors.New("a block does not hold its rows")

func decodeBlock(data []byte) (*block, error) {
	buffer := rawBlocks.Get().(*rawBlock)
	defer rawBlocks.Put(buffer)
	raw, err := decoder().DecodeAll(data, buffer[:0])
	if err != nil || len(raw) < shapesBytes {
		return nil, errBadBlock
	}
	var shapes [blockRows]shape
	for i := range shapes {
		if shapes[i] = shape(order.Uint16(raw[2*i:])); !shapes[i].isValid() {
			return nil, errBadBlock
		}
	}
	b, planes := newBlock(shapes), raw[shapesBytes:]
	if len(planes) != len(b.planes)*rowBytes {
		return nil, errBadBlock
	}
	swapToLittleEndian(planes)
	copy(bytesOf(b.planes), planes)
	return b, nil
}

// swapToLittleEndian turns words from the machine's order into the file's, or back.
func swapToLittleEndian(words []byte) {
	for ; cpu.IsBigEndian && len(words) > 0; words = words[8:] {
		binary.NativeEndian.PutUint64(words, bits.ReverseBytes64(binary.NativeEndian.Uint64(words)))
	}
}
