package retro

import (
	"context"
	"sync"
)

// A graph turns one side's moves in a slice into links. A move that leaves the
// slice links to an exit, which is numbered after the opponent's own rows.
type graph struct {
	*solver
	me *side

	mu      sync.Mutex
	sources []exitSource
	exitIDs map[exitSource]uint32
}

// link gives a side its links, and returns where the opponent's exits come from.
func (s *solver) link(ctx context.Context, me *side) ([]exitSource, error) {
	g := &graph{solver: s, me: me, exitIDs: map[exitSource]uint32{}}
	me.links = cleared(me.links, len(me.rows))
	err := s.workers.each(ctx, len(me.rows), g.linkRows)
	return g.sources, err
}

// linkRows gives a batch of rows their links, in one allocation.
func (g *graph) linkRows(w *worker, start, end int) error {
	var ends [batchRows]int
	w.links = w.links[:0]
	for id := start; id < end; id++ {
		w.links = g.appendLinks(w.links, w, g.me.rows[id].key)
		ends[id-start] = len(w.links)
	}
	sorted := make([]link, 0, len(w.links))
	for id := start; id < end; id++ {
		first := len(sorted)
		sorted = appendByRoute(sorted, w.links[first:ends[id-start]], len(g.me.rows))
		g.me.links[id] = sorted[first:]
	}
	return nil
}

func (g *graph) appendLinks(links []link, w *worker, key rowKey) []link {
	s, turn := newSetup(g.index.pieces, key), g.me.turn
	if _, over := g.set.earlyEnd(&s, turn); over {
		return links
	}
	stepped := s.afterKingMove(turn)
	links = append(links, linkTo(g.slotOf(&stepped, false, &kingsApart), everySquare, byKing))
	for victim, p := range g.index.pieces {
		if p.color != turn {
			next := stepped.afterCapture(uint8(victim))
			reached := &kingsApart
			if p.stages != nil {
				// No other move of the slice is likely to share this exit.
				reached = &kingOn()[turn][s.squares[victim]]
			}
			links = append(links, linkTo(g.slotOf(&next, true, reached), 1<<s.squares[victim], byKing))
		}
	}
	for way := range s.castlings(turn) {
		links = append(links, linkTo(g.exitTo(exitSource{reached: &kingsApart, castling: way, from: key}, identity), everySquare, 0))
	}
	w.plays = s.appendPlays(w.plays[:0], turn)
	for _, move := range w.plays {
		next := g.set.after(s, move)
		zeroing := move.zeroing || move.victim != noVictim || move.promotion != 0
		links = append(links, linkTo(g.slotOf(&next, zeroing, &kingsApart), ^move.path, 0))
	}
	return links
}

func linkTo(target slot, squares uint64, mover route) link {
	g := target.symmetry()
	return link{squares: g.squares(squares), row: target.row(), route: routeOf(g) | mover}
}

// slotOf returns the slot, among the opponent's rows and exits, of the setup that
// a move leads to.
func (g *graph) slotOf(next *setup, zeroing bool, reached *row) slot {
	source := exitSource{table: g.table, reached: reached, zeroing: zeroing && g.set.dtz}
	var there slot
	if next.pieces != g.pieces {
		source.table = g.subs[next.ending()]
		there = source.table.find(next)
	} else if there = g.index.find(rowKey{next.squares, next.exposed}); there.row() >= g.slice.start {
		return newSlot(g.me.opponent.ids[there.row()-g.slice.start], there.symmetry())
	}
	// A slice has few images of any row, so each is made once and not on every ply.
	if source.at = there; len(g.index.slices) > 1 {
		return g.exitTo(source, identity)
	}
	source.at = newSlot(there.row(), identity)
	return g.exitTo(source, there.symmetry())
}

func (g *graph) exitTo(source exitSource, by symmetry) slot {
	g.mu.Lock()
	defer g.mu.Unlock()
	id, ok := g.exitIDs[source]
	if !ok {
		id = uint32(len(g.me.opponent.rows) + len(g.sources))
		g.exitIDs[source] = id
		g.sources = append(g.sources, source)
	}
	return newSlot(id, by)
}
