package retro

import (
	"fmt"
	"maps"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// What a row is expected to take, for both sides together.
const (
	// Seven planes of distance, which is 127 moves, and one of results.
	tableBytesPerRow = 2 * 8 * rowBytes
	// Three rows of state and about two more of links and exits.
	solverBytesPerRow = 2 * 5 * rowBytes
)

// A budget keeps a plan within the memory limit, by dropping large tables.
type budget struct {
	tb    *Tablebase
	plan  *plan
	limit int64
}

func (tb *Tablebase) newBudget(p *plan) budget {
	if tb.options.Memory > 0 {
		return budget{tb, p, tb.options.Memory}
	}
	// A fifth is left for the runtime and the system.
	b := budget{tb, p, min(processMemory(), debug.SetMemoryLimit(-1)) / 5 * 4}
	if len(p.large) > 0 {
		// The process may hold other things, such as the tables of other rules.
		others := liveBytes()
		for m := range *tb.tables.Load() {
			others -= b.bytes(m)
		}
		b.limit = max(b.limit-others, 0)
	}
	return b
}

func liveBytes() int64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func (t *task) peakBytes() int64 {
	if t.stored {
		return t.rows * tableBytesPerRow
	}
	return t.rows * (tableBytesPerRow + solverBytesPerRow)
}

// bytes returns the size of a table that is cached, or else planned.
func (b budget) bytes(m game.Material) int64 {
	if t := b.tb.cached(m); t != nil {
		return t.bytes()
	}
	return b.plan.tasks[m].rows * tableBytesPerRow
}

// mustKeep reports whether the table of m has to be in memory during the first
// of the remaining tasks.
func (b budget) mustKeep(m game.Material, remaining []*task) bool {
	if b.tb.options.Dir != "" {
		remaining = remaining[:1] // the others can load it again
	}
	return b.tb.options.KeepAll || !isLarge(m) || needs(remaining, m)
}

// check refuses a plan that would not fit even if every table were dropped as
// early as can be.
func (b budget) check() error {
	sizes := map[game.Material]int64{}
	for m := range *b.tb.tables.Load() {
		sizes[m] = b.bytes(m)
	}
	tasks := slices.Concat(b.plan.small, b.plan.large)
	var peak int64
	for i, t := range tasks {
		need := t.peakBytes()
		for m, size := range sizes {
			if b.mustKeep(m, tasks[i:]) {
				need += size
			}
		}
		peak = max(peak, need)
		sizes[t.material] = b.bytes(t.material)
	}
	return b.allow(tasks[len(tasks)-1].material, peak)
}

// makeRoom drops large tables until the first of the remaining tasks fits.
func (b budget) makeRoom(remaining []*task) error {
	tables := *b.tb.tables.Load()
	need := remaining[0].peakBytes()
	for m := range tables {
		need += b.bytes(m)
	}
	for _, m := range remaining[0].subs {
		if tables[m] == nil {
			need += b.tb.army.estimateRows(m) * tableBytesPerRow
		}
	}
	// The smallest go first, as they are the quickest to build again.
	bySize := func(x, y game.Material) int { return int((b.bytes(x) - b.bytes(y)) / rowBytes) }
	for _, m := range slices.SortedFunc(maps.Keys(tables), bySize) {
		if need > b.limit && !b.mustKeep(m, remaining) {
			need -= b.bytes(m)
			b.tb.setCached(m, nil)
		}
	}
	return b.allow(remaining[0].material, need)
}

func (b budget) allow(m game.Material, need int64) error {
	const mebibyte = 1 << 20
	if need > b.limit {
		return fmt.Errorf("building %v needs about %d MiB of memory, and the limit is %d MiB",
			m, (need+mebibyte-1)/mebibyte, b.limit/mebibyte)
	}
	return nil
}
