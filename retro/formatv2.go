package retro

import (
	"encoding/binary"
	"math/bits"
	"sync"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/sys/cpu"
)

// Version 2 differs from today's only in its blocks. Each is one Zstandard frame
// that holds its shapes and then its planes.

// A rawBlock has room for a block that is not compressed, and for the decoder to
// write a little past it.
type rawBlock [maxBlockBytes + 16]byte

var (
	decoder = sync.OnceValue(func() *zstd.Decoder {
		return must(zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecoderMaxMemory(maxBlockBytes*2)))
	})
	rawBlocks = sync.Pool{New: func() any { return new(rawBlock) }}
)

func decodeV2Block(data []byte) (*block, error) {
	buffer := rawBlocks.Get().(*rawBlock)
	defer rawBlocks.Put(buffer)
	raw, err := decoder().DecodeAll(data, buffer[:0])
	if err != nil {
		return nil, errBadBlock
	}
	b, planes, ok := cutShapes(raw)
	if !ok || len(planes) != len(b.planes)*rowBytes {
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
