package diagnose

import (
	"fmt"
	"iter"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
)

// sweeps is the mistake of going through the table a fixed number of times,
// updating it in place, instead of until nothing changes.
type sweeps struct {
	loops  []int // the nested loops, outermost first: over a man's squares, or the side to move
	flip   node  // the bits whose loops run backward
	byPawn bool  // each square of the pawn is swept apart, the furthest advanced first
	count  int
}

func (w *sweeps) cost() float64           { return 8 }
func (w *sweeps) apply(m *model, _ class) { m.sweeps = w }

func (w *sweeps) habit(class) string {
	over := "its table"
	if w.byPawn {
		over = "each square of the pawn"
	}
	return fmt.Sprintf("stops after %s over %s, before the values have settled", harness.Count(w.count, "sweep"), over)
}

// rank returns a node's place in a sweep.
func (w *sweeps) rank(n node) (place node) {
	for _, loop := range w.loops {
		place = place<<6 | (n^w.flip)>>(6*loop)&63
	}
	return place
}

// parts yields the nodes of each part of the table that is swept apart, in order.
func (w *sweeps) parts(e *ending) iter.Seq[[]node] {
	return func(yield func([]node) bool) {
		nodes := []node{0}
		for _, loop := range w.loops {
			var inner []node
			for _, outer := range nodes {
				for i := range min(64, 2*e.turnBit>>(6*loop)) {
					inner = append(inner, outer|i<<(6*loop))
				}
			}
			nodes = inner
		}
		for i := range nodes {
			nodes[i] ^= w.flip
		}
		if !w.byPawn {
			yield(nodes)
			return
		}
		for s := range game.Square(64) {
			if e.men[e.pawn()].color() == game.White {
				s ^= 56
			}
			for i, n := range nodes {
				nodes[i] = n.with(e.pawn(), s)
			}
			if !yield(nodes) {
				return
			}
		}
	}
}

func sweep(m *model, e *ending, nodes []node, scores []score, look lookup) (changed bool) {
	for _, n := range nodes {
		if p := e.position(n); scores[n] != illegal {
			s := m.value(&p, look)
			changed, scores[n] = changed || s != scores[n], s
		}
	}
	return changed
}

func (w *sweeps) solve(m *model, e *ending, beyond lookup) []score {
	scores := m.blank(e)
	look := within(e, scores, beyond)
	for nodes := range w.parts(e) {
		for i := 0; i < w.count && sweep(m, e, nodes, scores, look); i++ {
		}
	}
	return scores
}

// fitSweeps looks for an order and a number of sweeps that give the answers.
func fitSweeps(v *localCheck) (change, bool) {
	if len(v.men) != 3 || v.total == 0 || v.model.sweeps != nil {
		return change{}, false
	}
	const mostTried = 3
	tried := 0
	for _, w := range sweepOrders(v.ending) {
		if slices.ContainsFunc(v.unfitSample, func(s *example) bool { return !w.sweptTooSoon(s) }) {
			continue
		}
		if w.fitCount(v) {
			return change{effect: w}, true
		}
		if tried++; tried == mostTried {
			break
		}
	}
	return change{}, false
}

func sweepOrders(e *ending) (orders []*sweeps) {
	var extend func(loops []int, byPawn bool)
	extend = func(loops []int, byPawn bool) {
		if len(loops)+number(byPawn) > len(e.men) {
			for _, flip := range []node{0, e.turnBit, e.turnBit - 1, 2*e.turnBit - 1} {
				orders = append(orders, &sweeps{loops: loops, flip: flip, byPawn: byPawn})
			}
		}
		for loop := range len(e.men) + 1 {
			if !slices.Contains(loops, loop) && !(byPawn && loop == e.pawn()) {
				extend(append(slices.Clip(loops), loop), byPawn)
			}
		}
	}
	if e.pawn() != nobody {
		extend(nil, true)
	}
	extend(nil, false)
	return orders
}

// sweptTooSoon reports whether an unfit answer can owe its answer to the last sweep's having
// reached it before the positions that contradict it.
func (w *sweeps) sweptTooSoon(s *example) bool {
	later := func(o option) bool {
		in, n := s.p.play(o.move)
		return in == s.ending && !(w.byPawn && int(o.man) == in.pawn()) && w.rank(n) > w.rank(s.node)
	}
	if better := s.above(s.given); better != nil {
		return !slices.ContainsFunc(better, func(o option) bool { return !later(o) })
	}
	return slices.ContainsFunc(s.options, later)
}

// fitCount sweeps each part until it has the program's answers, and stops at the
// first that has them before it has settled.
func (w *sweeps) fitCount(v *localCheck) bool {
	scores := v.model.blank(v.ending)
	look := within(v.ending, scores, v.beyond)
	differs := func(n node) bool { return v.includes(n) && v.fit(n, scores[n]) == misfits }
	overshot := func(n node) bool { return differs(n) && v.given[n] == drawn }
	for nodes := range w.parts(v.ending) {
		for w.count = 0; slices.ContainsFunc(nodes, differs); w.count++ {
			if slices.ContainsFunc(nodes, overshot) || !sweep(v.model, v.ending, nodes, scores, look) {
				return false
			}
		}
		if slices.ContainsFunc(nodes, func(n node) bool { return v.isUnfit[n] }) {
			return w.count > 0
		}
	}
	return false
}
