package harness

import (
	"bytes"
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/sys/child"
)

// A Status says whether the program passed.
type Status string

// The statuses.
const (
	Agree    Status = "agree"
	Disagree Status = "disagree"
)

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

	record record.Record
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

func newReport(info Info) Report {
	report := Report{Status: Agree, Problem: info.Name, Notes: []string{}, Checks: []string{}}
	report.Rules = LabelOf(info.Rules)
	return report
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

func newFailure[Q, A any](p Problem[Q, A], under Subject[Q, A], r trial[Q, A]) *Failure {
	failure := &Failure{Kind: r.Kind, Cause: r.Cause, Input: string(r.Input), Queries: len(r.Queries), Stderr: lastLines(r.Stderr)}
	if r.Hint != "" {
		failure.Cause += "; " + r.Hint
	}
	short := len(r.Queries) <= ShortInput
	if replayer, ok := under.(Replayer); ok && short {
		failure.Replay = replayer.Replay(failure.Input)
	} else if command := under.Command(); short && command != nil {
		lines := strings.Split(strings.TrimSuffix(failure.Input, "\n"), "\n")
		failure.Replay = child.Quote(append([]string{"printf", `%s\n`}, lines...)...) + " | " + child.Quote(command...)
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

// newRecord returns an empty record if the problem keeps none.
func (s *session[Q, A]) newRecord(ctx context.Context, r trial[Q, A], failure *Failure) (record.Record, error) {
	recorder, ok := s.problem.(Recorder[Q])
	if !ok {
		return record.Record{}, nil
	}
	entries := make([]record.Entry, len(r.Queries))
	for i, q := range r.Queries {
		var err error
		if entries[i], err = recorder.Record(ctx, q); err != nil {
			return record.Record{}, err
		}
	}
	said := record.Answer{Solver: child.Quote(s.subject.Command()...), Text: cmp.Or(r.given(s.problem), string(r.Kind))}
	entries[r.blamed].Answers = []record.Answer{said}
	note := append([]string{string(failure.Kind) + ": " + failure.Cause}, failure.Findings...)
	info := s.problem.Info()
	return record.Record{Kind: record.Found, Problem: info.Family, Rules: info.Rules, Settings: info.Settings, Note: strings.Join(note, "\n"), Entries: entries}, nil
}

// Save writes the failure into dir as a record that replays against the command,
// and puts its path in the report.
func (r *Report) Save(dir string, command []string) error {
	path := filepath.ToSlash(filepath.Join(dir, r.record.Name()))
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	regress := []string{"crosscheck", "regress", path, "--problem", r.record.Problem, "--"}
	r.record.Rerun = child.Quote(slices.Concat(regress, command)...)
	path, err := r.record.Save(dir)
	if err != nil {
		return err
	}
	r.Record = path
	if r.Replay == "" {
		r.Replay = r.record.Rerun
	}
	return nil
}
