package retro

import (
	"errors"
	"sync"

	"github.com/klauspost/compress/zstd"
)

const maxBlockBytes = blockRows * (2 + (1+labelBits)*rowBytes)

var (
	encoder = sync.OnceValue(func() *zstd.Encoder {
		return must(zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderCRC(false)))
	})
	decoder = sync.OnceValue(func() *zstd.Decoder {
		return must(zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecoderMaxMemory(maxBlockBytes*2)))
	})
	rawBlocks = sync.Pool{New: func() any { return new([maxBlockBytes + 16]byte) }}
)

func (b *block) encode(data []byte) []byte {
	buffer := rawBlocks.Get().(*[maxBlockBytes + 16]byte)
	defer rawBlocks.Put(buffer)
	raw := buffer[:0]
	for _, s := range b.shapes {
		raw = order.AppendUint16(raw, uint16(s))
	}
	raw = append(raw, bytesOf(b.planes)...)
	return encoder().EncodeAll(raw, data)
}

var errBadBlock = errors.New("a block does not hold its rows")

func decodeBlock(data []byte) (*block, error) {
	buffer := rawBlocks.Get().(*[maxBlockBytes + 16]byte)
	defer rawBlocks.Put(buffer)
	raw, err := decoder().DecodeAll(data, buffer[:0])
	if err != nil || len(raw) < 2*blockRows {
		return nil, errBadBlock
	}
	var shapes [blockRows]shape
	for i := range shapes {
		if shapes[i] = shape(order.Uint16(raw[2*i:])); !shapes[i].isValid() {
			return nil, errBadBlock
		}
	}
	b := newBlock(shapes)
	copy(bytesOf(b.planes), raw[2*blockRows:])
	return b, nil
}
