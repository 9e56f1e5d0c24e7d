// Package changed plays an ending as a program with some mistakes would.
//
// A mistake is a [Change]: an [Effect] on a [Class] of moves, attacks or positions. A
// [Model] is the game with some changes, and an [Example] shows where one would matter.
// That is beyond what [game.Rules] can say, so the package has moves and a solver of
// its own. They never decide whether an answer is right.
package changed

import (
	"math/bits"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A Model is the game as a solver with some mistakes sees it.
type Model struct {
	rules   *game.Rules
	Pieces  [2 * kindCount]*Piece
	Changes []Change

	// What the changes come to.
	ignoredMoves, ignoredAttacks []Class
	extraMoves, extraAttacks     []allowance
	legalMoves, illegalMoves     []ruling
	positions                    []ruling
	otherAttacks                 bool    // other positions may be legal than really are
	worstMove                    [2]bool // by colour
	endless                      Outcome // of play that never ends
	CountsToExit                 bool
	Mirrors                      bool // only positions with the pawn on files a to d are solved
	Sweeps                       *Sweeps
}

// An allowance admits some of the moves or attacks that have a fault.
type allowance struct {
	fault Fault
	class Class
}

// A ruling gives some moves or positions an outcome without looking further.
type ruling struct {
	outcome Outcome
	class   Class
}

// With returns the model with more changes.
func (m *Model) With(changes ...Change) *Model {
	changed := &Model{rules: m.rules, Pieces: m.Pieces, Changes: slices.Concat(m.Changes, changes)}
	for _, c := range changed.Changes {
		c.Effect.apply(changed, c.Class)
	}
	return changed
}

// Mistakes returns the changes that are named as mistakes.
func (m *Model) Mistakes() []Change {
	return slices.DeleteFunc(slices.Clone(m.Changes), func(c Change) bool { return !c.IsMistake() })
}

// properMoves appends the moves that the rules give p, those that leave the king in
// check included.
func (m *Model) properMoves(moves []Move, p *Position) []Move {
	for man, id := range p.in.Men {
		if id.color() == p.Turn {
			moves = m.movesOf(moves, p, man, NoFault)
		}
	}
	if p.enPassant != nil {
		moves = append(moves, p.enPassant.captures...)
	}
	return moves
}

// Moves appends p's moves, those into check included, with the model's changes.
func (m *Model) Moves(moves []Move, p *Position) []Move {
	moves = m.properMoves(moves, p)
	for _, extra := range m.extraMoves {
		first := len(moves)
		for man, id := range p.in.Men {
			if id.color() == p.Turn {
				moves = m.movesOf(moves, p, man, extra.fault)
			}
		}
		kept := moves[:first]
		for _, mv := range moves[first:] {
			if extra.class.holds(Event{p: p, Move: mv}) {
				kept = append(kept, mv)
			}
		}
		moves = kept
	}
	for _, ignored := range m.ignoredMoves {
		kept := moves[:0]
		for _, mv := range moves {
			if !ignored.holds(Event{p: p, Move: mv}) {
				kept = append(kept, mv)
			}
		}
		moves = kept
	}
	return moves
}

// movesOf appends the moves of one man that have just the given fault.
func (m *Model) movesOf(moves []Move, p *Position, man int, f Fault) []Move {
	piece := m.Pieces[p.in.Men[man]]
	routes, others := piece.routes[f][p.at[man]], p.occupied&^(1<<p.at[man])
	for i := range routes {
		r := &routes[i]
		if !r.open(f, others) {
			continue
		}
		mv := Move{Route: r, man: int8(man), victim: Nobody}
		if others.Has(r.To) {
			victim := p.manAt(r.To)
			if id := p.in.Men[victim]; !r.captures || id.color() == p.Turn || id.kind() == game.King {
				continue
			}
			mv.victim = int8(victim)
		} else if !r.moves {
			continue
		}
		if piece.PromotionZone.Has(r.To) || f == EarlyPromotion {
			for _, mv.Promotion = range piece.Promotions {
				moves = append(moves, mv)
			}
		} else if piece.Squares.Has(r.To) {
			moves = append(moves, mv)
		}
	}
	return moves
}

// attack returns a route from a man to the enemy king that has just the given fault,
// or nil.
func (m *Model) attack(p *Position, man int, f Fault) *Route {
	id := p.in.Men[man]
	piece, from, king := m.Pieces[id], p.at[man], p.king(id.color().Other())
	if piece.attacks[f][from].Has(king) {
		routes := piece.routes[f][from]
		for i := range routes {
			if r := &routes[i]; r.To == king && r.captures && r.open(f, p.occupied) {
				return r
			}
		}
	}
	return nil
}

// check returns the route by which a man gives check, or nil.
func (m *Model) check(p *Position, man int) *Route {
	if r := m.attack(p, man, NoFault); r != nil {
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

func (m *Model) inCheck(p *Position, side game.Color) bool {
	for man, id := range p.in.Men {
		if id.color() != side && m.check(p, man) != nil {
			return true
		}
	}
	return false
}

// omits reports whether the model takes p's score from its mirror image.
func (m *Model) omits(p *Position) bool { return m.Mirrors && p.in == p.in.All.Main && p.pawnOnRight() }

func (m *Model) legal(p *Position) bool {
	for i, id := range p.in.Men {
		if !m.Pieces[id].Squares.Has(p.at[i]) {
			return false
		}
	}
	return bits.OnesCount64(uint64(p.occupied)) == len(p.in.Men) && !m.inCheck(p, p.Turn.Other())
}

// Over returns the score of a position in which the game has ended before any move
// is sought, and otherwise Unset.
func (m *Model) Over(p *Position) Score {
	for _, r := range m.positions {
		if r.class.holds(Event{p: p}) {
			return r.outcome.Score(p.Turn)
		}
	}
	switch baring, own, other := m.rules.Baring(), p.in.count[p.Turn], p.in.count[p.Turn.Other()]; {
	case baring == game.NoBaring:
	case other == 1 && own > 1:
		return Won
	case own == 1 && (other > 2 || other == 2 && baring == game.BareKingLoses):
		return Lost
	}
	for i, id := range p.in.Men {
		if id.color() != p.Turn && m.Pieces[id].Goal.Has(p.at[i]) {
			return Lost
		}
	}
	return Unset
}

// WithoutMoves returns the score that p has if there is no legal move.
func (m *Model) WithoutMoves(p *Position) Score {
	if m.inCheck(p, p.Turn) && (p.in.OverlooksMate == nil || !p.in.OverlooksMate(p.plain)) {
		return Lost
	}
	return ScoreOf(game.Value{Result: m.rules.Stalemate()})
}

// A Lookup gives the score of any node, or Illegal.
type Lookup func(*Ending, Node) Score

// worth returns what a move is worth to the side that makes it, or Illegal.
func (m *Model) worth(p *Position, mv Move, look Lookup) Score {
	in, n := p.Play(mv)
	next, rulings := look(in, n), m.legalMoves
	if next == Illegal {
		rulings = m.illegalMoves
	}
	for _, r := range rulings {
		if r.class.holds(Event{p: p, Move: mv}) {
			return r.outcome.Score(p.Turn).In(1)
		}
	}
	if m.CountsToExit && in != p.in {
		next = next.In(0)
	}
	return next.before()
}

// Value returns the score that follows for p from the scores one ply later.
func (m *Model) Value(p *Position, look Lookup) Score {
	p.in.All.Effort++
	if s := m.Over(p); s != Unset {
		return s
	}
	var buffer [32]Move
	best, worst := Illegal, Won
	for _, mv := range m.Moves(buffer[:0], p) {
		if s := m.worth(p, mv, look); s != Illegal {
			best, worst = max(best, s), min(worst, s)
		}
	}
	switch {
	case best == Illegal:
		return m.WithoutMoves(p)
	case m.worstMove[p.Turn]:
		return worst
	}
	return best
}

// withLegality makes a lookup follow the model's idea of what is legal. A position that
// is legal only there gets the score that its moves to known ones suggest.
func (m *Model) withLegality(look Lookup) Lookup {
	if !m.otherAttacks {
		return look
	}
	return func(e *Ending, n Node) Score {
		p := e.Position(n)
		if !m.legal(&p) {
			return Illegal
		}
		if s := look(e, n); s != Illegal {
			return s
		}
		return m.Value(&p, look)
	}
}
