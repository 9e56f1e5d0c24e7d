package bestmove

import (
	"context"
	"io"
	"slices"

	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/report/phrase"
	"github.com/crosscheck/crosscheck/internal/shrink"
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
	if err != nil || result.Failure == nil || !slices.Contains(faults, result.Kind) {
		return report, err
	}
	if p.Play {
		// The loop can drop only whole games. As single searches, they shrink further.
		err = p.shorten(ctx, &report, searchesOf(result.Smallest.Answers), command, options)
	}
	if err == nil && report.Queries > shrink.Short {
		// A real engine's hash table is so chaotic that often no search can be dropped.
		// Another of its faults may need none before it.
		err = p.shorten(ctx, &report, eachAlone(p.summary.faulty), command, options)
	}
	return report, err
}

// shorten puts some searches to the engine. A failure among them replaces the report's.
func (p *Problem) shorten(ctx context.Context, report *Report, domain problem.Domain[Query], command []string, options stress.Options) error {
	searches := *p
	searches.Play, searches.Strict, options.Progress = false, false, nil
	shorter, err := stress.Run(ctx, &searches, domain, subject.NewEngine(&searches, command), options)
	report.Runs += shorter.Runs
	if err == nil && shorter.Failure != nil {
		shorter.Findings = report.Findings
		shorter.Checked, shorter.Wrong, shorter.Runs = report.Checked, report.Wrong, report.Runs
		report.Report = shorter.Report
	}
	return err
}

// Print writes the report for a person.
func (r Report) Print(w io.Writer) {
	r.PrintAs(w, "no fault in "+phrase.Number(r.Searches)+" searches")
	r.Summary.Print(w)
}
