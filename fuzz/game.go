package fuzz

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/problem/anygame"
)

// A WrongValue is the error for a solver that is wrong about a state of a game, or about a
// board of a [Family]. Its fields are those of a [WrongAnswer].
type WrongValue[Q any] struct {
	Query Q
	Got   string
	Want  game.Value
	After []Q

	Wrong, Asked int64
	Record       string

	Roots int
	Root  string
}

func (e *WrongValue[Q]) Error() string {
	text := fmt.Sprintf("%d of %d answers are wrong; the plainest is %+v: got %s, want %v", e.Wrong, e.Asked, e.Query, e.Got, e.Want)
	if len(e.After) > 0 {
		text += ", after " + listed(e.After, word)
	}
	if e.Roots > 0 {
		text += fmt.Sprintf("\nroots: %d, such as %s", e.Roots, e.Root)
	}
	return text + seeRecord(e.Record)
}

// wrongValue describes a result, given how to take one of its queries apart.
func wrongValue[Asked, Q any](result harness.Result[Asked, anygame.Answer], split func(Asked) (Q, game.Value)) error {
	e := &WrongValue[Q]{Got: result.Case.Given, Wrong: result.Wrong, Asked: result.Checked, Record: result.Record}
	failed := result.Smallest
	e.Query, e.Want = split(failed.Queries[failed.Blamed])
	for _, earlier := range failed.Queries[:failed.Blamed] {
		q, _ := split(earlier)
		e.After = append(e.After, q)
	}
	if result.Root != nil {
		e.Roots, e.Root = *result.Roots, result.Root.Query+": "+result.Root.Contradiction
	}
	return e
}

// TestGame checks solve on every state that play can reach from the start, in several
// orders. Given a [Reset], it also asks about each state with a fresh memo. The error for a
// solver that is wrong is a [*WrongValue].
func TestGame[S comparable, A Answer](ctx context.Context, g game.Game[S], start S, solve func(S) (A, error), options ...Option) error {
	type result = harness.Result[anygame.Query[S], anygame.Answer]
	c, all, err := newGameCheck(ctx, g, start, solve, options)
	if err != nil {
		return err
	}
	domain, err := c.problem.Domain(ctx)
	if err != nil {
		return err
	}
	return c.test(ctx, func(ctx context.Context, under harness.Fresh[anygame.Query[S], anygame.Answer]) (result, error) {
		warm, err := c.over(domain)(ctx, under)
		if err != nil || warm.Failed() || c.reset == nil {
			return warm, err
		}
		domain.Batches, domain.Sample = harness.InBatches(all, 1), nil
		return c.over(domain)(ctx, under)
	}, func(r result) error {
		return wrongValue(r, func(q anygame.Query[S]) (S, game.Value) { return q.State, q.Right })
	})
}

// FuzzGame makes f a fuzz test of solve, in which an input is a series of states. Given a
// [Reset], each series starts with a fresh memo.
func FuzzGame[S comparable, A Answer](f *testing.F, g game.Game[S], start S, solve func(S) (A, error), options ...Option) {
	f.Helper()
	c, all, err := newGameCheck(f.Context(), g, start, solve, options)
	if err != nil {
		f.Fatal(err)
	}
	const stateBytes, mostStates = 4, 8
	c.generate = func(_ context.Context, data []byte) (queries []anygame.Query[S], _ error) {
		if c.reset != nil {
			c.reset() // or a few inputs would fill the memo, and the rest only read it
		}
		for chunk := range slices.Chunk(data[:min(len(data), stateBytes*mostStates)], stateBytes) {
			var number [stateBytes]byte
			copy(number[:], chunk)
			fromEnd := binary.LittleEndian.Uint32(number[:]) % uint32(len(all))
			queries = append(queries, all[len(all)-1-int(fromEnd)])
		}
		return queries, nil
	}
	c.fuzz(f, stateBytes*mostStates, binary.LittleEndian.AppendUint32(nil, uint32(len(all)-1)))
}

func newGameCheck[S comparable, A Answer](ctx context.Context, g game.Game[S], start S, solve func(S) (A, error), options []Option) (*check[anygame.Query[S], anygame.Answer], []anygame.Query[S], error) {
	p := &anygame.Problem[S]{
		Name: record.GoProblem, Game: g, Starts: []S{start},
		Word: word[S], Key: func(s S) string { return fmt.Sprintf("%#v", s) },
	}
	all, err := p.All(ctx)
	return &check[anygame.Query[S], anygame.Answer]{
		problem: p.Harness(record.GoProblem), simpler: p.Simpler, settings: settingsOf(options),
		solver: func(q anygame.Query[S]) (anygame.Answer, error) {
			answer, err := solve(q.State)
			return answerOf(answer), err
		},
	}, all, err
}
