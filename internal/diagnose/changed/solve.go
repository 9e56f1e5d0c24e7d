package changed

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// An ExitRule says how a model values the endings after a capture or a promotion.
type ExitRule uint8

const (
	RightExits       ExitRule = iota // they have their true values
	ChangedExits                     // they are solved with the same mistakes
	ChangedForOnePly                 // the mistakes act for a ply, as in a shortcut that tests for stalemate
	GivenExits                       // they have the values that the program gives them
)

func RightValues(e *Ending, n Node) Score { return e.Right(n) }

// SolveAs returns the scores of the table's ending under a model, before any misreport.
func (t *AnswerTable) SolveAs(m *Model, r ExitRule) []Score {
	switch {
	case r == GivenExits:
		return m.solve(t.Ending, t.Beyond)
	case r != RightExits || slices.ContainsFunc(m.Changes, Change.AltersGame):
		return m.solve(t.Ending, m.beyond(r))
	}
	return t.RightScores
}

// beyond returns a lookup for the endings that follow the main one.
func (m *Model) beyond(r ExitRule) Lookup {
	right := m.withLegality(RightValues)
	switch r {
	case ChangedForOnePly:
		return func(e *Ending, n Node) Score {
			if p := e.Position(n); m.legal(&p) {
				return m.Value(&p, right)
			}
			return Illegal
		}
	case ChangedExits:
		solved := make(map[*Ending][]Score)
		var look Lookup
		look = func(e *Ending, n Node) Score {
			scores, known := solved[e]
			if !known {
				if m.alters(e) {
					scores = m.solve(e, look)
				}
				solved[e] = scores
			}
			if scores == nil {
				return right(e, n)
			}
			return scores[n]
		}
		return look
	}
	return right
}

// alters reports whether the model disagrees with the right scores of an ending,
// in a sample of its positions.
func (m *Model) alters(e *Ending) bool {
	const stride = 13 // coprime to 64, so that the sample has every man on every square
	look := m.withLegality(RightValues)
	for n := Node(0); n < e.Size(); n += stride {
		if p, right := e.Position(n), e.Right(n); right != Illegal && (!m.legal(&p) || m.Value(&p, look) != right) {
			return true
		}
	}
	return false
}

// Within returns a lookup that takes one ending's scores from a table.
func Within(e *Ending, scores []Score, beyond Lookup) Lookup {
	return func(in *Ending, n Node) Score {
		if in == e {
			return scores[n]
		}
		return beyond(in, n)
	}
}

// blank returns a table in which every legal position is drawn.
func (m *Model) blank(e *Ending) []Score {
	scores := make([]Score, e.Size())
	for n := range e.Size() {
		scores[n] = Illegal
		if p := e.Position(n); !m.omits(&p) && m.legal(&p) {
			scores[n] = Drawn
		}
	}
	return scores
}

// solve returns the score of every node of an ending.
func (m *Model) solve(e *Ending, beyond Lookup) []Score {
	switch {
	case m.Sweeps != nil && e == e.All.Main:
		return m.Sweeps.solve(m, e, beyond)
	case m.endless != Draw:
		return m.solveEndless(e, beyond)
	}
	return m.solveByDistance(e, beyond)
}

// solveByDistance settles the wins and losses in the order of their distances. It
// needs no un-moves, which a changed game would make hard to get right: it only
// values again whatever might precede a node that has been settled.
func (m *Model) solveByDistance(e *Ending, beyond Lookup) []Score {
	scores := m.blank(e)
	look, origins := Within(e, scores, beyond), m.origins(e)
	pending, stale := make([]Score, len(scores)), make([]bool, len(scores))
	var queue [][]Node // by distance
	var toRevisit []Node

	visit := func(n Node) {
		p := e.Position(n)
		if s := m.Value(&p, look); s != Drawn && s != pending[n] {
			for len(queue) <= s.Plies() {
				queue = append(queue, nil)
			}
			pending[n], queue[s.Plies()] = s, append(queue[s.Plies()], n)
		}
	}
	revisit := func(n Node) {
		if scores[n] == Drawn && !stale[n] {
			stale[n], toRevisit = true, append(toRevisit, n)
		}
	}
	for n := range e.Size() {
		if n%CheckInterval == 0 && e.All.Stopped() {
			return scores
		}
		if scores[n] == Drawn {
			visit(n)
		}
	}
	for plies := 0; plies < len(queue) && !e.All.Stopped(); plies++ {
		for _, n := range queue[plies] {
			if scores[n] != Drawn {
				continue
			}
			scores[n] = pending[n]
			p := e.Position(n)
			for man, id := range e.Men {
				if id.color() == p.Turn {
					continue
				}
				for from := range origins[man][p.at[man]].All() {
					earlier := p.plain.with(man, from) ^ e.TurnBit
					revisit(earlier)
					if len(e.enPassants) > 0 {
						for _, passed := range e.enPassantOf[earlier] {
							revisit(passed)
						}
					}
				}
			}
		}
		queue[plies] = nil
		for _, n := range toRevisit {
			stale[n] = false
			visit(n)
		}
		toRevisit = toRevisit[:0]
	}
	return scores
}

// CheckInterval is how many nodes pass between looks at the context.
const CheckInterval = 1 << 16

// origins returns the squares from which each man might reach each square.
func (m *Model) origins(e *Ending) (origins [MaxMen][64]game.SquareSet) {
	for man, id := range e.Men {
		for _, allowed := range append([]allowance{{fault: NoFault}}, m.extraMoves...) {
			for _, routes := range m.Pieces[id].routes[allowed.fault] {
				for _, r := range routes {
					origins[man][r.To] |= 1 << r.From
				}
			}
		}
	}
	return origins
}

// solveEndless gives one side every position in which the other cannot force the
// game to end in a draw or better. It knows no distances.
func (m *Model) solveEndless(e *Ending, beyond Lookup) []Score {
	scores := m.blank(e)
	for n := range e.Size() {
		if scores[n] == Drawn {
			scores[n] = m.endless.Score(e.Position(n).Turn)
		}
	}
	look := Within(e, scores, beyond)
	for changed := true; changed && !e.All.Stopped(); {
		changed = false
		for n := range e.Size() {
			if p := e.Position(n); scores[n] != Illegal {
				s := m.Value(&p, look).In(0)
				changed, scores[n] = changed || s != scores[n], s
			}
		}
	}
	return scores
}
