package retro

import (
	"errors"
	"hash/crc32"
	"io"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/crosscheck/crosscheck/game"
)

// A blockStore holds the blocks of one table. Each is in memory, or in a file, or
// both: the table's own file if it has one, and until then a scratch file.
type blockStore struct {
	cache        *cache
	inMemory     []atomic.Pointer[block]
	decode       func([]byte) (*block, error)
	scratchDir   string
	writeThrough bool // a new block goes to the file, and is read from there like any other

	mu      sync.RWMutex
	file    *os.File
	end     int64    // of a scratch file
	extents []extent // by block; zero for one that is not in the file
}

// An extent is where a block is in a file.
type extent struct {
	offset   int64
	size     uint32
	checksum uint32
}

func checksum(data []byte) uint32 { return crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)) }

func newBlockStore(c *cache, rows uint32, scratchDir string) *blockStore {
	n := blockNumber(game.White, rows+blockRows-1)
	return &blockStore{cache: c, decode: decodeBlock, scratchDir: scratchDir, inMemory: make([]atomic.Pointer[block], n), extents: make([]extent, n)}
}

// record returns the record of a row, and reads its block if need be.
func (bs *blockStore) record(turn game.Color, row uint32) (record, error) {
	n := blockNumber(turn, row)
	b := bs.inMemory[n].Load()
	if b == nil {
		var err error
		if b, err = bs.load(n); err != nil {
			return record{}, err
		}
	} else if !b.touched.Load() {
		b.touched.Store(true)
	}
	return b.record(int(row % blockRows)), nil
}

// add gives the store a block that it has never had. It keeps b unless it writes through.
func (bs *blockStore) add(n int, b *block) error {
	if bs.writeThrough {
		return bs.write(n, b)
	}
	return bs.keep(n, b)
}

func (bs *blockStore) keep(n int, b *block) error {
	if !bs.inMemory[n].CompareAndSwap(nil, b) {
		return nil // another reader was quicker
	}
	return bs.cache.admit(cachedBlock{bs, n, b})
}

// evict lets go of a block in memory, once the file has it.
func (bs *blockStore) evict(n int, b *block) error {
	bs.mu.RLock()
	written := bs.extents[n].size > 0
	bs.mu.RUnlock()
	if !written {
		if err := bs.write(n, b); err != nil {
			return err
		}
	}
	bs.inMemory[n].Store(nil)
	return nil
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// write appends a block to the scratch file.
func (bs *blockStore) write(n int, b *block) (err error) {
	data := buffers.Get().(*[]byte)
	defer buffers.Put(data)
	*data = b.encode((*data)[:0])
	sum := checksum(*data)

	bs.mu.Lock()
	defer bs.mu.Unlock()
	if bs.file == nil {
		if bs.file, err = newScratchFile(bs.scratchDir); err != nil {
			return err
		}
	}
	if _, err := bs.file.WriteAt(*data, bs.end); err != nil {
		return err
	}
	bs.extents[n] = extent{bs.end, uint32(len(*data)), sum}
	bs.end += int64(len(*data))
	return nil
}

func (bs *blockStore) load(n int) (*block, error) {
	data := buffers.Get().(*[]byte)
	defer buffers.Put(data)
	if err := bs.read(n, data); err != nil {
		return nil, err
	}
	b, err := bs.decode(*data)
	if err != nil {
		return nil, bs.damage(err)
	}
	return b, bs.keep(n, b)
}

// read sets data to the bytes that the file has for a block.
func (bs *blockStore) read(n int, data *[]byte) error {
	bs.mu.RLock()
	at := bs.extents[n]
	*data = slices.Grow((*data)[:0], int(at.size))[:at.size]
	_, err := bs.file.ReadAt(*data, at.offset)
	bs.mu.RUnlock()
	switch {
	case err == io.EOF:
		return bs.damage(errCutShort)
	case err == nil && checksum(*data) != at.checksum:
		return bs.damage(errors.New("the checksum of a block does not match"))
	}
	return err
}

func (bs *blockStore) damage(cause error) error {
	bs.mu.RLock()
	defer bs.mu.RUnlock()
	return &damageError{path: bs.file.Name(), cause: cause, blocks: bs}
}

// moveTo has the store read from a table's own file from now on.
func (bs *blockStore) moveTo(file *os.File, extents []extent) {
	bs.mu.Lock()
	defer bs.mu.Unlock()
	if bs.file != nil {
		bs.file.Close() // nothing in it is wanted any more
	}
	bs.file, bs.extents = file, extents
}
