package harness

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/sys/child"
)

// A Status is the outcome of a test, of a record or of a solver's answer to one.
type Status string

// The statuses.
const (
	Agree    Status = "agree"    // someone answered, and nobody wrongly
	Disagree Status = "disagree" // someone answered wrongly
	Unknown  Status = "unknown"  // nobody could answer within their budget
	Skipped  Status = "skipped"  // the record cannot be put to the subject
)

// An Outcome is a [Report], or one to which a problem has added. It is printed as JSON,
// or by its Print method.
type Outcome interface {
	Print(io.Writer)
	Failed() bool
	Save(ctx context.Context, dir string, command []string) error
}

// A Report is the outcome of [Run]. Nothing in it is a program's raw output.
type Report struct {
	Status  Status `json:"status"`
	Problem string `json:"problem"`
	Rules
	Checked int64    `json:"checked"` // distinct queries whose answer was judged
	Wrong   int64    `json:"wrong"`   // in the pass that failed
	Runs    int      `json:"runs"`
	Notes   []string `json:"notes"`
	Checks  []string `json:"checks"` // those that stand behind the right answers
	*Failure

	newRecord func(context.Context) (record.Record, error) // late, since it may be costly
}

// A Failure is what went wrong, on one input.
type Failure struct {
	Kind    Kind   `json:"kind"`
	Cause   string `json:"cause"`
	Input   string `json:"input"`
	Queries int    `json:"queries"`        // how many the input holds
	Case    *Case  `json:"case,omitempty"` // nil if no query is to blame
	Diagnosis
	Stderr string `json:"stderr"` // its last lines
	Replay string `json:"replay,omitempty"`
	Record string `json:"record,omitempty"` // the path, after Save
}

// A Case is the query to blame.
type Case struct {
	Query    string `json:"query"`
	Expected string `json:"expected"`
	Given    string `json:"given,omitempty"` // if the output could be read
	Explanation
}

func newReport(problem string, rules Rules) Report {
	return Report{Status: Agree, Problem: problem, Rules: rules, Notes: []string{}, Checks: []string{}}
}

// Failed reports whether the subject failed.
func (r Report) Failed() bool { return r.Failure != nil }

func (r *Report) note(sentences ...string) {
	for _, sentence := range sentences {
		if !slices.Contains(r.Notes, sentence) {
			r.Notes = append(r.Notes, sentence)
		}
	}
}

func newFailure[Q, A any](p *Problem[Q, A], under Subject[Q, A], r trial[Q, A]) *Failure {
	failure := &Failure{Kind: r.Kind, Cause: r.Cause, Input: string(r.Input), Queries: len(r.Queries), Stderr: lastLines(r.Stderr)}
	if r.Hint != "" {
		failure.Cause += "; " + r.Hint
	}
	short := len(r.Queries) <= ShortInput
	if short {
		failure.Replay = under.Replay(failure.Input)
	}
	if q := r.Queries[r.blamed]; !r.Unasked && (short || r.wrong != nil || r.Reached > 0) {
		failure.Case = &Case{Query: p.Query(q), Expected: p.Expected(q), Given: r.given(p)}
	}
	return failure
}

// lastLines returns the end of standard error, with room for a short stack trace.
func lastLines(stderr []byte) string {
	const most = 20
	lines := slices.Collect(bytes.Lines(bytes.TrimRight(stderr, "\r\n")))
	return child.Printable(bytes.Join(lines[max(len(lines)-most, 0):], nil))
}

// Recorded returns the record of the failure. The problem must keep records.
func (r Report) Recorded(ctx context.Context) (record.Record, error) { return r.newRecord(ctx) }

// newRecord adds what the subject said, unless the problem has put that better.
func (s *session[Q, A]) newRecord(ctx context.Context, failed trial[Q, A], failure *Failure) (record.Record, error) {
	r, err := s.problem.Record(ctx, failed.observed())
	if err != nil {
		return r, err
	}
	if blamed := &r.Entries[failed.blamed]; blamed.Answers == nil {
		solver := cmp.Or(child.Quote(s.subject.Command()...), "the test")
		blamed.Answers = []record.Answer{{Solver: solver, Text: cmp.Or(failed.given(s.problem), string(failed.Kind))}}
	}
	note := append([]string{string(failure.Kind) + ": " + failure.Cause}, failure.Findings...)
	r.Kind, r.Note = record.Found, strings.Join(note, "\n")
	return r, nil
}

// Save writes the failure into dir as a record that replays against the command,
// and puts its path in the report.
func (r Report) Save(ctx context.Context, dir string, command []string) error {
	saved, err := r.Recorded(ctx)
	if err != nil {
		return err
	}
	saved.Rerun = child.Quote(slices.Concat(saved.Regress(dir), []string{"--problem", saved.Problem, "--"}, command)...)
	path, err := saved.Save(dir)
	if err == nil {
		r.Record, r.Replay = path, cmp.Or(r.Replay, saved.Rerun)
	}
	return err
}
