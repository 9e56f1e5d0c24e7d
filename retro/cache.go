package retro

import (
	"runtime"
	"sync"
)

// A cache decides which blocks stay in memory, for all the tables of a tablebase.
// They get what the limit leaves after the solvers' share.
type cache struct {
	ceiling int64 // blocks never take more, even where the limit would allow it

	mu                    sync.Mutex
	limit, reserved, used int64
	aside                 int64         // for the models of packed tables
	queue                 []cachedBlock // the oldest first
	garbage               int64         // evicted since the last collection
}

type cachedBlock struct {
	store interface {
		evict(number int, b *block) error
	}
	number int
	*block
}

// leastCacheBytes is kept for blocks however much the solvers could use.
const leastCacheBytes = 4 << 20

// admit takes in a block, and evicts others if there is no room.
func (c *cache) admit(b cachedBlock) error {
	c.mu.Lock()
	c.queue, c.used = append(c.queue, b), c.used+b.bytes()
	c.mu.Unlock()
	return c.trim()
}

// reserve sets the solvers' share, and evicts blocks to make room for it.
func (c *cache) reserve(bytes int64) error {
	c.mu.Lock()
	c.reserved = bytes
	c.mu.Unlock()
	return c.trim()
}

// setAside leaves room for something that stays as long as the tables do.
func (c *cache) setAside(bytes int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.aside += bytes
}

func (c *cache) trim() error {
	for {
		b, collect, found := c.victim()
		if !found {
			return nil
		}
		if err := b.store.evict(b.number, b.block); err != nil {
			return err
		}
		if collect {
			// Left to itself, the collector would let the heap double before it
			// reused the evicted blocks.
			runtime.GC()
		}
	}
}

// victim takes the oldest block that has not been read lately, if there are too many.
func (c *cache) victim() (b cachedBlock, collect, found bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.used > min(max(c.limit-c.reserved-c.aside, leastCacheBytes), c.ceiling) {
		b, c.queue[0] = c.queue[0], cachedBlock{}
		if c.queue = c.queue[1:]; b.touched.Swap(false) {
			c.queue = append(c.queue, b)
			continue
		}
		c.used, c.garbage = c.used-b.bytes(), c.garbage+b.bytes()
		if collect = c.garbage > max(c.limit/8, 32<<20); collect {
			c.garbage = 0
		}
		return b, collect, true
	}
	return b, false, false
}

func (c *cache) usedBytes() int64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.used
}

func (c *cache) setLimit(bytes int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.limit = bytes
}
