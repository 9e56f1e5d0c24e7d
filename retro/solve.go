package retro

import (
	"context"
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A solver builds the table of one ending from those of its sub-endings.
type solver struct {
	army     *army
	table    *Table
	crew     crew
	maxPlies int
	progress func(plies int)
	sides    [2]side
}

// A side is what is known so far of the positions with one colour to move.
type side struct {
	*tableSide
	turn     game.Color
	opponent *side
	links    [][]link

	// By the ending's own rows.
	open      []row   // the positions that have a move and no value yet
	openCount []int16 // how many
	labels    []label // what they carry in the record, until the build ends

	// By own rows, and then by exits: the rows that the opponent's captures and
	// promotions lead to, whose values are released at their own ply.
	exits       []*record
	unwon, lost []row
	// By verdict, the ply at which a row's latest news is to be un-moved.
	due [2][]uint16

	hasNews [2]bool // by verdict, at the latest ply
}

func (a *army) newSolver(m game.Material, threads int) *solver {
	return &solver{
		army: a, table: a.newTable(m),
		crew: make(crew, threads), maxPlies: maxPlies, progress: func(int) {},
	}
}

func (s *solver) solve(ctx context.Context, subs map[game.Material]*Table) error {
	if err := s.connect(ctx, subs); err != nil {
		return err
	}
	// A quiet ply is not the end while a sub-ending has longer distances to come.
	horizon := 0
	for _, sub := range subs {
		horizon = max(horizon, sub.sides[game.White].horizon(), sub.sides[game.Black].horizon())
	}
	err := s.start(ctx)
	for ply := 1; err == nil && (ply <= horizon || s.hasNews()); ply++ {
		s.progress(ply)
		err = s.advance(ctx, ply)
	}
	if err != nil {
		return err
	}
	return s.eachRow(ctx, (*side).finish)
}

// connect links the rows and allocates their state.
func (s *solver) connect(ctx context.Context, subs map[game.Material]*Table) error {
	own := len(s.table.index.rows)
	for _, turn := range colors {
		g, err := s.army.newGraph(ctx, s.crew, s.table.index, turn, subs)
		if err != nil {
			return err
		}
		me, opponent := &s.sides[turn], &s.sides[turn.Other()]
		me.tableSide, me.turn, me.opponent, me.links = &s.table.sides[turn], turn, opponent, g.links
		me.records, me.open = make([]record, own), newRows(own)
		me.openCount, me.labels = make([]int16, own), make([]label, own)

		all := own + len(g.exits)
		opponent.exits, opponent.unwon, opponent.lost = g.exits, newRows(all), newRows(all)
		opponent.due = [2][]uint16{make([]uint16, all), make([]uint16, all)}
	}
	return nil
}

// start finds the legal positions, and those in which the game is over.
func (s *solver) start(ctx context.Context) error {
	x := s.table.index
	for i := range s.sides {
		me := &s.sides[i]
		err := s.crew.each(ctx, len(me.unwon), func(_ *worker, start, end int) {
			for id := start; id < end; id++ {
				me.setLegal(x, id)
			}
		})
		if err != nil {
			return err
		}
	}
	// Both sides must know who has a move before a win by stalemate takes any
	// position out of unwon.
	if err := s.eachRow(ctx, (*side).setOpen); err != nil {
		return err
	}
	for i := range s.sides {
		me := &s.sides[i]
		for id := range x.rows {
			me.legal += x.weight(id) * int64(me.unwon[id].count())
		}
		if err := s.step(ctx, me, 0, func(w *worker, id int) { s.findEnds(w, me, id) }); err != nil {
			return err
		}
	}
	return s.releaseExits(ctx, 0)
}

func (me *side) setLegal(x *index, id int) {
	if id >= len(x.rows) {
		me.exits[id-len(x.rows)].legal(&me.unwon[id])
		return
	}
	s := x.setup(x.rows[id])
	s.legal(&me.unwon[id], me.turn)
}

func (me *side) setOpen(w *worker, id int) {
	me.open[id] = *w.unmove(me.turn, me.links[id], me.opponent.unwon)
	me.open[id].keep(&me.unwon[id])
	me.openCount[id] = int16(me.open[id].count())
}

// findEnds decides the mates and stalemates of a row.
func (s *solver) findEnds(w *worker, me *side, id int) {
	stuck := me.unwon[id]
	if !stuck.drop(&me.open[id]) {
		return
	}
	end := func(v verdict, positions *row) {
		me.records[id].relabel(positions, labelOf(v, 0), &w.pool)
		s.announce(w, me, id, v, 0, positions, positions.count())
	}
	setup := s.table.index.setup(s.table.index.rows[id])
	mated := &w.scratch
	setup.checks(mated, me.turn.Other())
	if mated.keep(&stuck) {
		end(lost, mated)
	}
	if stuck.drop(mated) {
		switch s.table.rules.Stalemate() {
		case game.Loss:
			end(lost, &stuck)
		case game.Win:
			end(won, &stuck)
		}
	}
}

func (s *solver) hasNews() bool {
	return s.sides[game.White].hasNews != [2]bool{} || s.sides[game.Black].hasNews != [2]bool{}
}

// advance decides the positions that are exactly ply from the end.
func (s *solver) advance(ctx context.Context, ply int) error {
	var news [2][2]bool
	var lostBefore [2][]row
	for turn := range s.sides {
		news[turn], s.sides[turn].hasNews = s.sides[turn].hasNews, [2]bool{}
	}
	for _, turn := range colors {
		// Wins and losses fall on the same ply only if stalemate wins. This ply's
		// losses must then be kept from its wins.
		if lostBefore[turn] = s.sides[turn].lost; news[turn][lost] && news[turn.Other()][won] {
			lostBefore[turn] = slices.Clone(lostBefore[turn])
		}
	}
	for _, v := range verdicts {
		for _, turn := range colors {
			if !news[turn.Other()][v.opposite()] {
				continue
			}
			me := &s.sides[turn]
			find := func(w *worker, id int) { s.findLosses(w, me, id, ply) }
			if v == won {
				find = func(w *worker, id int) { s.findWins(w, me, id, ply, lostBefore[turn.Other()]) }
			}
			if err := s.step(ctx, me, ply, find); err != nil {
				return err
			}
		}
	}
	return s.releaseExits(ctx, ply)
}

// findWins decides the open positions of a row that have a move into a loss.
func (s *solver) findWins(w *worker, me *side, id, ply int, losses []row) {
	if me.openCount[id] == 0 {
		return
	}
	links, due := me.links[id], me.opponent.due[lost]
	fresh, n := slices.Grow(w.links[:0], len(links))[:len(links)], 0
	for _, l := range links {
		fresh[n] = l
		if int(due[l.row]) >= ply {
			n++
		}
	}
	if w.links = fresh; n == 0 {
		return
	}
	if wins := w.unmove(me.turn, fresh[:n], losses); wins.keep(&me.open[id]) {
		s.decide(w, me, id, won, ply, wins)
	}
}

// findLosses decides the open positions of a row that have no escape left.
func (s *solver) findLosses(w *worker, me *side, id, ply int) {
	due := me.opponent.due[won]
	if me.openCount[id] == 0 || !slices.ContainsFunc(me.links[id], func(l link) bool { return int(due[l.row]) >= ply }) {
		return
	}
	if losses := w.unmove(me.turn, me.links[id], me.opponent.unwon); losses.complementIn(&me.open[id]) {
		s.decide(w, me, id, lost, ply, losses)
	}
}

// decide gives open positions their value. Every open position of the row takes
// the new label, and those that stay open will take another: that writes one
// plane for most plies, where labelling only the news would write several.
func (s *solver) decide(w *worker, me *side, id int, v verdict, ply int, positions *row) {
	if ply <= s.maxPlies {
		l := labelOf(v, ply)
		me.records[id].relabel(&me.open[id], me.labels[id]^l, &w.pool)
		me.labels[id] = l
	}
	n := positions.count()
	me.open[id].toggle(positions)
	me.openCount[id] -= int16(n)
	s.announce(w, me, id, v, ply, positions, n)
}

// announce counts n newly labelled positions, and shows them to the opponent.
func (s *solver) announce(w *worker, me *side, id int, v verdict, ply int, positions *row, n int) {
	me.records[id].seen[v] |= seenBit(ply)
	w.found[v].positions += s.table.index.weight(id) * int64(n)
	me.publish(w, id, v, ply, positions)
}

func (me *side) publish(w *worker, id int, v verdict, ply int, positions *row) {
	if v == won {
		me.unwon[id].toggle(positions)
	} else {
		me.lost[id].toggle(positions)
	}
	me.due[v][id] = uint16(ply + 1)
	w.found[v].rows++
}

// step runs find on each own row of a side, and books what it decides.
func (s *solver) step(ctx context.Context, me *side, ply int, find func(w *worker, id int)) error {
	err := s.crew.each(ctx, len(me.open), func(w *worker, start, end int) {
		for id := start; id < end; id++ {
			find(w, id)
		}
	})
	for _, v := range verdicts {
		found := s.crew.collect(v)
		if found.rows == 0 {
			continue
		}
		if ply > s.maxPlies {
			return fmt.Errorf("%v has a mate longer than the %d plies that a table can hold", s.table.index.material, s.maxPlies)
		}
		me.hasNews[v] = true
		me.counts[v] = append(me.counts[v], make([]int64, ply-len(me.counts[v]))...)
		me.counts[v] = append(me.counts[v], found.positions)
	}
	return err
}

// releaseExits publishes the sub-endings' positions that are ply from the end.
func (s *solver) releaseExits(ctx context.Context, ply int) error {
	for i := range s.sides {
		me := &s.sides[i]
		err := s.crew.each(ctx, len(me.exits), func(w *worker, start, end int) {
			for _, v := range verdicts {
				if s.table.rules.Stalemate() != game.Win && labelOf(v, ply)&1 != 0 {
					continue
				}
				for exit := start; exit < end; exit++ {
					if me.exits[exit].match(&w.scratch, v, ply) {
						me.publish(w, len(me.open)+exit, v, ply, &w.scratch)
					}
				}
			}
		})
		if err != nil {
			return err
		}
		for _, v := range verdicts {
			me.hasNews[v] = s.crew.collect(v).rows > 0 || me.hasNews[v]
		}
	}
	return nil
}

// finish completes a row's record. What is still open is drawn.
func (me *side) finish(w *worker, id int) {
	if me.openCount[id] > 0 {
		me.records[id].relabel(&me.open[id], me.labels[id], &w.pool)
	}
	me.records[id].unwon = w.pool.clone(&me.unwon[id])
}

// eachRow calls do on each own row of both sides.
func (s *solver) eachRow(ctx context.Context, do func(me *side, w *worker, id int)) error {
	return s.crew.each(ctx, len(s.table.index.rows), func(w *worker, start, end int) {
		for turn := range s.sides {
			for id := start; id < end; id++ {
				do(&s.sides[turn], w, id)
			}
		}
	})
}
