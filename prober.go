// Package crosscheck answers questions about single positions of an ending, each
// in one call: its value, its moves from best to worst, and its best line.
//
// Positions and rules come from package game. Package fuzz tests a solver or a move
// generator of your own.
package crosscheck

import (
	"context"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/retro"
)

// A Prober looks positions up in tables, which it builds as they are needed. Its
// values take no account of repetition or of the clock. It is safe for concurrent
// use, and its error for an illegal position wraps [game.ErrIllegal].
type Prober struct{ tables *solver.Tables }

// A Choice is a legal move and what comes of it.
type Choice struct {
	Move  game.Move
	SAN   string
	Next  game.Position
	Value game.Value // for the side that moves, counting this ply
}

// NewProber returns a prober for one set of rules.
func NewProber(rules *game.Rules, options retro.Options) *Prober {
	return &Prober{solver.NewTables(rules, options)}
}

// Probe returns the value of p for the side to move.
func (pr *Prober) Probe(ctx context.Context, p game.Position) (game.Value, error) {
	return pr.tables.Probe(ctx, p)
}

// ParseMove reads a legal move of p in SAN, UCI or long algebraic notation, and
// returns it with the position that it leads to. It needs no table.
func (pr *Prober) ParseMove(p game.Position, text string) (move game.Move, next game.Position, err error) {
	if move, err = notation.ParseMove(pr.tables.Referee, p, text); err != nil {
		return game.Move{}, game.Position{}, err
	}
	next, err = pr.tables.Referee.Play(p, move)
	return move, next, err
}

// Rank returns every legal move of p: wins from the quickest, then draws, then
// losses from the slowest.
func (pr *Prober) Rank(ctx context.Context, p game.Position) ([]Choice, error) {
	return choices(report.Rank(pr.tables.Referee, p, solver.ProbeOf(ctx, pr.tables)))
}

// BestLine returns best play from p to the end of the game. It is empty for a draw.
func (pr *Prober) BestLine(ctx context.Context, p game.Position) ([]Choice, error) {
	return choices(report.BestLine(pr.tables.Referee, p, solver.ProbeOf(ctx, pr.tables)))
}

func choices(found []report.Choice, err error) ([]Choice, error) {
	var list []Choice
	for _, c := range found {
		list = append(list, Choice{c.Move, c.SAN, c.Next, c.Value})
	}
	return list, err
}
