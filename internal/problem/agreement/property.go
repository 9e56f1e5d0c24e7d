package agreement

import (
	"context"
	"errors"
	"iter"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/minimax"
)

// A Property is something that must hold of every query.
type Property struct {
	Name   string // by which a record can ask for it; see [Family]
	Holds  func(context.Context, *Solvers, Query) error
	Budget minimax.Options // of the search that Holds is given

	// MovesOnly says that values play no part, so that a failure can be shrunk and
	// recorded without tables, which take long for five men.
	MovesOnly bool
}

// A Finding is the solvers' answer to a query: the error of the property, or nil if it holds.
type Finding = error

// Series returns the queries as a series of the one loop, with our own solvers as the
// subject. Each run starts from empty memos.
func (p Property) Series(ctx context.Context, solvers *Solvers, queries []Query) harness.Series[Query, Finding] {
	return harness.Series[Query, Finding]{
		Problem: p.problem(solvers), Queries: queries,
		Simpler: func(q Query) iter.Seq[Query] { return p.simpler(ctx, solvers, q) },
		Fresh:   func() harness.Func[Query, Finding] { return p.cold(ctx, solvers) },
	}
}

// cold returns a function that asks solvers with empty memos.
func (p Property) cold(ctx context.Context, solvers *Solvers) harness.Func[Query, Finding] {
	restarted := solvers.Restart(p.Budget)
	return func(q Query) (Finding, error) { return p.Holds(ctx, restarted, q), nil }
}

func (p Property) problem(solvers *Solvers) *harness.Problem[Query, Finding] {
	return &harness.Problem[Query, Finding]{
		Name: familyName, Rules: report.Label(solvers.Rules), Judge: judge,
		Query: func(q Query) string {
			return strings.Join(append(harness.Map(q.History, solvers.Rules.FEN), solvers.text(q)), ", ")
		},
		Expected:  func(Query) string { return agreed },
		Given:     Finding.Error,
		Criticize: func(_ Query, f Finding) (string, string) { return f.Error(), f.Error() },
		Record: func(ctx context.Context, failed harness.Observation[Query, Finding]) (record.Record, error) {
			return p.record(ctx, solvers, failed)
		},
	}
}

// judge tells the topics apart, so that shrinking keeps to one.
func judge(_ Query, f Finding) harness.Kind {
	if d, ok := errors.AsType[*Disagreement](f); ok {
		return harness.Kind("disagreement on " + d.Topic.String())
	}
	return harness.Verdict(f == nil)
}

// simpler cuts a history only at its ends, so that it stays a game.
func (p Property) simpler(ctx context.Context, solvers *Solvers, q Query) iter.Seq[Query] {
	return func(yield func(Query) bool) {
		if last := len(q.History) - 1; last >= 0 {
			_ = yield(Query{Position: q.Position}) &&
				yield(Query{Position: q.Position, History: q.History[1:]}) &&
				yield(Query{Position: q.History[last], History: q.History[:last]})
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
			if !yield(Query{Position: position}) {
				return
			}
		}
	}
}
