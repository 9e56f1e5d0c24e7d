package retro

import (
	"cmp"
	"context"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A solver solves the slices of one ending, one after another, and reuses its
// memory for each.
type solver struct {
	*draft
	workers  workers
	progress func(ply int)
	spill    spill

	slice slice
	sides [2]side
}

// A side is what is known so far of a slice's positions with one colour to move.
type side struct {
	turn     game.Color
	opponent *side
	census   census // of all the solver's slices

	// The slice's rows that are not empty. Their place here is their id.
	rows   []sliceRow
	ids    []uint32 // by row from the slice's start
	links  [][]link
	open   []row // the positions that have a move and no value yet
	labels []labelPlanes

	// By id. The exits, where the opponent's moves out of the slice lead, have the
	// ids after the rows'.
	unwon, lost []row
	due         [2][]uint16 // by verdict, the ply after that of the latest change

	gained     [2]bool // by verdict, whether any row changed on the latest ply
	holdLosses bool
}

type sliceRow struct {
	key     rowKey
	weight  uint8
	row     uint32
	open    int16  // how many positions are
	horizon uint16 // one more than the longest distance so far
}

// noID marks an empty row in a side's ids.
const noID = 1<<32 - 1

func newSolver(d *draft, threads int, labelRoom int64) *solver {
	s := &solver{draft: d, workers: make(workers, threads), progress: func(int) {}}
	s.spill.room = int(labelRoom / rowBytes)
	for _, turn := range colors {
		s.sides[turn].turn, s.sides[turn].opponent = turn, &s.sides[turn.Other()]
	}
	return s
}

// solve adds a slice to the table, which must have those of all lower levels.
func (s *solver) solve(ctx context.Context, part slice) error {
	s.slice = part
	for i := range s.workers {
		s.workers[i].pool.reset()
	}
	for _, phase := range []func(context.Context, *side) error{s.listRows, s.connect, s.findLegal, s.findOpen, s.findEnds} {
		for turn := range s.sides {
			if err := phase(ctx, &s.sides[turn]); err != nil {
				return err
			}
		}
	}
	if err := s.run(ctx); err != nil {
		return err
	}
	return s.finish(ctx)
}

// listRows orders a side's rows so that its own men's squares change fastest. The
// rows that one links to are then mostly those of the last few, and still in cache.
func (s *solver) listRows(_ context.Context, me *side) error {
	me.rows, me.holdLosses = slices.Grow(me.rows[:0], int(s.slice.end-s.slice.start)), false
	s.index.eachRow(s.slice, func(row uint32, key rowKey, weight uint8) {
		me.rows = append(me.rows, sliceRow{key: key, weight: weight, row: row})
	})
	var slowest []int
	for man, p := range s.index.pieces {
		if p.color != me.turn {
			slowest = append(slowest, man)
		}
	}
	slices.SortFunc(me.rows, func(a, b sliceRow) int {
		for _, man := range slowest {
			if order := int(a.key.squares[man]) - int(b.key.squares[man]); order != 0 {
				return order
			}
		}
		return cmp.Compare(a.row, b.row)
	})
	me.ids = cleared(me.ids, int(s.slice.end-s.slice.start))
	for i := range me.ids {
		me.ids[i] = noID
	}
	for id, r := range me.rows {
		me.ids[r.row-s.slice.start] = uint32(id)
	}
	me.open, me.labels = resizedRows(me.open, len(me.rows)), cleared(me.labels, len(me.rows))
	return nil
}

// connect links a side's rows, and opens the exits that they lead to.
func (s *solver) connect(ctx context.Context, me *side) error {
	sources, err := s.link(ctx, me)
	if err != nil {
		return err
	}
	to := me.opponent
	all := len(to.rows) + len(sources)
	to.unwon, to.lost = resizedRows(to.unwon, all), cleared(to.lost, all)
	to.due = [2][]uint16{cleared(to.due[lost], all), cleared(to.due[won], all)}
	inFileOrder := sourceOrder(sources)
	return s.workers.each(ctx, len(sources), func(w *worker, start, end int) error {
		for _, i := range inFileOrder[start:end] {
			if err := s.openExit(w, to, len(to.rows)+i, sources[i]); err != nil {
				return err
			}
		}
		return nil
	})
}

// sourceOrder returns an order in which to read sources so that each block is
// needed only for a moment, however small the cache.
func sourceOrder(sources []exitSource) []int {
	order := make([]int, len(sources))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(sources[i].at, sources[j].at) })
	return order
}

// eachRow calls do with the setup of each row of a side.
func (s *solver) eachRow(ctx context.Context, me *side, do func(w *worker, id int, men *setup)) error {
	return s.workers.each(ctx, len(me.rows), func(w *worker, start, end int) error {
		var men setup
		for id := start; id < end; id++ {
			men = newSetup(s.index.pieces, me.rows[id].key)
			do(w, id, &men)
		}
		return nil
	})
}

func (s *solver) findLegal(ctx context.Context, me *side) error {
	return s.eachRow(ctx, me, func(_ *worker, id int, men *setup) { men.legal(&me.unwon[id], me.turn) })
}

// findOpen must be done for both sides before findEnds takes a win out of unwon.
func (s *solver) findOpen(ctx context.Context, me *side) error {
	return s.eachRow(ctx, me, func(w *worker, id int, _ *setup) {
		me.open[id] = *w.unmove(me.turn, me.links[id], me.opponent.unwon)
		me.open[id].keep(&me.unwon[id])
	})
}

// findEnds counts the legal positions, and decides those in which the game is over.
func (s *solver) findEnds(ctx context.Context, me *side) error {
	for id, r := range me.rows {
		me.census.legal += int64(r.weight) * int64(me.unwon[id].count())
	}
	err := s.eachRow(ctx, me, func(w *worker, id int, men *setup) {
		s.findEndsOfRow(w, me, id, men)
		me.rows[id].open = int16(me.open[id].count())
	})
	return cmp.Or(err, s.book(me, 0))
}

func (s *solver) findEndsOfRow(w *worker, me *side, id int, men *setup) {
	end := func(v verdict, positions *row) {
		me.labels[id].flip(positions, labelOf(v, 0), &w.pool)
		me.announce(w, id, v, 0, positions, positions.count())
	}
	stuck, over := me.unwon[id], &w.scratch
	*over = stuck
	if v, found := s.set.keepEarlyEnds(over, men, me.turn); found {
		end(v, over)
		me.open[id].drop(over)
		stuck.drop(over)
	}
	if !stuck.drop(&me.open[id]) {
		return
	}
	mated := &w.scratch
	if men.checks(mated, me.turn.Other()); mated.keep(&stuck) {
		end(lost, mated)
	}
	if stuck.drop(mated) {
		switch s.set.rules.Stalemate() {
		case game.Loss:
			end(lost, &stuck)
		case game.Win:
			end(won, &stuck)
		}
	}
}
