package fuzz

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/problem/graph"
)

// A WrongStrategy is the error for a strategy that is wrong about some game.
type WrongStrategy struct {
	States int                 // of the smallest such game that was found
	Moves  [][2]int            // from and to, in the order in which it was given them
	Ends   map[int]game.Result // where the game is over

	Cause     string   // the first wrong answer, or the error or panic
	Diagnosis []string // the classic mistake that gives every answer, if one does
	Graphviz  string   // a drawing of the game

	Wrong, Asked int64  // counts of games
	Record       string // the path of its record, if any
}

func (e *WrongStrategy) Error() string {
	text := fmt.Sprintf("%d of %d games are solved wrongly; the smallest has %s\n%s\n", e.Wrong, e.Asked, harness.Count(e.States, "state"), e.Cause)
	for _, finding := range e.Diagnosis {
		text += "diagnosis: " + finding + "\n"
	}
	return text + strings.TrimSpace(e.Graphviz) + seeRecord(e.Record)
}

// TestStrategy checks a way of solving any game. It calls newSolver for each of many games,
// whose states are numbered from 1, and asks the solver about each state in turn. The games
// are all those of up to four states, random ones, nests of cycles and long chains. The error
// for a strategy that is wrong is a [*WrongStrategy].
func TestStrategy[A Answer](ctx context.Context, newSolver func(game.Game[int]) func(int) (A, error), options ...Option) error {
	c := newStrategyCheck(ctx, newSolver, options)
	return c.test(ctx, c.over(graph.Domain(ctx, true)), func(r harness.Result[*graph.Query, graph.Answer]) error {
		q := r.Smallest.Queries[r.Smallest.Blamed]
		return &WrongStrategy{q.States, q.Moves, q.Ends, r.Cause, r.Findings, r.Case.Graphviz, r.Wrong, r.Checked, r.Record}
	})
}

// FuzzStrategy is [TestStrategy] as a fuzz test, in which an input is a game.
func FuzzStrategy[A Answer](f *testing.F, newSolver func(game.Game[int]) func(int) (A, error), options ...Option) {
	f.Helper()
	newStrategyCheck(f.Context(), newSolver, options).fuzz(f, 24)
}

func newStrategyCheck[A Answer](ctx context.Context, newSolver func(game.Game[int]) func(int) (A, error), options []Option) *check[*graph.Query, graph.Answer] {
	c := &check[*graph.Query, graph.Answer]{problem: graph.Problem(), simpler: graph.Simpler(ctx), settings: forgetful(options)}
	c.problem.Recall = graph.Recall
	c.generate = func(ctx context.Context, data []byte) ([]*graph.Query, error) {
		q, err := graph.NewQuery(ctx, graph.Decode(data))
		return []*graph.Query{q}, err
	}
	c.solver = func(q *graph.Query) (all graph.Answer, _ error) {
		solve := newSolver(q.Rules())
		for s := 1; s <= q.States; s++ {
			answer, err := solve(s)
			if err != nil {
				return graph.Answer{}, fmt.Errorf("state %d: %w", s, err)
			}
			a := answerOf(answer)
			all.Values, all.HasPlies = append(all.Values, a.Value), a.HasPlies
		}
		return all, nil
	}
	return c
}

// forgetful returns the settings for a function that is given a new game with each query,
// and so by default has nothing to reset.
func forgetful(options []Option) settings {
	return settingsOf(append([]Option{Reset(func() {})}, options...))
}
