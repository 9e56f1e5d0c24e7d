package stress

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/internal/record"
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
	Status  Status   `json:"status"`
	Problem string   `json:"problem"`
	Rules   string   `json:"rules,omitempty"`
	Checked int64    `json:"checked"` // distinct queries whose answer was judged
	Wrong   int64    `json:"wrong"`   // in the pass that failed
	Runs    int      `json:"runs"`
	Notes   []string `json:"notes"`
	*Failure

	record record.Record
}

// A Failure is what went wrong, on one input.
type Failure struct {
	Kind      Kind     `json:"kind"`
	Cause     string   `json:"cause"`
	Input     string   `json:"input"`
	Queries   int      `json:"queries"`        // how many the input holds
	Case      *Case    `json:"case,omitempty"` // nil if no query is to blame
	Diagnosis []string `json:"diagnosis"`
	Common    []string `json:"common"` // what all the wrong answers share
	Stderr    string   `json:"stderr"` // its last lines
	Replay    string   `json:"replay,omitempty"`
	Record    string   `json:"record,omitempty"` // the path, after Save
}

// A Case is the query to blame.
type Case struct {
	Query    string `json:"query"`
	Expected string `json:"expected"`
	Given    string `json:"given,omitempty"` // if the output could be read

	Board string   `json:"board,omitempty"` // the position, or the program's board
	FEN   string   `json:"fen,omitempty"`
	Line  []string `json:"line,omitempty"` // best play, in SAN
	Why   string   `json:"why,omitempty"`  // who mates and when, or why nobody does

	RightBoard string `json:"right_board,omitempty"` // one of the many
}

func newReport(o outline) Report {
	report := Report{Status: Agree, Problem: o.name, Notes: []string{}}
	if o.rules != nil {
		report.Rules = o.rules.Name()
	}
	return report
}

func (r *Report) note(sentence string) {
	if !slices.Contains(r.Notes, sentence) {
		r.Notes = append(r.Notes, sentence)
	}
}

func newFailure(f format, program child.Program, t trial) *Failure {
	failure := &Failure{
		Kind: t.kind, Cause: t.cause, Input: string(t.input), Queries: len(t.queries),
		Diagnosis: []string{}, Common: []string{}, Stderr: lastLines(t.run.Stderr),
	}
	if len(t.queries) <= shortInput {
		lines := strings.Split(strings.TrimSuffix(failure.Input, "\n"), "\n")
		failure.Replay = child.Quote(append([]string{"printf", `%s\n`}, lines...)...) + " | " + child.Quote(program.Command...)
	}
	if i := t.culprit(); t.wrong != nil || len(t.queries) <= shortInput {
		failure.Case = &Case{Query: f.line(t.queries[i]), Expected: f.expected(t.queries[i])}
		if t.answers != nil {
			failure.Case.Given, failure.Case.Board = f.given(t.answers[i]), drawn(t.answers[i].board)
		}
	}
	return failure
}

// lastLines returns the end of standard error, with room for a short stack trace.
func lastLines(stderr []byte) string {
	const most = 20
	lines := slices.Collect(bytes.Lines(bytes.TrimRight(stderr, "\r\n")))
	return child.Printable(bytes.Join(lines[max(len(lines)-most, 0):], nil))
}

func newRecord(p Problem, program child.Program, t trial, diagnosis []string) record.Record {
	o := p.outline()
	r := record.Record{
		Kind: record.Found, Problem: o.kind, Rules: o.rules,
		Note: strings.Join(append([]string{string(t.kind) + ": " + t.cause}, diagnosis...), "\n"),
		Queries: mapped(t.queries, func(q query) record.Query {
			return record.Query{Position: q.position, Right: q.right, Pair: q.pair, Impossible: q.impossible}
		}),
	}
	i, said := t.culprit(), string(t.kind)
	if t.answers != nil {
		said = p.given(t.answers[i])
	}
	r.Queries[i].Answers = []record.Answer{{Solver: child.Quote(program.Command...), Text: said}}
	return r
}

// Save writes the failure into dir as a record that replays against the command,
// and puts its path in the report.
func (r *Report) Save(dir string, command []string) error {
	path := filepath.ToSlash(filepath.Join(dir, r.record.Name()))
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	regress := []string{"crosscheck", "regress", path, "--problem", string(r.record.Problem), "--"}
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
