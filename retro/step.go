package retro

import (
	"context"
	"slices"
)

// step finds the positions of a side that get a verdict on this ply.
func (s *solver) step(ctx context.Context, me *side, v verdict, ply int) error {
	err := s.workers.each(ctx, len(me.rows), func(w *worker, start, end int) error {
		ids := make([]int, 0, batchRows)
		for id := start; id < end; id++ {
			prefetchAll(me.links[min(id+8, len(me.rows)-1)])
			if me.rows[id].open > 0 && me.isDue(id, v, ply) {
				ids = append(ids, id)
			}
		}
		for i, id := range ids {
			if i+1 < len(ids) {
				s.prefetch(me, ids[i+1], v, ply)
			}
			s.find(w, me, id, v, ply)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := s.book(me, ply); err != nil {
		return err
	}
	return s.makeRoom(ctx)
}

// isDue reports whether a row links to one that got the opposite verdict for some
// position on the ply before.
func (me *side) isDue(id int, v verdict, ply int) bool {
	due := me.opponent.due[v.opposite()]
	for _, l := range slices.Backward(me.links[id]) {
		if int(due[l.row]) >= ply {
			return true
		}
	}
	return false
}

// prefetch asks for what find will need of a row, since a step mostly waits for
// memory.
func (s *solver) prefetch(me *side, id int, v verdict, ply int) {
	me.open[id].prefetch()
	// A row that has had this verdict lately is likely to have it now.
	if labels := &me.labels[id]; int(me.due[v][id])+4 >= ply {
		me.shown(v)[id].prefetch()
		for bit := range (labels.used & (labels.open ^ labelOf(v, ply))).all {
			labels.planes[bit].prefetch()
		}
	}
	// Few other rows link to the same exits.
	theirs, due := me.opponent.shown(v.opposite()), me.opponent.due[v.opposite()]
	for _, l := range slices.Backward(me.links[id]) {
		isExit := int(l.row) >= len(me.rows)
		if isExit && (v == lost || int(due[l.row]) >= ply) {
			theirs[l.row].prefetch()
		} else if !isExit && l.route != byKing {
			break
		}
	}
	// The rows that follow link to the opponent's rows of about the same placements.
	if ahead := id + 64; ahead < len(me.rows) {
		if twin := me.opponent.ids[me.rows[ahead].row-s.slice.start]; v == lost || int(due[twin]) >= ply {
			theirs[twin].prefetch()
		}
	}
}

// find decides the open positions of a row that have a move into a loss, or else
// those that have no escape left.
func (s *solver) find(w *worker, me *side, id int, v verdict, ply int) {
	if v == won {
		links := w.dueLinks(me.links[id], me.opponent.due[lost], ply)
		if wins := w.unmove(me.turn, links, me.opponent.lost); wins.keep(&me.open[id]) {
			s.decide(w, me, id, won, ply, wins)
		}
	} else if losses := w.unmove(me.turn, me.links[id], me.opponent.unwon); losses.complementIn(&me.open[id]) {
		s.decide(w, me, id, lost, ply, losses)
	}
}

// dueLinks returns the links to rows that changed on the ply before. The result is
// valid until the next call.
func (w *worker) dueLinks(links []link, due []uint16, ply int) []link {
	w.links = slices.Grow(w.links[:0], len(links))
	kept, n := w.links[:len(links)], 0
	for _, l := range links {
		kept[n] = l
		if int(due[l.row]) >= ply {
			n++
		}
	}
	return kept[:n]
}
