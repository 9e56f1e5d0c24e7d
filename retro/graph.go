package retro

import (
	"context"
	"sync"

	"github.com/crosscheck/crosscheck/game"
)

// A graph is one side's moves in an ending, as links between rows. A capture or
// a promotion leads to a row of a sub-ending, which is numbered after the
// ending's own rows.
type graph struct {
	army  *army
	index *index
	turn  game.Color
	subs  map[game.Material]*Table

	links [][]link // by the row that they leave

	mu      sync.Mutex
	exits   []*record // the sub-endings' rows, with the other side to move
	exitIDs map[*record]uint32
}

func (a *army) newGraph(ctx context.Context, c crew, x *index, turn game.Color, subs map[game.Material]*Table) (*graph, error) {
	g := &graph{
		army: a, index: x, turn: turn, subs: subs,
		links: make([][]link, len(x.rows)), exitIDs: map[*record]uint32{},
	}
	return g, c.each(ctx, len(x.rows), g.linkRows)
}

// linkRows gives a batch of rows their links, in one allocation.
func (g *graph) linkRows(w *worker, start, end int) {
	var ends [batchRows]int
	w.links = w.links[:0]
	for id := start; id < end; id++ {
		w.links = g.appendLinks(w.links, w, g.index.rows[id])
		ends[id-start] = len(w.links)
	}
	sorted := make([]link, 0, len(w.links))
	for id := start; id < end; id++ {
		first := len(sorted)
		sorted = appendByRoute(sorted, w.links[first:ends[id-start]])
		g.links[id] = sorted[first:]
	}
}

func (g *graph) appendLinks(links []link, w *worker, key rowKey) []link {
	s := g.index.setup(key)
	links = append(links, linkTo(g.index.find(rowKey{squares: key.squares}), everySquare, byKing))
	for victim, p := range g.index.pieces {
		if p.color != g.turn {
			links = append(links, linkTo(g.exitTo(s.afterCapture(uint8(victim))), 1<<s.squares[victim], byKing))
		}
	}
	w.plays = s.appendPlays(w.plays[:0], g.turn)
	for _, move := range w.plays {
		var target slot
		if next := g.army.after(s, move); move.victim == noVictim && move.promotion == 0 {
			target = g.index.find(rowKey{next.squares, next.exposed})
		} else {
			target = g.exitTo(next)
		}
		links = append(links, linkTo(target, ^move.path, 0))
	}
	return links
}

func linkTo(target slot, squares uint64, mover route) link {
	g := target.symmetry()
	return link{squares: g.squares(squares), row: target.row(), route: routeOf(g) | mover}
}

// exitTo returns the slot, in the graph's numbering, of a setup in a sub-ending.
func (g *graph) exitTo(s setup) slot {
	sub := g.subs[materialOf(s.pieces[:s.len])]
	there := sub.index.find(sub.index.keyOf(s))
	r := &sub.sides[g.turn.Other()].records[there.row()]

	g.mu.Lock()
	defer g.mu.Unlock()
	id, ok := g.exitIDs[r]
	if !ok {
		id = uint32(len(g.links) + len(g.exits))
		g.exitIDs[r] = id
		g.exits = append(g.exits, r)
	}
	return newSlot(int(id), there.symmetry())
}
