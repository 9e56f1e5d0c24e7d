package retro

import (
	"context"
	"errors"
	"runtime"
	"sync"

	"github.com/crosscheck/crosscheck/game"
)

// Options tune a [Tablebase]. None of them changes a value.
type Options struct {
	// Threads is how many cores a build uses. Zero means all.
	Threads int

	// Dir is a folder in which to keep tables between runs. It is created if
	// need be, and other processes may share it. If it may only be read, new tables
	// are not kept. Empty means none.
	Dir string

	// Memory is the most bytes that tables and their building may take. What does
	// not fit is read from Dir as it is needed, or else from temporary files that
	// vanish with the tablebase. Zero means most of what the process can have and
	// does not already use.
	Memory int64

	// Progress, if set, is told how far a build has come, a call at a time.
	Progress func(done, total int)

	// Building, if set, is told of each build before it begins, and refuses it by
	// returning an error.
	Building func(Notice) error

	// Damaged, if set, is told of each file in Dir that fails its checks. The
	// table is built anew and the file replaced.
	Damaged func(error)
}

// A Tablebase builds the tables of one set of rules as they are needed, and keeps
// them. It is safe for concurrent use.
type Tablebase struct {
	set     *pieceSet
	options Options
	heldTables
	readingAhead sync.Mutex // see [packedRows.readAhead]

	// These are shared with the tablebase of DTZ.
	cache    *cache
	building chan struct{} // holds a token while a build runs
	dtz      func() *Tablebase
}

// New returns a tablebase of distances to mate, with no table built yet.
func New(rules *game.Rules, options Options) *Tablebase {
	if options.Threads <= 0 {
		options.Threads = runtime.GOMAXPROCS(0)
	}
	options.Memory = max(options.Memory, 0)
	cache, building := newCache(options), make(chan struct{}, 1)
	var dtz func() *Tablebase
	newTablebase := func(set *pieceSet) *Tablebase {
		tb := &Tablebase{set: set, options: options, cache: cache, building: building, dtz: dtz}
		tb.tables.Store(&map[ending]*Table{})
		tb.damaged = map[string]bool{}
		return tb
	}
	dtz = sync.OnceValue(func() *Tablebase { return newTablebase(newPieceSet(rules, true)) })
	return newTablebase(newPieceSet(rules, false))
}

// DTZ returns the tablebase whose distances count the plies to the next reset of
// the clock, or to the end of the game if that comes first. It shares the options
// and the memory of tb. [game.Rules.Category] says what its values mean under the
// limit on moves.
//
// Results are those of tb. A distance up to [game.Rules.MoveLimit] is exact. A
// longer one marks a cursed win or a blessed loss: in it, a reset that leads to
// another such position counts as the limit plus one.
func (tb *Tablebase) DTZ() *Tablebase { return tb.dtz() }

// Probe returns the value of p, and first builds its table if need be. Of a stored
// table it reads only the block that has p. An error for an illegal position wraps
// [game.ErrIllegal].
func (tb *Tablebase) Probe(ctx context.Context, p game.Position) (value game.Value, err error) {
	e := ending{p.Material(), p.Castling()}
	if tb.cached(e) == nil {
		// An illegal position is not worth a build.
		if _, _, err := tb.set.splitLegal(p); err != nil {
			return game.Value{}, err
		}
	}
	err = tb.read(ctx, e, func(t *Table) (err error) {
		value, err = t.Probe(p)
		return err
	})
	return value, err
}

// read calls use with the table of e, and again if that turns out to be damaged or
// to rest on a missing one, once that is built.
func (tb *Tablebase) read(ctx context.Context, e ending, use func(*Table) error) (err error) {
	for {
		t := tb.cached(e)
		if t == nil {
			if t, err = tb.obtain(ctx, e, false); err != nil {
				return err
			}
		}
		if err = use(t); err == nil || t.path == "" {
			return err
		}
		if missing, ok := errors.AsType[*missingError](err); ok {
			if _, err := tb.obtain(ctx, missing.ending, false); err != nil {
				return err
			}
		} else if !tb.discard(err) {
			return err
		}
	}
}

func (tb *Tablebase) obtain(ctx context.Context, e ending, whole bool) (table *Table, err error) {
	b := build{Tablebase: tb, wanted: []ending{e}, whole: whole, visit: func(_ ending, t *Table) { table = t }}
	err = b.run(ctx)
	return table, err
}

// Table returns the table of m, and first builds it if need be, with the
// sub-endings that captures and promotions lead to. A stored table's whole file is
// checked first.
func (tb *Tablebase) Table(ctx context.Context, m game.Material) (*Table, error) {
	e := ending{material: m}
	if t := tb.cached(e); t != nil && t.checked.Load() {
		return t, nil
	}
	if err := tb.set.rules.ValidateMaterial(m); err != nil {
		return nil, err
	}
	return tb.obtain(ctx, e, true)
}

// Build is [Tablebase.Table] for several tables, side by side where that is quicker.
// It hands each to visit, a call at a time and in no particular order. Visit must
// not ask tb for another table.
//
// A build that will not fit in memory or on the disk is refused before it starts,
// the former with a [*MemoryError].
func (tb *Tablebase) Build(ctx context.Context, materials []game.Material, visit func(game.Material, *Table)) error {
	endings, err := tb.endingsOf(materials)
	if err != nil {
		return err
	}
	b := build{Tablebase: tb, wanted: endings, whole: true, visit: func(e ending, t *Table) { visit(e.material, t) }}
	return b.run(ctx)
}

func (tb *Tablebase) endingsOf(materials []game.Material) (endings []ending, err error) {
	for _, m := range materials {
		if err := tb.set.rules.ValidateMaterial(m); err != nil {
			return nil, err
		}
		endings = append(endings, ending{material: m})
	}
	return endings, nil
}
