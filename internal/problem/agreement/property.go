package agreement

import (
	"context"
	"errors"
	"iter"
	"strings"
	"time"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/minimax"
)

// A Series is queries to be put in order to the solvers of one set of rules.
type Series struct {
	Solvers *Solvers
	Queries []Query
}

// String lists the rules and the queries.
func (s Series) String() string {
	entries := harness.Map(s.Queries, func(q Query) record.Entry { return q.Entry(s.Solvers.Rules) })
	return record.Record{Rules: notation.RecordRules(s.Solvers.Rules), Entries: entries}.Asked()
}

// A Property is something that must hold of every query.
type Property struct {
	Holds  func(context.Context, *Solvers, Query) error
	Budget minimax.Options // of the search that Holds is given

	// MovesOnly says that values play no part, so that a failure can be shrunk and
	// recorded without tables, which take long for five men.
	MovesOnly bool
}

// A Finding is the solvers' answer to a query: the error of the property, or nil if it holds.
type Finding = error

// Test puts a series through the one loop, with our own solvers as the subject. Each run
// starts from empty memos. A failure is shrunk for at most the given time.
func (p Property) Test(ctx context.Context, series Series, patience time.Duration) (harness.Result[Query, Finding], error) {
	solvers := series.Solvers
	var cold harness.Fresh[Query, Finding] = func() harness.Func[Query, Finding] {
		restarted := solvers.Restart(p.Budget)
		return func(q Query) (Finding, error) { return p.Holds(ctx, restarted, q), nil }
	}
	return harness.Run(ctx, p.problem(solvers), harness.Domain[Query]{
		Batches:    harness.InBatches(series.Queries, len(series.Queries)),
		Complexity: func(Query) uint32 { return 0 }, // so the first is blamed
		Simpler:    func(q Query) iter.Seq[Query] { return p.simpler(ctx, solvers, q) },
	}, cold, harness.Options{ShrinkTime: patience})
}

func (p Property) problem(solvers *Solvers) harness.Problem[Query, Finding] {
	return harness.Problem[Query, Finding]{
		Name: "agreement", Rules: report.Label(solvers.Rules), Judge: judge,
		Query: func(q Query) string {
			return strings.Join(append(harness.Map(q.History, solvers.Rules.FEN), solvers.text(q)), ", ")
		},
		Expected:  func(Query) string { return "agreement" },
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

// record settles the right answer to each query of a run that failed.
func (p Property) record(ctx context.Context, solvers *Solvers, failed harness.Observation[Query, Finding]) (record.Record, error) {
	topic := Value
	if p.MovesOnly {
		topic = Moves
	}
	var answers []record.Answer
	if d, ok := errors.AsType[*Disagreement](failed.Answers[failed.Blamed]); ok {
		topic, answers = d.Topic, harness.Map(d.Answers, func(a Answer) record.Answer { return record.Answer(a) })
	}
	// The faulty solver takes part in settling, and may panic.
	var settle harness.Func[Query, Query] = func(q Query) (Query, error) { return solvers.Settle(ctx, q) }
	r := record.Record{Problem: RecordFamily, Rules: notation.RecordRules(solvers.Rules)}
	for _, q := range failed.Queries[:failed.Blamed+1] {
		q.Topic = topic
		settled, err := settle.Call(q)
		if err != nil {
			return record.Record{}, err
		}
		r.Entries = append(r.Entries, settled.Entry(solvers.Rules))
	}
	r.Entries[failed.Blamed].Answers = answers
	return r, nil
}
