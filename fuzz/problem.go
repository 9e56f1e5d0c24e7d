package fuzz

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/positions"
)

// A Problem sets two or more solvers of any problem against each other. Each must
// give the same answer A to every query Q. An error or a panic is a disagreement.
// The solvers are called from one goroutine at a time.
type Problem[Q any, A comparable] struct {
	Solvers map[string]func(Q) (A, error) // by name

	// Domain yields every query, best the simplest first. Generate turns any bytes
	// into a query. A problem needs at least one of them.
	Domain   iter.Seq[Q]
	Generate func(data []byte) Q

	// Simpler, if set, yields queries to try in the place of one that fails. It must
	// not lead in a circle.
	Simpler func(Q) iter.Seq[Q]

	// Records, if set, is a folder of this problem's own. A disagreement is saved
	// there, with its query as JSON, and is asked again by every later test.
	Records string
}

// A Disagreement is the error for solvers that differ.
type Disagreement[Q any, A comparable] struct {
	Query   Q                // the simplest that was found
	Answers map[string]A     // by the solver's name
	Errors  map[string]error // of the solvers that failed or panicked

	Wrong, Asked int64  // counts of queries
	Record       string // the path of its record, if any
}

// Test asks the recorded queries, and then the whole domain or, if there is none,
// 10,000 generated queries that are the same every time. The error for solvers that
// differ is a [*Disagreement].
func (p Problem[Q, A]) Test(ctx context.Context) error {
	if err := p.replay(ctx); err != nil {
		return err
	}
	if p.Domain != nil {
		return p.compare(ctx, p.Domain, sweepShrinkTime)
	}
	return p.compare(ctx, func(yield func(Q) bool) {
		for seed := uint64(0); seed < generatedQueries && yield(p.Generate(positions.Noise(seed, generatedBytes))); seed++ {
		}
	}, sweepShrinkTime)
}

// Fuzz makes f a fuzz test that asks the recorded queries, and then those that
// Generate makes of the fuzzer's inputs. Without -fuzz, it tries a few inputs.
func (p Problem[Q, A]) Fuzz(f *testing.F) {
	f.Helper()
	if p.Generate == nil {
		f.Fatal("fuzzing needs the problem's Generate")
	}
	if err := p.replay(f.Context()); err != nil {
		f.Fatal(err)
	}
	for seed := range uint64(16) {
		f.Add(positions.Noise(seed, generatedBytes))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := p.compare(t.Context(), slices.Values([]Q{p.Generate(data)}), shrinkTime); err != nil {
			t.Fatal(err)
		}
	})
}

func (d *Disagreement[Q, A]) Error() string {
	var said []string
	for _, answer := range d.answers() {
		said = append(said, answer.Solver+": "+answer.Text)
	}
	text := fmt.Sprintf("the solvers disagree on %d of %d queries; for %+v, %s", d.Wrong, d.Asked, d.Query, strings.Join(said, ", "))
	if d.Record != "" {
		text += "; see " + d.Record
	}
	return text
}

// Unwrap returns the solvers' errors.
func (d *Disagreement[Q, A]) Unwrap() []error { return slices.Collect(maps.Values(d.Errors)) }

// answers words what each solver said, in the order of their names.
func (d *Disagreement[Q, A]) answers() (answers []record.Answer) {
	for name, answer := range d.Answers {
		answers = append(answers, record.Answer{Solver: name, Text: fmt.Sprintf("%+v", answer)})
	}
	for name, err := range d.Errors {
		answers = append(answers, record.Answer{Solver: name, Text: err.Error()})
	}
	slices.SortFunc(answers, func(a, b record.Answer) int { return cmp.Compare(a.Solver, b.Solver) })
	return answers
}
