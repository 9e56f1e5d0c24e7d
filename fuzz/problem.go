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

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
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
	// not lead in a circle. A generated query is shrunk without it too, as far as
	// fewer and lower bytes make a simpler one.
	Simpler func(Q) iter.Seq[Q]

	// Reset and Records, if set, are as the options [Reset] and [Records]. A record
	// holds its queries as JSON.
	Reset   func()
	Records string
}

// A Disagreement is the error for solvers that differ.
type Disagreement[Q any, A comparable] struct {
	Query   Q                // the simplest that was found
	Answers map[string]A     // by the solver's name
	Errors  map[string]error // of the solvers that failed or panicked

	After []Q // what they must be asked first to differ, if the problem has a Reset

	Wrong, Asked int64  // counts of queries
	Record       string // the path of its record, if any
}

// Test asks the recorded queries, and then the whole domain or, if there is none,
// 10,000 generated queries that are the same every time. The error for solvers that
// differ is a [*Disagreement].
func (p Problem[Q, A]) Test(ctx context.Context) error {
	c, err := p.check()
	if err != nil {
		return err
	}
	return c.test(ctx, func(ctx context.Context, under harness.Fresh[Q, []outcome[A]]) (harness.Result[Q, []outcome[A]], error) {
		if p.Domain != nil {
			return c.inOrder(ctx, under, p.Domain)
		}
		return c.generated(ctx, under)
	}, disagreement)
}

// Fuzz makes f a fuzz test that asks the recorded queries, and then those that
// Generate makes of the fuzzer's inputs. Without -fuzz, it tries a few inputs.
func (p Problem[Q, A]) Fuzz(f *testing.F) {
	f.Helper()
	if p.Generate == nil {
		f.Fatal("fuzzing needs the problem's Generate")
	}
	c, err := p.check()
	if err != nil {
		f.Fatal(err)
	}
	c.fuzz(f, generatedBytes)
}

func (d *Disagreement[Q, A]) Error() string {
	query := word(d.Query)
	if len(d.After) > 0 {
		query += " after " + listed(d.After, word)
	}
	return fmt.Sprintf("the solvers disagree on %d of %d queries; for %s, %s", d.Wrong, d.Asked, query, d.said()) + seeRecord(d.Record)
}

func (d *Disagreement[Q, A]) said() string {
	return strings.Join(harness.Map(d.answers(), func(a record.Answer) string { return a.Solver + ": " + a.Text }), ", ")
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
