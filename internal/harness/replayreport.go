package harness

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/internal/harness/record"
)

// A ReplayReport is the outcome of a replay.
type ReplayReport struct {
	Status  Status         `json:"status"`
	Records []RecordResult `json:"records"`
}

// A RecordResult is the outcome of one record. Each solver that was asked is either in
// Agreed, or in Wrong, or in Undecided.
type RecordResult struct {
	File    string      `json:"file"`
	Kind    record.Kind `json:"kind"`
	Problem string      `json:"problem"`
	Rules
	Status Status `json:"status"`

	Agreed    []string  `json:"agreed"`
	Undecided []string  `json:"undecided"` // ran out of budget on some query
	Wrong     []Mistake `json:"wrong"`
	Reason    string    `json:"reason,omitempty"` // why it was skipped
	Checks    []string  `json:"checks,omitempty"` // those that confirm a program's wrong answer
}

// A Mistake is an answer that differs from the record's.
type Mistake struct {
	record.Answer
	Query  string `json:"query,omitempty"` // empty if a program failed on no query in particular
	Right  string `json:"right,omitempty"`
	Stderr string `json:"stderr,omitempty"` // the last lines of a program's
}

// An Opinion is one solver's answer to one query of a record.
type Opinion struct {
	Solver, Query string
	Given, Right  string
	Status        Status // Unknown if it ran out of budget
	Stderr        string // the last lines of a program's
}

// NewRecordResult returns the outcome of a record that nobody has answered yet.
func NewRecordResult(file record.File, rules Rules) *RecordResult {
	return &RecordResult{
		File: filepath.ToSlash(file.Path), Kind: file.Kind, Problem: file.Problem, Rules: rules,
		Agreed: []string{}, Undecided: []string{}, Wrong: []Mistake{},
	}
}

// Count adds a solver's opinion.
func (r *RecordResult) Count(o Opinion) {
	switch o.Status {
	case Agree:
		r.Agreed = with(r.Agreed, o.Solver)
	case Unknown:
		r.Undecided = with(r.Undecided, o.Solver)
	default:
		r.Wrong = append(r.Wrong, Mistake{record.Answer{Solver: o.Solver, Text: o.Given}, o.Query, o.Right, o.Stderr})
	}
}

func with(solvers []string, solver string) []string {
	if slices.Contains(solvers, solver) {
		return solvers
	}
	return append(solvers, solver)
}

// Add closes a result, in which each solver now counts by its worst answer.
func (report *ReplayReport) Add(r *RecordResult) {
	erred := func(solver string) bool {
		return slices.ContainsFunc(r.Wrong, func(m Mistake) bool { return m.Solver == solver })
	}
	r.Undecided = slices.DeleteFunc(r.Undecided, erred)
	r.Agreed = slices.DeleteFunc(r.Agreed, func(solver string) bool { return erred(solver) || slices.Contains(r.Undecided, solver) })
	switch {
	case r.Reason != "":
		r.Status = Skipped
	case len(r.Wrong) > 0:
		r.Status = Disagree
	case len(r.Agreed) > 0:
		r.Status = Agree
	default:
		r.Status = Unknown
	}
	report.Records = append(report.Records, *r)

	fromBest := []Status{Skipped, Agree, Unknown, Disagree}
	if slices.Index(fromBest, r.Status) > slices.Index(fromBest, report.Status) {
		report.Status = r.Status
	}
}

// Print writes the report for a person.
func (report ReplayReport) Print(w io.Writer) {
	counts := make(map[Status]int)
	for _, r := range report.Records {
		counts[r.Status]++
		r.print(w)
	}
	var totals []string
	for _, status := range []Status{Agree, Disagree, Unknown, Skipped} {
		if counts[status] > 0 {
			totals = append(totals, fmt.Sprint(status, ": ", counts[status]))
		}
	}
	fmt.Fprintf(w, "Records: %d (%s)\n", len(report.Records), strings.Join(totals, ", "))
}

func (r RecordResult) print(w io.Writer) {
	const indent = "          "
	fmt.Fprintf(w, "%-9s %s (%s)\n", r.Status, r.File, cmp.Or(r.Rules.String(), r.Problem))
	if r.Reason != "" {
		fmt.Fprintln(w, indent+r.Reason)
	}
	for _, m := range r.Wrong {
		if m.Query != "" {
			fmt.Fprintf(w, indent+"query: %s\n"+indent+"  right: %s\n", m.Query, m.Right)
		}
		fmt.Fprintf(w, indent+"  %s: %s\n", m.Solver, m.Text)
		for line := range strings.Lines(m.Stderr) {
			fmt.Fprintln(w, indent+"  stderr:", strings.TrimSuffix(line, "\n"))
		}
	}
	if len(r.Undecided) > 0 {
		fmt.Fprintf(w, indent+"out of budget: %s; in agreement: %s\n",
			strings.Join(r.Undecided, ", "), cmp.Or(strings.Join(r.Agreed, ", "), "none"))
	}
}
