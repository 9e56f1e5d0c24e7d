package changed

import (
	"fmt"
	"iter"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
)

// Sweeps is the mistake of going through the table a fixed number of times,
// updating it in place, instead of until nothing changes.
type Sweeps struct {
	loops  []int // the nested loops, outermost first: over a man's squares, or the side to move
	flip   Node  // the bits whose loops run backward
	byPawn bool  // each square of the pawn is swept apart, the furthest advanced first
	count  int
}

func (w *Sweeps) Cost() float64           { return 8 }
func (w *Sweeps) apply(m *Model, _ Class) { m.Sweeps = w }

func (w *Sweeps) Habit(Class) string {
	over := "its table"
	if w.byPawn {
		over = "each square of the pawn"
	}
	return fmt.Sprintf("stops after %s over %s, before the values have settled", harness.Count(w.count, "sweep"), over)
}

// rank returns a node's place in a sweep.
func (w *Sweeps) rank(n Node) (place Node) {
	for _, loop := range w.loops {
		place = place<<6 | (n^w.flip)>>(6*loop)&63
	}
	return place
}

// parts yields the nodes of each part of the table that is swept apart, in order.
func (w *Sweeps) parts(e *Ending) iter.Seq[[]Node] {
	return func(yield func([]Node) bool) {
		nodes := []Node{0}
		for _, loop := range w.loops {
			var inner []Node
			for _, outer := range nodes {
				for i := range min(64, 2*e.TurnBit>>(6*loop)) {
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
			if e.Men[e.Pawn()].color() == game.White {
				s ^= 56
			}
			for i, n := range nodes {
				nodes[i] = n.with(e.Pawn(), s)
			}
			if !yield(nodes) {
				return
			}
		}
	}
}

func sweep(m *Model, e *Ending, nodes []Node, scores []Score, look Lookup) (changed bool) {
	for _, n := range nodes {
		if p := e.Position(n); scores[n] != Illegal {
			s := m.Value(&p, look)
			changed, scores[n] = changed || s != scores[n], s
		}
	}
	return changed
}

func (w *Sweeps) solve(m *Model, e *Ending, beyond Lookup) []Score {
	scores := m.blank(e)
	look := Within(e, scores, beyond)
	for nodes := range w.parts(e) {
		for i := 0; i < w.count && sweep(m, e, nodes, scores, look); i++ {
		}
	}
	return scores
}

// SweepOrders returns every order of the loops, with no count yet.
func SweepOrders(e *Ending) (orders []*Sweeps) {
	var extend func(loops []int, byPawn bool)
	extend = func(loops []int, byPawn bool) {
		if len(loops)+OneIf(byPawn) > len(e.Men) {
			for _, flip := range []Node{0, e.TurnBit, e.TurnBit - 1, 2*e.TurnBit - 1} {
				orders = append(orders, &Sweeps{loops: loops, flip: flip, byPawn: byPawn})
			}
		}
		for loop := range len(e.Men) + 1 {
			if !slices.Contains(loops, loop) && !(byPawn && loop == e.Pawn()) {
				extend(append(slices.Clip(loops), loop), byPawn)
			}
		}
	}
	if e.Pawn() != Nobody {
		extend(nil, true)
	}
	extend(nil, false)
	return orders
}

// SweptTooSoon reports whether an unfit answer can owe its answer to the last sweep's having
// reached it before the positions that contradict it.
func (w *Sweeps) SweptTooSoon(s *Example) bool {
	later := func(o Option) bool {
		in, n := s.P.Play(o.Move)
		return in == s.Ending && !(w.byPawn && int(o.man) == in.Pawn()) && w.rank(n) > w.rank(s.Node)
	}
	if better := s.above(s.Given); better != nil {
		return !slices.ContainsFunc(better, func(o Option) bool { return !later(o) })
	}
	return slices.ContainsFunc(s.Options, later)
}

// FitCount sweeps each part until it has the program's answers, and stops at the
// first that has them before it has settled.
func (w *Sweeps) FitCount(v *View, isUnfit []bool) bool {
	scores := v.Model.blank(v.Ending)
	look := Within(v.Ending, scores, v.Beyond)
	differs := func(n Node) bool { return v.Includes(n) && v.Fit(n, scores[n]) == Misfits }
	overshot := func(n Node) bool { return differs(n) && v.Given[n] == Drawn }
	for nodes := range w.parts(v.Ending) {
		for w.count = 0; slices.ContainsFunc(nodes, differs); w.count++ {
			if slices.ContainsFunc(nodes, overshot) || !sweep(v.Model, v.Ending, nodes, scores, look) {
				return false
			}
		}
		if slices.ContainsFunc(nodes, func(n Node) bool { return isUnfit[n] }) {
			return w.count > 0
		}
	}
	return false
}
