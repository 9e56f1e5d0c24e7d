package retro

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
)

// A build gets the tables of some endings: from memory, from the folder, or by
// solving them.
type build struct {
	*Tablebase
	whole bool // the wanted tables' files are checked from end to end
	visit func(ending, *Table)

	mu          sync.Mutex // guards what follows, and serializes the callbacks
	wanted      []ending
	done, total int64 // in rows
}

func (b *build) run(ctx context.Context) error {
	select {
	case b.building <- struct{}{}:
		defer func() { <-b.building }()
	case <-ctx.Done():
		return ctx.Err()
	}
	return b.persist(ctx)
}

// persist tries until it finds no table missing or damaged. Either changes the plan.
func (b *build) persist(ctx context.Context) error {
	for {
		err := b.try(ctx)
		if missing, ok := errors.AsType[*missingError](err); ok {
			first := build{Tablebase: b.Tablebase, wanted: []ending{missing.ending}, visit: func(ending, *Table) {}}
			if err := first.persist(ctx); err != nil {
				return err
			}
		} else if !b.discard(err) {
			return err
		}
	}
}

func (b *build) try(ctx context.Context) error {
	p, err := b.set.newPlan(b.wanted, func(e ending) (bool, error) { return b.atHand(ctx, e) })
	if err != nil {
		return err
	}
	tasks, limit := p.tasks(), b.memoryLimit(p)
	if err := checkMemory(tasks, limit); err != nil {
		return err
	}
	if len(p.large) > 0 {
		if err := checkDisk(tasks, limit, b.outputDir(), freeDisk); err != nil {
			return err
		}
	}
	if err := b.deliver(ctx); err != nil || len(tasks) == 0 {
		return err
	}
	if err := b.begin(p); err != nil {
		return err
	}
	b.done, b.total = 0, 0
	for _, t := range tasks {
		b.total += t.size.rows
	}
	defer b.cache.reserve(0) // more room evicts nothing, so it cannot fail
	if err := b.solveSmall(ctx, p.small, limit); err != nil {
		return err
	}
	for _, t := range p.large {
		a, bytes := t.size.allow(limit, b.options.Threads)
		if err := b.cache.reserve(bytes); err != nil {
			return err
		}
		// Left to itself, the collector would let the heap double before it
		// reused the rows of the last solver.
		runtime.GC()
		if err := b.solve(ctx, t, a); err != nil {
			return err
		}
	}
	return nil
}

// atHand reports whether the table of e is held or stored.
func (b *build) atHand(ctx context.Context, e ending) (bool, error) {
	found, err := b.openStored(ctx, e)
	// A probe can wait to see what a packed table needs, but a solver would lose its work.
	if found && (b.whole || !slices.Contains(b.wanted, e)) {
		err = b.openBelow(b.held(e), map[ending]bool{})
	}
	return found, err
}

func (b *build) solveSmall(ctx context.Context, tasks []*task, limit int64) error {
	var most int64 = 1
	for _, t := range tasks {
		_, bytes := t.size.allow(limit, 1)
		most = max(most, bytes)
	}
	atOnce := max(min(int64(b.options.Threads), (limit-leastCacheBytes)/most), 1)
	if err := b.cache.reserve(atOnce * most); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(int(atOnce))
	for _, t := range tasks {
		group.Go(func() error {
			for _, before := range t.after {
				select {
				case <-before.done:
				case <-ctx.Done():
					return ctx.Err()
				}
			}
			a, _ := t.size.allow(limit, 1)
			return b.solve(ctx, t, a)
		})
	}
	return group.Wait()
}

func (b *build) solve(ctx context.Context, t *task, a allowance) error {
	d := b.newDraft(t.ending)
	// The estimate counts rows a little differently from the index.
	scale := func(rows int64) int64 { return rows * t.size.rows / int64(d.index.rows()) }
	var finished int64
	err := d.solve(ctx, a, func(more, begun int64) {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.done += scale(finished+more) - scale(finished)
		if finished += more; b.options.Progress != nil {
			b.options.Progress(int(b.done+scale(begun)), int(b.total))
		}
	})
	if err != nil {
		return err
	}
	if err := b.save(ctx, d.table); err != nil {
		return err
	}
	b.hold(d.table)
	close(t.done)
	return b.deliver(ctx)
}

// deliver visits the wanted tables that are held.
func (b *build) deliver(ctx context.Context) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, e := range slices.Clone(b.wanted) {
		t := b.held(e)
		if t == nil || !slices.Contains(b.wanted, e) {
			continue
		}
		if b.whole {
			if err := t.check(ctx); err != nil {
				return err
			}
		}
		b.wanted = slices.DeleteFunc(b.wanted, func(other ending) bool { return other == e })
		b.visit(e, t)
	}
	return nil
}
