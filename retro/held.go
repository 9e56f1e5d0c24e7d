package retro

import (
	"errors"
	"maps"
	"sync"
	"sync/atomic"
)

// heldTables are the tables that a tablebase has opened or solved.
type heldTables struct {
	mu      sync.Mutex // serializes changes, which readers never wait for
	opening sync.Mutex // so that no file is opened twice
	tables  atomic.Pointer[map[ending]*Table]

	// damaged has the path of each file that failed its checks, and whether it is
	// yet to be replaced.
	damaged map[string]bool
}

func (h *heldTables) cached(e ending) *Table { return (*h.tables.Load())[e] }

// held returns the table of e, if that or its twin's is held.
func (tb *Tablebase) held(e ending) *Table {
	if t := tb.cached(e); t != nil {
		return t
	}
	if t := tb.cached(e.colorsSwapped()); t != nil {
		if _, ok := tb.set.twin(e); ok {
			return tb.hold(tb.set.newTable(e, t.contents))
		}
	}
	return nil
}

func (h *heldTables) hold(t *Table) *Table {
	h.mu.Lock()
	defer h.mu.Unlock()
	tables := maps.Clone(*h.tables.Load())
	tables[t.ending] = t
	h.tables.Store(&tables)
	if h.damaged[t.path] {
		h.damaged[t.path] = false
	}
	return t
}

// replace holds t in place of the tables that have some contents.
func (h *heldTables) replace(old *contents, t *Table) {
	h.mu.Lock()
	defer h.mu.Unlock()
	tables := maps.Clone(*h.tables.Load())
	maps.DeleteFunc(tables, func(_ ending, held *Table) bool { return held.contents == old })
	tables[t.ending] = t
	h.tables.Store(&tables)
}

func (h *heldTables) isDamaged(path string) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.damaged[path]
}

// discard reports whether err tells of a damaged file that building its table again
// may mend. If so, it lets go of that table.
func (tb *Tablebase) discard(err error) bool {
	damage, ok := errors.AsType[*damageError](err)
	if !ok {
		return false
	}
	tb.mu.Lock()
	defer tb.mu.Unlock()
	tables := maps.Clone(*tb.tables.Load())
	maps.DeleteFunc(tables, func(_ ending, t *Table) bool { return t.blocks == damage.blocks && t.path != "" })
	pending, known := tb.damaged[damage.path]
	switch wasHeld := len(tables) < len(*tb.tables.Load()); {
	case damage.blocks != nil && !wasHeld:
		// Another reader found it first, unless it is a scratch file.
		return known
	case known && !pending:
		// It was just replaced, so building it once more would not help.
		return false
	}
	tb.tables.Store(&tables)
	if tb.damaged[damage.path] = true; tb.options.Damaged != nil {
		tb.options.Damaged(err)
	}
	return true
}
