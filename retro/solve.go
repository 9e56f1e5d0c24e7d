package retro

import (
	"context"
	"fmt"
)

// run decides the positions of a slice ply by ply, once those in which the game is
// over are known.
func (s *solver) run(ctx context.Context) error {
	for ply := 0; ; ply++ {
		// A quiet ply is not the end while an exit has longer distances to come.
		more, err := s.releaseExits(ctx, ply)
		if err != nil || !more && !s.sides[0].changed() && !s.sides[1].changed() {
			return err
		}
		s.progress(ply + 1)
		if err := s.advance(ctx, ply+1); err != nil {
			return err
		}
	}
}

func (me *side) changed() bool { return me.gained != [2]bool{} }

// advance decides the positions that are exactly ply from the end.
func (s *solver) advance(ctx context.Context, ply int) error {
	var gained [2][2]bool
	for turn := range s.sides {
		gained[turn], s.sides[turn].gained = s.sides[turn].gained, [2]bool{}
	}
	// Losses come first, while unwon still lacks only the earlier plies' wins.
	for _, turn := range colors {
		if me := &s.sides[turn]; gained[turn.Other()][won] {
			// If the opponent looks for wins on this ply too, it must not see these yet.
			me.holdLosses = gained[turn][lost]
			if err := s.step(ctx, me, lost, ply); err != nil {
				return err
			}
		}
	}
	for _, turn := range colors {
		if gained[turn.Other()][lost] {
			if err := s.step(ctx, &s.sides[turn], won, ply); err != nil {
				return err
			}
		}
	}
	s.showHeldLosses(ply)
	return nil
}

// decide gives open positions their value. Every open position of the row takes
// the new label, and those that stay open will take another: that writes one
// plane for most plies, where labelling only the decided would write several.
func (s *solver) decide(w *worker, me *side, id int, v verdict, ply int, positions *row) {
	if labels := &me.labels[id]; ply <= s.maxPlies {
		l := labelOf(v, ply)
		labels.flip(&me.open[id], labels.open^l, &w.pool)
		labels.open = l
	}
	n := positions.count()
	me.open[id].toggle(positions)
	me.rows[id].open -= int16(n)
	me.announce(w, id, v, ply, positions, n)
}

// announce counts n newly labelled positions, and shows them to the opponent.
func (me *side) announce(w *worker, id int, v verdict, ply int, positions *row, n int) {
	me.rows[id].horizon = uint16(ply + 1)
	w.found[v].positions += int64(me.rows[id].weight) * int64(n)
	w.found[v].rows++
	if v == lost && me.holdLosses {
		w.held = append(w.held, heldLosses{me, id, w.pool.clone(positions)})
	} else {
		me.show(id, v, ply, positions)
	}
}

func (me *side) show(id int, v verdict, ply int, positions *row) {
	me.shown(v)[id].toggle(positions)
	me.due[v][id] = uint16(ply + 1)
}

// shown returns the rows in which a position's bit flips when it gets a verdict.
func (me *side) shown(v verdict) []row {
	if v == won {
		return me.unwon
	}
	return me.lost
}

// heldLosses are positions of a row that are to be shown at the end of the ply.
type heldLosses struct {
	side      *side
	id        int
	positions *row
}

func (s *solver) showHeldLosses(ply int) {
	for i := range s.workers {
		w := &s.workers[i]
		for _, h := range w.held {
			h.side.show(h.id, lost, ply, h.positions)
			w.pool.free(h.positions)
		}
		w.held = w.held[:0]
	}
}

// book counts what the workers have decided for a side.
func (s *solver) book(me *side, ply int) error {
	for _, v := range verdicts {
		found := s.workers.collect(v)
		if found.rows == 0 {
			continue
		}
		if ply > s.maxPlies {
			return fmt.Errorf("%v has a mate longer than the %d plies that a table can hold", s.table.ending, s.maxPlies)
		}
		me.gained[v] = true
		me.census.add(v, ply, found.positions)
	}
	return nil
}
