package diagnose

import (
	"math/bits"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A model is the game as a solver with some mistakes sees it.
type model struct {
	rules   *game.Rules
	pieces  [2 * kindCount]*piece
	changes []change

	// What the changes come to.
	ignoredMoves, ignoredAttacks []class
	extraMoves, extraAttacks     []allowance
	legalMoves, illegalMoves     []ruling
	positions                    []ruling
	otherAttacks                 bool    // other positions may be legal than really are
	worstMove                    [2]bool // by colour
	endless                      outcome // of play that never ends
	countsToExit                 bool
	mirrors                      bool // only positions with the pawn on files a to d are solved
	sweeps                       *sweeps
}

// An allowance admits some of the moves or attacks that have a fault.
type allowance struct {
	fault fault
	class class
}

// A ruling gives some moves or positions an outcome without looking further.
type ruling struct {
	outcome outcome
	class   class
}

// with returns the model with more changes.
func (m *model) with(changes ...change) *model {
	changed := &model{rules: m.rules, pieces: m.pieces, changes: slices.Concat(m.changes, changes)}
	for _, c := range changed.changes {
		c.effect.apply(changed, c.class)
	}
	return changed
}

// mistakes returns the changes that are named as mistakes.
func (m *model) mistakes() []change {
	return slices.DeleteFunc(slices.Clone(m.changes), func(c change) bool { return c.effect == effect(mirroring) || c.habit() == "" })
}

// properMoves appends the moves that the rules give p, those that leave the king in
// check included.
func (m *model) properMoves(moves []move, p *position) []move {
	for man, id := range p.in.men {
		if id.color() == p.turn {
			moves = m.movesOf(moves, p, man, noFault)
		}
	}
	if p.enPassant != nil {
		moves = append(moves, p.enPassant.captures...)
	}
	return moves
}

// moves is properMoves with the model's changes.
func (m *model) moves(moves []move, p *position) []move {
	moves = m.properMoves(moves, p)
	for _, extra := range m.extraMoves {
		first := len(moves)
		for man, id := range p.in.men {
			if id.color() == p.turn {
				moves = m.movesOf(moves, p, man, extra.fault)
			}
		}
		kept := moves[:first]
		for _, mv := range moves[first:] {
			if extra.class.holds(event{p: p, move: mv}) {
				kept = append(kept, mv)
			}
		}
		moves = kept
	}
	for _, ignored := range m.ignoredMoves {
		kept := moves[:0]
		for _, mv := range moves {
			if !ignored.holds(event{p: p, move: mv}) {
				kept = append(kept, mv)
			}
		}
		moves = kept
	}
	return moves
}

// movesOf appends the moves of one man that have just the given fault.
func (m *model) movesOf(moves []move, p *position, man int, f fault) []move {
	piece := m.pieces[p.in.men[man]]
	routes, others := piece.routes[f][p.at[man]], p.occupied&^(1<<p.at[man])
	for i := range routes {
		r := &routes[i]
		if !r.open(f, others) {
			continue
		}
		mv := move{route: r, man: int8(man), victim: nobody}
		if others.Has(r.to) {
			victim := p.manAt(r.to)
			if id := p.in.men[victim]; !r.captures || id.color() == p.turn || id.kind() == game.King {
				continue
			}
			mv.victim = int8(victim)
		} else if !r.moves {
			continue
		}
		if piece.PromotionZone.Has(r.to) || f == earlyPromotion {
			for _, mv.promotion = range piece.Promotions {
				moves = append(moves, mv)
			}
		} else if piece.Squares.Has(r.to) {
			moves = append(moves, mv)
		}
	}
	return moves
}

// attack returns a route from a man to the enemy king that has just the given fault,
// or nil.
func (m *model) attack(p *position, man int, f fault) *route {
	id := p.in.men[man]
	piece, from, king := m.pieces[id], p.at[man], p.king(id.color().Other())
	if piece.attacks[f][from].Has(king) {
		routes := piece.routes[f][from]
		for i := range routes {
			if r := &routes[i]; r.to == king && r.captures && r.open(f, p.occupied) {
				return r
			}
		}
	}
	return nil
}

// check returns the route by which a man gives check, or nil.
func (m *model) check(p *position, man int) *route {
	if r := m.attack(p, man, noFault); r != nil {
		seen := true
		for _, ignored := range m.ignoredAttacks {
			seen = seen && !ignored.holds(attackBy(p, man, r))
		}
		if seen {
			return r
		}
	}
	for _, extra := range m.extraAttacks {
		if r := m.attack(p, man, extra.fault); r != nil && extra.class.holds(attackBy(p, man, r)) {
			return r
		}
	}
	return nil
}

func (m *model) inCheck(p *position, side game.Color) bool {
	for man, id := range p.in.men {
		if id.color() != side && m.check(p, man) != nil {
			return true
		}
	}
	return false
}

// omits reports whether the model takes p's score from its mirror image.
func (m *model) omits(p *position) bool { return m.mirrors && p.in == p.in.all.main && p.pawnOnRight() }

func (m *model) legal(p *position) bool {
	for i, id := range p.in.men {
		if !m.pieces[id].Squares.Has(p.at[i]) {
			return false
		}
	}
	return bits.OnesCount64(uint64(p.occupied)) == len(p.in.men) && !m.inCheck(p, p.turn.Other())
}

// over returns the score of a position in which the game has ended before any move
// is sought, and otherwise unset.
func (m *model) over(p *position) score {
	for _, r := range m.positions {
		if r.class.holds(event{p: p}) {
			return r.outcome.score(p.turn)
		}
	}
	switch baring, own, other := m.rules.Baring(), p.in.count[p.turn], p.in.count[p.turn.Other()]; {
	case baring == game.NoBaring:
	case other == 1 && own > 1:
		return won
	case own == 1 && (other > 2 || other == 2 && baring == game.BareKingLoses):
		return lost
	}
	for i, id := range p.in.men {
		if id.color() != p.turn && m.pieces[id].Goal.Has(p.at[i]) {
			return lost
		}
	}
	return unset
}

// withoutMoves returns the score that p has if there is no legal move.
func (m *model) withoutMoves(p *position) score {
	if m.inCheck(p, p.turn) && (p.in.overlooksMate == nil || !p.in.overlooksMate(p.plain)) {
		return lost
	}
	return scoreOf(game.Value{Result: m.rules.Stalemate()})
}

// A lookup gives the score of any node, or illegal.
type lookup func(*ending, node) score

// worth returns what a move is worth to the side that makes it, or illegal.
func (m *model) worth(p *position, mv move, look lookup) score {
	in, n := p.play(mv)
	next, rulings := look(in, n), m.legalMoves
	if next == illegal {
		rulings = m.illegalMoves
	}
	for _, r := range rulings {
		if r.class.holds(event{p: p, move: mv}) {
			return r.outcome.score(p.turn).in(1)
		}
	}
	if m.countsToExit && in != p.in {
		next = next.in(0)
	}
	return next.before()
}

// value returns the score that follows for p from the scores one ply later.
func (m *model) value(p *position, look lookup) score {
	p.in.all.effort++
	if s := m.over(p); s != unset {
		return s
	}
	var buffer [32]move
	best, worst := illegal, won
	for _, mv := range m.moves(buffer[:0], p) {
		if s := m.worth(p, mv, look); s != illegal {
			best, worst = max(best, s), min(worst, s)
		}
	}
	switch {
	case best == illegal:
		return m.withoutMoves(p)
	case m.worstMove[p.turn]:
		return worst
	}
	return best
}

// withLegality makes a lookup follow the model's idea of what is legal. A position that
// is legal only there gets the score that its moves to known ones suggest.
func (m *model) withLegality(look lookup) lookup {
	if !m.otherAttacks {
		return look
	}
	return func(e *ending, n node) score {
		p := e.position(n)
		if !m.legal(&p) {
			return illegal
		}
		if s := look(e, n); s != illegal {
			return s
		}
		return m.value(&p, look)
	}
}
