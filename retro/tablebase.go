package retro

import (
	"context"
	"maps"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/crosscheck/crosscheck/game"
)

// Options tune a [Tablebase]. None of them changes a value.
type Options struct {
	// Threads is how many cores a build uses. Zero means all.
	Threads int

	// Dir is a folder in which to keep tables between runs. It is created if
	// need be, and other processes may share it. Empty means none.
	Dir string

	// Memory is the most bytes that tables and their building may take. Zero
	// means most of what the process can have and does not already use.
	Memory int64

	// KeepAll forbids dropping tables to make room, for a caller that holds on
	// to them all. A build is then refused unless they fit together.
	KeepAll bool

	// Progress, if set, is told how far a build has come, a call at a time.
	Progress func(done, total int)

	// Damaged, if set, is told of each file in Dir that fails its checks. The
	// table is built anew and the file replaced.
	Damaged func(error)
}

// A Tablebase builds the tables of one set of rules as they are needed, and
// keeps them while memory lasts. It is safe for concurrent use.
type Tablebase struct {
	army    *army
	options Options

	building chan struct{} // holds a token while a build runs

	mu     sync.Mutex // serializes changes to tables, which readers never wait for
	tables atomic.Pointer[map[game.Material]*Table]
}

// New returns a tablebase with no table built yet.
func New(rules *game.Rules, options Options) *Tablebase {
	if options.Threads <= 0 {
		options.Threads = runtime.GOMAXPROCS(0)
	}
	tb := &Tablebase{army: newArmy(rules), options: options, building: make(chan struct{}, 1)}
	tb.tables.Store(&map[game.Material]*Table{})
	return tb
}

// Probe returns the value of p, and first builds its table if need be. An error
// for an illegal position wraps [game.ErrIllegal].
func (tb *Tablebase) Probe(ctx context.Context, p game.Position) (game.Value, error) {
	t := tb.cached(p.Material())
	if t == nil {
		// An illegal position is not worth a build.
		_, _, err := tb.army.splitLegal(p)
		if err != nil {
			return game.Value{}, err
		}
		if t, err = tb.Table(ctx, p.Material()); err != nil {
			return game.Value{}, err
		}
	}
	return t.Probe(p)
}

// Table returns the table of m, and first builds it if need be, with the
// sub-endings that captures and promotions lead to.
func (tb *Tablebase) Table(ctx context.Context, m game.Material) (*Table, error) {
	table := tb.cached(m)
	if table != nil {
		return table, nil
	}
	err := tb.Build(ctx, []game.Material{m}, func(_ game.Material, t *Table) { table = t })
	return table, err
}

// Build builds several tables, side by side where that is quicker, and hands each
// to visit, a call at a time and in no particular order. A table may be dropped
// once visit returns, so that more can be built than fit in memory together.
// Visit must not ask tb for another table.
//
// A build that will not fit in memory is refused before it starts.
func (tb *Tablebase) Build(ctx context.Context, materials []game.Material, visit func(game.Material, *Table)) error {
	for _, m := range materials {
		if err := tb.army.rules.ValidateMaterial(m); err != nil {
			return err
		}
	}
	select {
	case tb.building <- struct{}{}:
		defer func() { <-tb.building }()
	case <-ctx.Done():
		return ctx.Err()
	}
	return newBuild(tb, materials, visit).run(ctx)
}

func (tb *Tablebase) cached(m game.Material) *Table { return (*tb.tables.Load())[m] }

// setCached keeps t as the table of m, or drops that table if t is nil.
func (tb *Tablebase) setCached(m game.Material, t *Table) {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	tables := maps.Clone(*tb.tables.Load())
	if tables[m] = t; t == nil {
		delete(tables, m)
	}
	tb.tables.Store(&tables)
}
