package diagnose

import "github.com/crosscheck/crosscheck/game"

// An exitRule says how a model values the endings after a capture or a promotion.
type exitRule uint8

const (
	rightExits       exitRule = iota // they have their true values
	changedExits                     // they are solved with the same mistakes
	changedForOnePly                 // the mistakes act for a ply, as in a shortcut that tests for stalemate
	givenExits                       // they have the values that the program gives them
)

func rightValues(e *ending, n node) score { return e.right(n) }

// beyond returns a lookup for the endings that follow the main one.
func (m *model) beyond(r exitRule) lookup {
	right := m.withLegality(rightValues)
	switch r {
	case changedForOnePly:
		return func(e *ending, n node) score {
			if p := e.position(n); m.legal(&p) {
				return m.value(&p, right)
			}
			return illegal
		}
	case changedExits:
		solved := make(map[*ending][]score)
		var look lookup
		look = func(e *ending, n node) score {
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
func (m *model) alters(e *ending) bool {
	const stride = 13
	look := m.withLegality(rightValues)
	for n := node(0); n < e.size(); n += stride {
		if p, right := e.position(n), e.right(n); right != illegal && (!m.legal(&p) || m.value(&p, look) != right) {
			return true
		}
	}
	return false
}

// within returns a lookup that takes one ending's scores from a table.
func within(e *ending, scores []score, beyond lookup) lookup {
	return func(in *ending, n node) score {
		if in == e {
			return scores[n]
		}
		return beyond(in, n)
	}
}

// blank returns a table in which every legal position is drawn.
func (m *model) blank(e *ending) []score {
	scores := make([]score, e.size())
	for n := range e.size() {
		scores[n] = illegal
		if p := e.position(n); !m.omits(&p) && m.legal(&p) {
			scores[n] = drawn
		}
	}
	return scores
}

// solve returns the score of every node of an ending.
func (m *model) solve(e *ending, beyond lookup) []score {
	switch {
	case m.sweeps != nil && e == e.all.main:
		return m.sweeps.solve(m, e, beyond)
	case m.endless != draw:
		return m.solveEndless(e, beyond)
	}
	return m.solveByDistance(e, beyond)
}

// solveByDistance settles the wins and losses in the order of their distances. It
// needs no un-moves, which a changed game would make hard to get right: it only
// values again whatever might precede a node that has been settled.
func (m *model) solveByDistance(e *ending, beyond lookup) []score {
	scores := m.blank(e)
	look, origins := within(e, scores, beyond), m.origins(e)
	pending, stale := make([]score, len(scores)), make([]bool, len(scores))
	var queue [][]node // by distance
	var toRevisit []node

	visit := func(n node) {
		p := e.position(n)
		if s := m.value(&p, look); s != drawn && s != pending[n] {
			for len(queue) <= s.plies() {
				queue = append(queue, nil)
			}
			pending[n], queue[s.plies()] = s, append(queue[s.plies()], n)
		}
	}
	revisit := func(n node) {
		if scores[n] == drawn && !stale[n] {
			stale[n], toRevisit = true, append(toRevisit, n)
		}
	}
	for n := range e.size() {
		if n%checkInterval == 0 && e.all.stopped() {
			return scores
		}
		if scores[n] == drawn {
			visit(n)
		}
	}
	for plies := 0; plies < len(queue) && !e.all.stopped(); plies++ {
		for _, n := range queue[plies] {
			if scores[n] != drawn {
				continue
			}
			scores[n] = pending[n]
			p := e.position(n)
			for man, id := range e.men {
				if id.color() == p.turn {
					continue
				}
				for from := range origins[man][p.at[man]].All() {
					earlier := p.plain.with(man, from) ^ e.turnBit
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

// checkInterval is how many nodes pass between looks at the context.
const checkInterval = 1 << 16

// origins returns the squares from which each man might reach each square.
func (m *model) origins(e *ending) (origins [MaxMen][64]game.SquareSet) {
	for man, id := range e.men {
		for _, allowed := range append([]allowance{{fault: noFault}}, m.extraMoves...) {
			for _, routes := range m.pieces[id].routes[allowed.fault] {
				for _, r := range routes {
					origins[man][r.to] |= 1 << r.from
				}
			}
		}
	}
	return origins
}

// solveEndless gives one side every position in which the other cannot force the
// game to end in a draw or better. It knows no distances.
func (m *model) solveEndless(e *ending, beyond lookup) []score {
	scores := m.blank(e)
	for n := range e.size() {
		if scores[n] == drawn {
			scores[n] = m.endless.score(e.position(n).turn)
		}
	}
	look := within(e, scores, beyond)
	for changed := true; changed && !e.all.stopped(); {
		changed = false
		for n := range e.size() {
			if p := e.position(n); scores[n] != illegal {
				s := m.value(&p, look).in(0)
				changed, scores[n] = changed || s != scores[n], s
			}
		}
	}
	return scores
}
