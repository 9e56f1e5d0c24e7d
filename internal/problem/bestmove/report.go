package bestmove

import (
	"context"
	"io"
	"slices"

	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/report/phrase"
	"github.com/crosscheck/crosscheck/internal/stress"
	"github.com/crosscheck/crosscheck/internal/subject"
)

// A Report is the loop's report, and what the engine's searches showed besides.
type Report struct {
	stress.Report
	*Summary
}

// Test runs the loop on the engine that a command starts.
func (p *Problem) Test(ctx context.Context, domain problem.Domain[Query], command []string, options stress.Options) (Report, error) {
	engine := subject.NewEngine(p, command)
	result, err := stress.Run(ctx, p, domain, engine, options)
	report := Report{result.Report, p.summary}
	if err != nil || !p.Play || result.Failure == nil || !slices.Contains(faults, result.Kind) {
		return report, err
	}
	// The loop can drop only whole games. As single searches, they shrink further.
	searches := *p
	searches.Play, searches.Strict, options.Progress = false, false, nil
	shorter, err := stress.Run(ctx, &searches, searchesOf(result.Smallest.Answers), subject.NewEngine(&searches, command), options)
	if err == nil && shorter.Failure != nil {
		shorter.Findings = result.Findings
		shorter.Checked, shorter.Wrong, shorter.Runs = result.Checked, result.Wrong, result.Runs+shorter.Runs
		report.Report = shorter.Report
	}
	return report, err
}

// Print writes the report for a person.
func (r Report) Print(w io.Writer) {
	r.PrintAs(w, "no fault in "+phrase.Number(r.Searches)+" searches")
	r.Summary.Print(w)
}
