// Package graph is the problem of solving any game, given as a list of moves between
// numbered states. It tests a strategy, where the other problems test one game's solver.
package graph

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/anygame"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/minimax"
)

const name = "graph"

// Family has the one problem graph.
var Family = problem.Family[harness.Problem[*Query, Answer]]{
	Name: name,
	Open: func(problem.Spec) (harness.Problem[*Query, Answer], error) { return Problem(), nil },
}

// A Query is a game with the value of each state, from the first.
type Query struct {
	Game
	Right []game.Value

	recorded bool // Right is a record's, and is not yet proved
}

// NewQuery solves and proves a game.
func NewQuery(ctx context.Context, g Game) (*Query, error) {
	right, err := g.solve(ctx)
	return &Query{Game: g, Right: right}, err
}

// An Answer has a value for each state.
type Answer struct {
	Values   []game.Value
	HasPlies bool
}

func answerOf(results []game.Result) Answer {
	return Answer{Values: harness.Map(results, func(r game.Result) game.Value { return game.Value{Result: r} })}
}

func (a Answer) at(i int) anygame.Answer {
	return anygame.Answer{Value: a.Values[i], HasPlies: a.HasPlies}
}

func (a Answer) agrees(i int, right game.Value) bool {
	return anygame.Judge(right, a.at(i)) == harness.Right
}

// firstWrong returns the index of the first value that is not right, or -1.
func (a Answer) firstWrong(right []game.Value) int {
	for i := range min(len(a.Values), len(right)) {
		if !a.agrees(i, right[i]) {
			return i
		}
	}
	return -1
}

func (a Answer) fits(right []game.Value) bool {
	return len(a.Values) == len(right) && a.firstWrong(right) < 0
}

func (a Answer) word(i int) string { return anygame.Given(a.at(i)) }

// line returns results as a line of output has them.
func line(values []game.Value) string {
	return strings.Join(harness.Map(values, func(v game.Value) string { return v.Result.String() }), " ")
}

// Problem returns the problem with its abilities.
func Problem() harness.Problem[*Query, Answer] {
	return harness.Problem[*Query, Answer]{
		Name: name, Timeout: 10 * time.Second,
		Judge:    func(q *Query, a Answer) harness.Kind { return harness.Verdict(a.fits(q.Right)) },
		Query:    (*Query).String,
		Expected: func(q *Query) string { return line(q.Right) },
		Given:    func(a Answer) string { return line(a.Values) },
		Domain:   func(ctx context.Context) (harness.Domain[*Query], error) { return Domain(ctx, false), nil },
		Confirm:  confirm, Explain: explain, NewObserver: newObserver,
		Criticize: criticize,
		Objection: func(_ context.Context, q *Query, wrong Answer) (string, error) { return q.objection(wrong), nil },
		Record:    problem.Recorder[*Query, Answer](name, nil, nil, entry), Recall: recallForProgram, Opinions: opinions,
		Format: format{}, Files: format{}, Tests: tests, Package: &judgePackage,
	}
}

func (q *Query) objection(wrong Answer) string {
	if len(wrong.Values) != q.States {
		return fmt.Sprintf("the line has %s, and the game has %s", harness.Count(len(wrong.Values), "result"), harness.Count(q.States, "state"))
	}
	i := wrong.firstWrong(q.Right)
	return fmt.Sprintf("state %d is a %v, not a %s", i+1, q.Right[i], wrong.word(i))
}

// criticize names the game too, if it fits on a line.
func criticize(q *Query, wrong Answer) (part, cause string) {
	if cause = q.objection(wrong); len(q.Moves) <= 20 {
		cause += ", in the game of " + q.String()
	}
	return line(wrong.Values), cause
}

func explain(_ context.Context, q *Query, given *Answer) (why harness.Explanation, _ error) {
	if why.Graphviz = q.graphviz(given); given != nil {
		why.Why = q.objection(*given)
	}
	return why, nil
}

// maxSearched is the most states of a game that minimax confirms. Its time can grow with
// their cube.
const maxSearched = 200

// confirm searches no more once a search has given up.
func confirm(ctx context.Context, queries []*Query) (checks []string, err error) {
	searched := len(queries) > 0
	for _, q := range queries {
		if q.recorded {
			proved, err := NewQuery(ctx, q.Game)
			if err != nil {
				return nil, err
			} else if !slices.Equal(proved.Right, q.Right) {
				return nil, fmt.Errorf("%w: %s", harness.ErrRefuted, proved.objection(Answer{q.Right, true}))
			}
		}
		if searched = searched && q.States <= maxSearched; !searched {
			continue
		}
		search := minimax.NewGameSolver(q.Rules(), minimax.Options{MaxNodes: solver.ConfirmingNodes})
		for i := 0; i < q.States && searched; i++ {
			if searched, err = solver.SearchAgrees(ctx, search, i+1, q.Right[i]); err != nil {
				return nil, fmt.Errorf("%v: %w", q, err)
			}
		}
	}
	return solver.GameChecks(searched), nil
}
