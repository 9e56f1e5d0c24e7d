// Package anygame is the problem of valuing every state of one game, which is given by Go
// functions or by a file. An answer is as for an ending.
package anygame

import (
	"context"
	"fmt"
	"iter"
	"time"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/ending"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/retro"
)

// A Query is a state with its value.
type Query[S comparable] struct {
	State S
	Right game.Value
}

// An Answer is a result for the player to move, with or without its distance.
type Answer = ending.Answer

// asEnding reads, judges and writes answers, for which it needs no material.
var asEnding ending.Problem

// A Problem is the states of a game that follow from some starts.
type Problem[S comparable] struct {
	Name   string
	Game   game.Game[S]
	Starts []S
	Tables retro.Options

	// Word puts a state into words for people, and Key on one line, unlike any other.
	Word, Key func(S) string

	table *retro.GameTable[S]
}

// Harness returns the problem with the abilities that any game has. Its records are of the
// named family, with the given settings.
func (p *Problem[S]) Harness(family string, settings ...string) harness.Problem[Query[S], Answer] {
	return harness.Problem[Query[S], Answer]{
		Name: p.Name, Timeout: time.Minute,
		Judge:    func(q Query[S], a Answer) harness.Kind { return Judge(q.Right, a) },
		Query:    func(q Query[S]) string { return p.Word(q.State) },
		Expected: func(q Query[S]) string { return q.Right.String() },
		Given:    Given,
		Domain:   p.Domain, Confirm: p.confirm, Explain: p.explain, NewObserver: p.newObserver,
		Record: problem.Recorder[Query[S], Answer](family, nil, settings, p.entry), Recall: p.recall, Opinions: p.opinions,
	}
}

// Judge minds the distance only if the answer has one.
func Judge(right game.Value, a Answer) harness.Kind {
	return asEnding.Judge(ending.Query{Right: right}, a)
}

// Given words an answer.
func Given(a Answer) string { return asEnding.Given(a) }

// prove makes the table, once.
func (p *Problem[S]) prove(ctx context.Context) error {
	if p.table != nil {
		return nil
	}
	table, err := solver.ProveGame(ctx, p.Game, p.Tables, p.Starts...)
	if err == nil {
		p.table = table
	}
	return err
}

// All returns every state, the nearest to the starts first.
func (p *Problem[S]) All(ctx context.Context) ([]Query[S], error) {
	if err := p.prove(ctx); err != nil {
		return nil, err
	}
	return queriesOf(p.table), nil
}

func queriesOf[S comparable](table *retro.GameTable[S]) []Query[S] {
	all := make([]Query[S], 0, table.Len())
	for s, value := range table.All() {
		all = append(all, Query[S]{s, value})
	}
	return all
}

// moves returns the state after each move, and none where the game is over.
func (p *Problem[S]) moves(s S) []S {
	if p.Game.Over != nil && p.Game.Over(s) != game.Unknown {
		return nil
	}
	return p.Game.Moves(s)
}

func (p *Problem[S]) query(s S) Query[S] { return Query[S]{s, p.table.Value(s)} }

const (
	maxBatch   = 500_000
	sampleSize = 50_000 // of the states that are asked again in other orders
)

// Domain asks first as a player would, from the start. A solver that got the states nearest
// the end first would find each successor in its memo, and never search.
func (p *Problem[S]) Domain(ctx context.Context) (harness.Domain[Query[S]], error) {
	all, err := p.All(ctx)
	var sample []Query[S]
	for i := 0; i < len(all); i += len(all)/sampleSize + 1 {
		sample = append(sample, all[i])
	}
	d := harness.Listed(sample, maxBatch, complexity)
	d.Size, d.Batches, d.Simpler = len(all), harness.InBatches(all, maxBatch), p.Simpler
	return d, err
}

// complexity puts draws last, since no one line shows them.
func complexity[S comparable](q Query[S]) uint32 {
	if q.Right.Result == game.Draw {
		return 1 << 31
	}
	return uint32(q.Right.Plies)
}

// Simpler offers the successors that are nearer to a win or a loss.
func (p *Problem[S]) Simpler(q Query[S]) iter.Seq[Query[S]] {
	return harness.SimplerAmong(harness.Map(p.moves(q.State), p.query), complexity)(q)
}

// confirm searches no more once a search has given up.
func (p *Problem[S]) confirm(ctx context.Context, queries []Query[S]) (checks []string, err error) {
	if err := p.prove(ctx); err != nil {
		return nil, err
	}
	search, searched := minimax.NewGameSolver(p.Game, minimax.Options{MaxNodes: solver.ConfirmingNodes}), len(queries) > 0
	for _, q := range queries {
		proved := p.table.Value(q.State)
		if proved != q.Right {
			return nil, fmt.Errorf("%w: %s is a %v, not a %v", harness.ErrRefuted, p.Key(q.State), proved, q.Right)
		}
		if searched {
			if searched, err = solver.SearchAgrees(ctx, search, q.State, proved); err != nil {
				return nil, err
			}
		}
	}
	return solver.GameChecks(searched), nil
}
