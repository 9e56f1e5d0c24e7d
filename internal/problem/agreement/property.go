package agreement

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime/debug"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/minimax"
)

// A Case is queries to be put in order to the solvers of one set of rules.
type Case struct {
	Solvers *Solvers
	Queries []record.Query
}

// String lists the rules and the queries.
func (c Case) String() string {
	return record.OfQueries(c.Solvers.Rules, c.Queries).Asked()
}

// A Property is something that must hold of every query.
type Property struct {
	Holds  func(context.Context, *Solvers, record.Query) error
	Budget minimax.Options // of the search that Holds is given

	// MovesOnly says that values play no part, so that a failure can be shrunk and
	// recorded without tables, which take long for five men.
	MovesOnly bool
}

// A Failure is the error for a case of which a property does not hold.
type Failure struct {
	Query int // the index of the query that failed
	Cause error
}

func (f *Failure) Error() string { return f.Cause.Error() }
func (f *Failure) Unwrap() error { return f.Cause }

// A panicError is the cause of a failure in which a solver panicked.
type panicError struct{ message, stack string }

func (e *panicError) Error() string { return "panic: " + e.message + "\n" + e.stack }

// Check puts the queries of c to a search with an empty memo. The error is a
// [*Failure].
func (p Property) Check(ctx context.Context, c Case) error {
	cold := c.Solvers.Restart(p.Budget)
	for i, q := range c.Queries {
		if err := guarded(func() error { return p.Holds(ctx, cold, q) }); err != nil {
			return &Failure{i, err}
		}
	}
	return nil
}

func guarded(ask func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = &panicError{fmt.Sprint(cause), string(debug.Stack())}
		}
	}()
	return ask()
}

// SameKind reports whether two results of [Property.Check] are both failures, and
// of one kind: panics, disagreements on one topic, or neither.
func SameKind(a, b error) bool {
	kind := func(err error) string {
		if d, ok := errors.AsType[*Disagreement](err); ok {
			return string(d.Topic)
		}
		if _, ok := errors.AsType[*panicError](err); ok {
			return "panic"
		}
		return "other"
	}
	return a != nil && b != nil && kind(a) == kind(b)
}

// simpler cuts a history only at its ends, so that it stays a game.
func (p Property) simpler(ctx context.Context, solvers *Solvers, q record.Query) iter.Seq[record.Query] {
	return func(yield func(record.Query) bool) {
		if last := len(q.History) - 1; last >= 0 {
			_ = yield(record.Query{Position: q.Position}) &&
				yield(record.Query{Position: q.Position, History: q.History[1:]}) &&
				yield(record.Query{Position: q.History[last], History: q.History[:last]})
			return
		}
		plies := func(position game.Position) int {
			if p.MovesOnly {
				return 0
			}
			value, _ := solvers.Tables.Probe(ctx, position) // any order will do after an error
			return value.Plies
		}
		for _, position := range positions.Simpler(solvers.Referee, q.Position, plies) {
			if !yield(record.Query{Position: position}) {
				return
			}
		}
	}
}

// Shrink returns the smallest case that it finds, before ctx ends, which fails as
// c did.
func (p Property) Shrink(ctx context.Context, c Case, failure error) Case {
	list := harness.Reducer[record.Query]{Best: c.Queries, Fails: func(queries []record.Query) bool {
		return ctx.Err() == nil && SameKind(p.Check(ctx, Case{c.Solvers, queries}), failure) && ctx.Err() == nil
	}}
	list.Drop(0)
	list.Simplify(ctx, func(q record.Query) iter.Seq[record.Query] { return p.simpler(ctx, c.Solvers, q) })
	return Case{c.Solvers, list.Best}
}

// Record returns a record of a case that fails, with the right answers.
func (p Property) Record(ctx context.Context, c Case) (record.Record, error) {
	failure, ok := errors.AsType[*Failure](p.Check(ctx, c))
	if !ok {
		return record.Record{}, ErrPasses
	}
	topic := Value
	if p.MovesOnly {
		topic = Moves
	}
	firstLine, _, _ := strings.Cut(failure.Error(), "\n")
	answers := []record.Answer{{Solver: "the check", Text: firstLine}}
	if d, ok := errors.AsType[*Disagreement](failure); ok {
		topic, answers = d.Topic, nil
		for _, a := range d.Answers {
			answers = append(answers, record.Answer(a))
		}
	}
	var settled []record.Query
	for _, q := range c.Queries[:failure.Query+1] {
		err := guarded(func() (err error) {
			q, err = c.Solvers.Settle(ctx, topic, q)
			return err
		})
		if err != nil {
			return record.Record{}, err
		}
		settled = append(settled, q)
	}
	settled[failure.Query].Answers = answers
	return record.OfQueries(c.Solvers.Rules, settled), nil
}

// ErrPasses means that there is no failure to record.
var ErrPasses = errors.New("the input passes from a cold start")
