package fuzz

import (
	"context"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/anygame"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/retro"
)

// A Family is a game that is played on many boards B, such as on any graph.
type Family[B any, S comparable] struct {
	// Generate turns any bytes into a board. It gets up to 64, and a small change in them
	// should make a small change in the board. A record holds a board as JSON.
	Generate func(data []byte) B

	Game func(B) (g game.Game[S], start S)

	// Size is what a solver's depth may depend on, such as a graph's nodes. By default it
	// is the number of states. Long wins are sought for each size.
	Size func(B) int
}

// TestFamily checks the value that solve gives to the start of so many boards, which are the
// same every time. Random boards have short wins, so it keeps and mutates the bytes that give
// new depths. It stops at the first wrong answer, for which the error is a [*WrongValue].
func TestFamily[B any, S comparable, A Answer](ctx context.Context, family Family[B, S], boards int, solve func(B) (A, error), options ...Option) error {
	type result = harness.Result[boardQuery[B], anygame.Answer]
	if boards < 1 {
		return fmt.Errorf("the number of boards is %d, and must be at least 1", boards)
	}
	c := newFamilyCheck(family, solve, options)
	return c.test(ctx, func(ctx context.Context, _ harness.Fresh[boardQuery[B], anygame.Answer]) (result, error) {
		steering := newSteering()
		var inputs [][]byte
		for range boards {
			data := steering.next()
			q, err := family.query(ctx, family.Generate(data))
			if err != nil {
				return result{}, err
			}
			steering.keep(data, q.depth)
			inputs = append(inputs, data)
			if kind, cause, err := c.series([]boardQuery[B]{q}).Try(ctx); err != nil {
				return result{}, err
			} else if kind != harness.Right {
				shrunk, err := harness.Decoder[boardQuery[B], anygame.Answer](c.decode).Shrink(ctx, inputs, shrinkTime)
				if shrunk.Checked = int64(len(inputs)); err == nil && !shrunk.Failed() {
					err = fmt.Errorf("%s; it did not fail again", cause)
				}
				return shrunk, err
			}
		}
		return result{}, nil
	}, func(r result) error {
		return wrongValue(r, func(q boardQuery[B]) (B, game.Value) { return q.board, q.right })
	})
}

// A boardQuery is a board with the proved value of its start.
type boardQuery[B any] struct {
	board B
	right game.Value
	depth depth
}

func (family Family[B, S]) query(ctx context.Context, board B) (boardQuery[B], error) {
	g, start := family.Game(board)
	table, err := solver.ProveGame(ctx, g, retro.Options{}, start)
	if err != nil {
		return boardQuery[B]{}, fmt.Errorf("%+v: %w", board, err)
	}
	right := table.Value(start)
	d := depth{size: table.Len(), start: right.Plies}
	for _, value := range table.All() {
		d.deepest = max(d.deepest, value.Plies)
	}
	if family.Size != nil {
		d.size = family.Size(board)
	}
	return boardQuery[B]{board, right, d}, nil
}

// confirm has the search agree, as far as its budget goes.
func (family Family[B, S]) confirm(ctx context.Context, queries []boardQuery[B]) ([]string, error) {
	for _, q := range queries {
		g, start := family.Game(q.board)
		if _, err := solver.SearchAgrees(ctx, minimax.NewGameSolver(g, minimax.Options{MaxNodes: solver.ConfirmingNodes}), start, q.right); err != nil {
			return nil, fmt.Errorf("%+v: %w", q.board, err)
		}
	}
	return solver.GameChecks(false), nil
}

// recall solves a record's boards again, by the rules as they are now.
func (family Family[B, S]) recall(ctx context.Context, r record.Record) ([]boardQuery[B], error) {
	boards, err := recall[B](ctx, r)
	queries := make([]boardQuery[B], len(boards))
	for i := 0; i < len(boards) && err == nil; i++ {
		queries[i], err = family.query(ctx, boards[i])
	}
	return queries, err
}

func newFamilyCheck[B any, S comparable, A Answer](family Family[B, S], solve func(B) (A, error), options []Option) *check[boardQuery[B], anygame.Answer] {
	return &check[boardQuery[B], anygame.Answer]{
		problem: harness.Problem[boardQuery[B], anygame.Answer]{
			Name:     record.GoProblem,
			Judge:    func(q boardQuery[B], a anygame.Answer) harness.Kind { return anygame.Judge(q.right, a) },
			Query:    func(q boardQuery[B]) string { return word(q.board) },
			Expected: func(q boardQuery[B]) string { return q.right.String() },
			Given:    anygame.Given, Confirm: family.confirm, Recall: family.recall,
			Record: problem.Recorder[boardQuery[B], anygame.Answer](record.GoProblem, nil, nil, func(ctx context.Context, q boardQuery[B]) (record.Entry, error) {
				e, err := entry(ctx, q.board)
				e.Right = q.right.String()
				return e, err
			}),
		},
		solver: func(q boardQuery[B]) (anygame.Answer, error) {
			answer, err := solve(q.board)
			return answerOf(answer), err
		},
		generate: func(ctx context.Context, data []byte) ([]boardQuery[B], error) {
			q, err := family.query(ctx, family.Generate(data))
			return []boardQuery[B]{q}, err
		},
		settings: forgetful(options),
	}
}
