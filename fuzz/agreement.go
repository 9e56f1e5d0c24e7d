package fuzz

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/problem"
)

// An outcome is what one solver made of a query.
type outcome[A any] struct {
	solver string
	answer A
	err    error
}

const allAlike = "one answer from all solvers"

// check returns the problem whose answer is the outcomes of all the solvers, and is right if
// they are alike.
func (p Problem[Q, A]) check() (*check[Q, []outcome[A]], error) {
	switch {
	case len(p.Solvers) < 2:
		return nil, errors.New("a problem needs two or more Solvers")
	case p.Domain == nil && p.Generate == nil:
		return nil, errors.New("a problem needs a Domain or a Generate")
	}
	names := slices.Sorted(maps.Keys(p.Solvers))
	return &check[Q, []outcome[A]]{
		problem: harness.Problem[Q, []outcome[A]]{
			Name: record.GoProblem, Judge: judge[Q, A], Query: word[Q],
			Expected: func(Q) string { return allAlike },
			Criticize: func(q Q, outcomes []outcome[A]) (string, string) {
				said := disagreementOf(q, outcomes).said()
				return said, fmt.Sprintf("the solvers disagree for %s, %s", word(q), said)
			},
			Record: recordOf[Q, A], Recall: recall[Q],
		},
		solver: func(q Q) ([]outcome[A], error) {
			return harness.Map(names, func(name string) outcome[A] {
				answer, err := harness.Func[Q, A](p.Solvers[name]).Call(q)
				return outcome[A]{name, answer, err}
			}), nil
		},
		// A query may share its bytes, and a solver may change its query.
		generate: func(_ context.Context, data []byte) ([]Q, error) { return []Q{p.Generate(slices.Clone(data))}, nil },
		simpler:  p.Simpler,
		settings: settings{p.Reset, p.Records},
	}, nil
}

func word[Q any](q Q) string { return fmt.Sprintf("%+v", q) }

func judge[Q any, A comparable](_ Q, outcomes []outcome[A]) harness.Kind {
	if slices.ContainsFunc(outcomes, func(o outcome[A]) bool { return o.err != nil }) {
		return harness.Crash
	}
	return harness.Verdict(!slices.ContainsFunc(outcomes, func(o outcome[A]) bool { return o.answer != outcomes[0].answer }))
}

func disagreementOf[Q any, A comparable](q Q, outcomes []outcome[A]) *Disagreement[Q, A] {
	d := &Disagreement[Q, A]{Query: q, Answers: map[string]A{}, Errors: map[string]error{}}
	for _, o := range outcomes {
		if o.err != nil {
			d.Errors[o.solver] = o.err
		} else {
			d.Answers[o.solver] = o.answer
		}
	}
	return d
}

func disagreement[Q any, A comparable](result harness.Result[Q, []outcome[A]]) error {
	failed := result.Smallest
	d := disagreementOf(failed.Queries[failed.Blamed], failed.Answers[failed.Blamed])
	d.After, d.Wrong, d.Asked, d.Record = failed.Queries[:failed.Blamed], result.Wrong, result.Checked, result.Record
	return d
}

func recordOf[Q any, A comparable](ctx context.Context, failed harness.Observation[Q, []outcome[A]]) (record.Record, error) {
	r, err := problem.Recorder[Q, []outcome[A]](record.GoProblem, nil, nil, entry)(ctx, failed)
	if err == nil {
		r.Entries[failed.Blamed].Answers = disagreementOf(failed.Queries[failed.Blamed], failed.Answers[failed.Blamed]).answers()
	}
	return r, err
}

func entry[Q any](_ context.Context, q Q) (record.Entry, error) {
	text, err := json.Marshal(q)
	if err != nil {
		return record.Entry{}, err
	}
	if again, err := decode[Q](record.Printable(string(text))); err != nil || !reflect.DeepEqual(again, q) {
		return record.Entry{}, fmt.Errorf("the query does not read back from its JSON, %s", text)
	}
	return record.Entry{Query: string(text), Right: allAlike}, nil
}

func decode[Q any](text string) (q Q, err error) {
	err = json.Unmarshal([]byte(text), &q)
	return q, err
}

func recall[Q any](_ context.Context, r record.Record) (queries []Q, err error) {
	for _, entry := range r.Entries {
		q, _, err := record.Parse(entry, decode[Q], func(right string) (string, error) { return right, nil })
		if err != nil {
			return nil, err
		}
		queries = append(queries, q)
	}
	return queries, nil
}
