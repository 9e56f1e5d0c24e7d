package retro

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"

	"github.com/crosscheck/crosscheck/game"
)

// A MemoryError refuses a build that needs more memory than the limit, even with
// all that can be on disk there.
type MemoryError struct {
	Material    game.Material // the ending that needs the most; zero if all are stored
	Need, Limit int64         // in bytes, as for [Options.Memory]
}

func (e *MemoryError) Error() string {
	work := "reading tables"
	if e.Material != (game.Material{}) {
		work = fmt.Sprint("building ", e.Material)
	}
	return fmt.Sprintf("%s needs about %d MiB of memory, and the limit is %d MiB", work, mebibytes(e.Need), e.Limit>>20)
}

func mebibytes(bytes int64) int64 { return (bytes + 1<<20 - 1) >> 20 }

// folderCacheBytes is the most that blocks take by default when they are on disk
// anyway. More would save little time.
const folderCacheBytes = 768 << 20

func newCache(options Options) *cache {
	c := &cache{limit: cmp.Or(options.Memory, DefaultMemory()), ceiling: math.MaxInt64}
	if options.Dir != "" && options.Memory == 0 {
		c.ceiling = folderCacheBytes
	}
	return c
}

// DefaultMemory returns the default of [Options.Memory], which leaves a fifth for the runtime and the system.
func DefaultMemory() int64 { return min(processMemory(), debug.SetMemoryLimit(-1)) / 5 * 4 }

// memoryLimit returns the limit for a plan, and sets the cache's to the same.
func (tb *Tablebase) memoryLimit(p *plan) int64 {
	limit := cmp.Or(tb.options.Memory, DefaultMemory())
	if tb.options.Memory == 0 && len(p.large) > 0 {
		// The process may hold other things, such as the tables of other rules.
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		limit = max(limit-max(int64(stats.HeapAlloc)-tb.cache.usedBytes(), 0), 0)
	}
	tb.cache.setLimit(limit)
	return limit
}

// An allowance is the memory and the threads that one table is solved with.
type allowance struct {
	solvers   int   // that work side by side
	threads   int   // of each
	labelRoom int64 // of each; past it, labels go to disk
}

// With fewer planes of labels than these in memory, every ply would go to disk.
// With more, none does.
const leastPlanes, allPlanes = 2, labelBits + 1

func (s size) leastMemory() int64 {
	return s.state + s.sliceRows*leastPlanes*planeBytes + leastCacheBytes
}

// allow returns the quickest way to solve within a limit that is at least
// leastMemory, and the bytes that its solvers take.
func (s size) allow(limit int64, threads int) (a allowance, bytes int64) {
	limit -= leastCacheBytes
	a = allowance{solvers: 1, labelRoom: min(s.sliceRows*allPlanes*planeBytes, limit-s.state)}
	if s.sliced {
		const slicesPerLevel = 4 // one pawn has as many; more have more
		most := max(slicesPerLevel, s.rows/s.sliceRows/64)
		// Half is left to the blocks that the slices read.
		a.solvers = int(max(min(int64(threads), most, limit/2/(s.state+a.labelRoom)), 1))
	}
	a.threads = threads / a.solvers
	return a, int64(a.solvers) * (s.state + a.labelRoom)
}

// disk returns the bytes of the table's file, and those of its scratch files.
func (s size) disk(limit int64) (file, scratch int64) {
	file = s.rows * diskBytes
	if a, _ := s.allow(limit, 1); a.labelRoom < s.sliceRows*memoryBytes {
		return file, file + s.sliceRows*memoryBytes
	}
	return file, file
}

// Fits returns the [*MemoryError] with which [Tablebase.Build] would refuse some
// endings, if any. It builds nothing.
func (tb *Tablebase) Fits(ctx context.Context, materials []game.Material) error {
	endings, err := tb.endingsOf(materials)
	if err != nil {
		return err
	}
	p, err := tb.set.newPlan(endings, func(e ending) (bool, error) { return tb.openStored(ctx, e) })
	if err != nil {
		return err
	}
	return checkMemory(p.tasks(), cmp.Or(tb.options.Memory, DefaultMemory()))
}

// checkMemory refuses a plan of which a task cannot fit, and a limit that would not
// hold even one block of a stored table.
func checkMemory(tasks []*task, limit int64) error {
	worst := &MemoryError{Need: blockRows * memoryBytes / 2, Limit: limit}
	for _, t := range tasks {
		if need := t.size.leastMemory(); need > worst.Need {
			worst.Material, worst.Need = t.ending.material, need
		}
	}
	if worst.Need > limit {
		return worst
	}
	return nil
}

// checkDisk refuses a plan whose tables fit neither in memory nor on the disk.
func checkDisk(tasks []*task, limit int64, dir string, free func(dir string) (int64, bool)) error {
	var inMemory, solving, files, scratch int64
	for _, t := range tasks {
		file, more := t.size.disk(limit)
		_, bytes := t.size.allow(limit, 1)
		inMemory, solving = inMemory+t.size.rows*memoryBytes, max(solving, bytes)
		files, scratch = files+file, max(scratch, more)
	}
	if dir == "" && inMemory+solving <= limit {
		return nil
	}
	dir = cmp.Or(dir, os.TempDir())
	for at := dir; ; at = filepath.Dir(at) {
		if bytes, known := free(at); known && bytes < files+scratch {
			return fmt.Errorf("building %v needs about %d MiB of disk in %s, which has %d MiB free",
				tasks[len(tasks)-1].ending, mebibytes(files+scratch), dir, bytes>>20)
		} else if known || at == filepath.Dir(at) {
			return nil
		}
	}
}
