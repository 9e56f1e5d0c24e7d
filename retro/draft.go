package retro

import (
	"context"
	"errors"
	"fmt"
)

// A draft is a table that is being solved, and all that its solvers share.
type draft struct {
	set        *pieceSet
	index      *index
	pieces     [maxPieces]*piece // the index's, as a setup has them
	table      *Table
	subs       map[ending]*Table
	scratchDir string
	maxPlies   int
}

func (tb *Tablebase) newDraft(e ending) *draft {
	x, dir := tb.set.newIndex(e), tb.outputDir()
	d := &draft{set: tb.set, index: x, subs: map[ending]*Table{}, scratchDir: dir, maxPlies: maxPlies}
	copy(d.pieces[:], x.pieces)
	blocks := newBlockStore(tb.cache, x.rows(), dir)
	// So a proof sees the values that a later reader of the file will.
	blocks.writeThrough = dir != ""
	d.table = tb.set.newTable(e, &contents{pieces: x.pieces, rows: x, blocks: blocks})
	for _, sub := range tb.set.subEndings(e) {
		d.subs[sub] = tb.held(sub)
	}
	return d
}

// solve solves every slice, those of a level side by side. It tells progress of
// rows that are finished, and of the part of a slice that seems to be.
func (d *draft) solve(ctx context.Context, a allowance, progress func(finished, begun int64)) error {
	solvers := make([]*solver, a.solvers)
	for i := range solvers {
		solvers[i] = newSolver(d, a.threads, a.labelRoom)
		defer solvers[i].spill.close()
	}
	if s := solvers[0]; len(d.index.slices) == 1 {
		// Nobody knows the last ply in advance, but most work is in the first 40.
		s.progress = func(ply int) { progress(0, int64(d.index.rows())*int64(ply)/int64(ply+20)) }
	}
	for level := range d.index.levels {
		err := inBatches(ctx, len(solvers), len(level), 1, func(solver, i, _ int) error {
			defer progress(int64(level[i].end-level[i].start), 0)
			return solvers[solver].solve(ctx, level[i])
		})
		if err != nil {
			return err
		}
	}
	for _, s := range solvers {
		for turn := range s.sides {
			d.table.sides[turn].merge(&s.sides[turn].census)
		}
	}
	return nil
}

// ErrNoDTZ is wrapped by the error for an ending in which the clock can be reset
// for ever, so that it has no distance to zeroing.
var ErrNoDTZ = errors.New("no DTZ")

// checkSolvable refuses an ending whose distances are not defined.
func (ps *pieceSet) checkSolvable(e ending) error {
	if !ps.dtz {
		return nil
	}
	for _, p := range ps.involved(e) {
		if p.zeroesInCycle() {
			return fmt.Errorf("%v has %w under the rules %q: %v's %v can reset the clock and then return to its square",
				e, ErrNoDTZ, ps.rules.Name(), p.color, p.kind)
		}
	}
	return nil
}
