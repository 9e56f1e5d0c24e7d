package fuzz

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/problem"
)

const (
	generatedQueries = 10_000
	generatedBytes   = 64
	sweepBatch       = 1024 // queries; the batch that fails is asked again
	sweepShrinkTime  = 30 * time.Second

	// recordFamily stands in a record for a problem that only its author's tests know.
	recordFamily = "go"
)

// An outcome is what one solver made of a query.
type outcome[A any] struct {
	answer A
	err    error
}

const allAlike = "one answer from all solvers"

// harness returns the problem whose answer is the outcomes of the named solvers, and is
// right if they are alike.
func (p Problem[Q, A]) harness(names []string) harness.Problem[Q, []outcome[A]] {
	return harness.Problem[Q, []outcome[A]]{
		Name: recordFamily, Judge: judge[Q, A],
		Query:    func(q Q) string { return fmt.Sprintf("%+v", q) },
		Expected: func(Q) string { return allAlike },
		Given:    func([]outcome[A]) string { return "different answers" },
		Record: func(ctx context.Context, failed harness.Observation[Q, []outcome[A]]) (record.Record, error) {
			r, err := problem.Recorder[Q, []outcome[A]](recordFamily, nil, nil, entry)(ctx, failed)
			if err == nil {
				r.Rerun, r.Entries[failed.Blamed].Answers = "go test", disagreementOf(names, failed).answers()
			}
			return r, err
		},
	}
}

func judge[Q any, A comparable](_ Q, outcomes []outcome[A]) harness.Kind {
	if slices.ContainsFunc(outcomes, func(o outcome[A]) bool { return o.err != nil }) {
		return harness.Crash
	}
	return harness.Verdict(!slices.ContainsFunc(outcomes, func(o outcome[A]) bool { return o.answer != outcomes[0].answer }))
}

func disagreementOf[Q any, A comparable](names []string, failed harness.Observation[Q, []outcome[A]]) *Disagreement[Q, A] {
	d := &Disagreement[Q, A]{Query: failed.Queries[failed.Blamed], Answers: map[string]A{}, Errors: map[string]error{}}
	for i, o := range failed.Answers[failed.Blamed] {
		if o.err != nil {
			d.Errors[names[i]] = o.err
		} else {
			d.Answers[names[i]] = o.answer
		}
	}
	return d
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

// compare puts the queries to all the solvers, and shrinks and records a disagreement.
func (p Problem[Q, A]) compare(ctx context.Context, queries iter.Seq[Q], patience time.Duration) error {
	names := slices.Sorted(maps.Keys(p.Solvers))
	var all harness.Func[Q, []outcome[A]] = func(q Q) ([]outcome[A], error) {
		return harness.Map(names, func(name string) (o outcome[A]) {
			o.answer, o.err = harness.Func[Q, A](p.Solvers[name]).Call(q)
			return o
		}), nil
	}
	result, err := harness.Run(ctx, p.harness(names), harness.Domain[Q]{
		Batches:    harness.Batched(queries, 1, sweepBatch),
		Complexity: func(Q) uint32 { return 0 }, // so the first is blamed
		Simpler:    p.Simpler,
	}, all.Subject(), harness.Options{ShrinkTime: patience})
	switch {
	case err != nil:
		return err
	case result.Checked == 0:
		return errors.New("the problem's Domain is empty")
	case result.Failure == nil:
		return nil
	}
	d := disagreementOf(names, result.Smallest)
	if d.Wrong, d.Asked = result.Wrong, result.Checked; p.Records == "" {
		return d
	}
	r, err := result.Recorded(ctx)
	path := ""
	if err == nil {
		path, err = r.Save(p.Records)
	}
	if err != nil {
		return fmt.Errorf("%w; it could not be recorded: %w", d, err)
	}
	d.Record = path
	return d
}

func decode[Q any](text string) (q Q, err error) {
	err = json.Unmarshal([]byte(text), &q)
	return q, err
}

// replay refuses a problem that is not complete, and asks its recorded queries.
func (p Problem[Q, A]) replay(ctx context.Context) error {
	switch {
	case len(p.Solvers) < 2:
		return errors.New("a problem needs two or more Solvers")
	case p.Domain == nil && p.Generate == nil:
		return errors.New("a problem needs a Domain or a Generate")
	case p.Records == "":
		return nil
	}
	files, err := record.Load(p.Records)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, record.ErrNone) {
		return nil
	} else if err != nil {
		return err
	}
	var queries []Q
	for _, file := range files {
		for _, entry := range file.Entries {
			q, _, err := record.Parse(entry, decode[Q], func(right string) (string, error) { return right, nil })
			if err != nil {
				return err
			}
			queries = append(queries, q)
		}
	}
	return p.compare(ctx, slices.Values(queries), sweepShrinkTime)
}
