package retro

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/crosscheck/crosscheck/game"
)

// A build is one call of [Tablebase.Build].
type build struct {
	*Tablebase
	store store
	visit func(game.Material, *Table)

	mu          sync.Mutex // guards what follows, and serializes the callbacks
	wanted      []game.Material
	damaged     map[game.Material]bool
	done, total int64 // in rows
}

func newBuild(tb *Tablebase, materials []game.Material, visit func(game.Material, *Table)) *build {
	return &build{
		Tablebase: tb, store: store{tb.army, tb.options.Dir}, visit: visit,
		wanted: slices.Clone(materials), damaged: map[game.Material]bool{},
	}
}

func (b *build) run(ctx context.Context) error {
	for m, t := range *b.tables.Load() {
		b.deliver(m, t)
	}
	for len(b.wanted) > 0 {
		p := b.newPlan(b.wanted, func(m game.Material) bool { return !b.damaged[m] && b.store.has(m) })
		// A damaged file changes the plan: its table needs its sub-endings now.
		if err := b.follow(ctx, p); !errors.Is(err, errDamaged) {
			return err
		}
	}
	return nil
}

func (b *build) follow(ctx context.Context, p *plan) error {
	budget := b.newBudget(p)
	if err := budget.check(); err != nil {
		return err
	}
	b.done, b.total = 0, 0
	for _, t := range p.tasks {
		b.total += t.rows
	}
	if err := b.doSmall(ctx, p); err != nil {
		return err
	}
	for i, t := range p.large {
		if err := budget.makeRoom(p.large[i:]); err != nil {
			return err
		}
		// Left to itself, the collector would let the heap double before it
		// reused the rows of the last solver and of dropped tables.
		runtime.GC()
		if err := b.do(ctx, t, b.options.Threads); err != nil {
			return err
		}
	}
	return nil
}

func (b *build) doSmall(ctx context.Context, p *plan) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(b.options.Threads)
	for _, t := range p.small {
		group.Go(func() error {
			for _, sub := range t.subs {
				if before := p.tasks[sub]; before != nil {
					select {
					case <-before.done:
					case <-ctx.Done():
						return ctx.Err()
					}
				}
			}
			return b.do(ctx, t, 1)
		})
	}
	return group.Wait()
}

func (b *build) do(ctx context.Context, t *task, threads int) (err error) {
	var table *Table
	if t.stored {
		table, err = b.load(ctx, t.material)
	} else {
		table, err = b.solve(ctx, t, threads)
	}
	if err != nil {
		return err
	}
	b.setCached(t.material, table)
	close(t.done)
	b.deliver(t.material, table)
	b.report(t.rows, 0)
	return nil
}

func (b *build) load(ctx context.Context, m game.Material) (*Table, error) {
	table, err := b.store.load(ctx, m)
	if errors.Is(err, errDamaged) {
		b.mu.Lock()
		defer b.mu.Unlock()
		if b.damaged[m] {
			// It was just written, so building it once more would not help.
			return nil, errors.New(err.Error())
		}
		if b.damaged[m] = true; b.options.Damaged != nil {
			b.options.Damaged(err)
		}
	}
	return table, err
}

func (b *build) solve(ctx context.Context, t *task, threads int) (table *Table, err error) {
	subs := map[game.Material]*Table{}
	for _, m := range t.subs {
		if subs[m] = b.cached(m); subs[m] != nil {
			continue
		}
		// The budget dropped it, knowing that it is stored.
		if subs[m], err = b.load(ctx, m); err != nil {
			return nil, err
		}
		b.setCached(m, subs[m])
	}
	s := b.army.newSolver(t.material, threads)
	if isLarge(t.material) {
		// Nobody knows the last ply in advance, but most work is in the first 40.
		s.progress = func(ply int) { b.report(0, t.rows*int64(ply)/int64(ply+20)) }
	}
	if err := s.solve(ctx, subs); err != nil {
		return nil, err
	}
	return s.table, b.store.save(ctx, s.table)
}

// deliver visits a table if it is still wanted.
func (b *build) deliver(m game.Material, t *Table) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if slices.Contains(b.wanted, m) {
		b.wanted = slices.DeleteFunc(b.wanted, func(other game.Material) bool { return other == m })
		b.visit(m, t)
	}
}

// report adds finished rows to the progress, and shows it with some more begun.
func (b *build) report(finished, begun int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.done += finished; b.options.Progress != nil {
		b.options.Progress(int(b.done+begun), int(b.total))
	}
}
