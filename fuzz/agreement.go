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

// agreement is the problem whose answer is all the solvers' outcomes, and is right
// if they are alike.
type agreement[Q any, A comparable] struct{}

func (agreement[Q, A]) Info() harness.Info {
	return harness.Info{Name: recordFamily, Family: recordFamily}
}
func (agreement[Q, A]) Query(q Q) string          { return fmt.Sprintf("%+v", q) }
func (agreement[Q, A]) Expected(Q) string         { return "one answer from all solvers" }
func (agreement[Q, A]) Given([]outcome[A]) string { return "different answers" }

func (agreement[Q, A]) Judge(_ Q, outcomes []outcome[A]) harness.Kind {
	if slices.ContainsFunc(outcomes, func(o outcome[A]) bool { return o.err != nil }) {
		return harness.Crash
	}
	return harness.Verdict(!slices.ContainsFunc(outcomes, func(o outcome[A]) bool { return o.answer != outcomes[0].answer }))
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
	result, err := harness.Run(ctx, agreement[Q, A]{}, harness.Domain[Q]{
		Batches:    batches(queries),
		Complexity: func(Q) uint32 { return 0 }, // so the first is blamed
		Simpler:    p.Simpler,
	}, all, harness.Options{ShrinkTime: patience})
	switch {
	case err != nil:
		return err
	case result.Checked == 0:
		return errors.New("the problem's Domain is empty")
	case result.Failure == nil:
		return nil
	}
	d := &Disagreement[Q, A]{
		Query: result.Smallest.Queries[result.Blamed], Answers: map[string]A{}, Errors: map[string]error{},
		Wrong: result.Wrong, Asked: result.Checked,
	}
	for i, o := range result.Smallest.Answers[result.Blamed] {
		if o.err != nil {
			d.Errors[names[i]] = o.err
		} else {
			d.Answers[names[i]] = o.answer
		}
	}
	if err := p.save(d); err != nil {
		return fmt.Errorf("%w; it could not be recorded: %w", d, err)
	}
	return d
}

func batches[Q any](queries iter.Seq[Q]) iter.Seq2[[]Q, error] {
	return func(yield func([]Q, error) bool) {
		var batch []Q
		for q := range queries {
			if batch = append(batch, q); len(batch) == sweepBatch {
				if !yield(batch, nil) {
					return
				}
				batch = nil
			}
		}
		if batch != nil {
			yield(batch, nil)
		}
	}
}

func (p Problem[Q, A]) save(d *Disagreement[Q, A]) error {
	if p.Records == "" {
		return nil
	}
	text, err := json.Marshal(d.Query)
	if err != nil {
		return err
	}
	if again, err := decode[Q](record.Printable(string(text))); err != nil || !reflect.DeepEqual(again, d.Query) {
		return fmt.Errorf("the query does not read back from its JSON, %s", text)
	}
	r := record.Record{Kind: record.Found, Problem: recordFamily, Rerun: "go test", Entries: []record.Entry{
		{Query: string(text), Right: agreement[Q, A]{}.Expected(d.Query), Answers: d.answers()},
	}}
	path, err := r.Save(p.Records)
	if err == nil {
		d.Record = path
	}
	return err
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
