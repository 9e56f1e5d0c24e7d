package bestmove

import (
	"context"
	"io"
	"slices"

	"github.com/crosscheck/crosscheck/internal/harness"
)

// A Report is the loop's report, and what the engine's searches showed besides.
type Report struct {
	harness.Report
	*Summary
}

// stress runs the loop on the engine that a command starts.
func (p *Problem) stress(ctx context.Context, domain harness.Domain[Query], command []string, options harness.Options) (harness.Outcome, error) {
	if err := p.vet(ctx, command, options); err != nil {
		return nil, err
	}
	result, err := harness.Run(ctx, p.Harness(), domain, p.start(command), options)
	report := Report{result.Report, p.summary}
	if err != nil || result.Failure == nil || !slices.Contains(faults, result.Kind) {
		return report, err
	}
	if p.Play {
		// The loop can drop only whole games. As single searches, they shrink further.
		err = p.shorten(ctx, &report, searchesOf(result.Smallest.Answers), command, options)
	}
	if err == nil && report.Queries > harness.ShortInput {
		// A real engine's hash table is so chaotic that often no search can be dropped.
		// Another of its faults may need none before it.
		err = p.shorten(ctx, &report, eachAlone(p.summary.faulty), command, options)
	}
	return report, err
}

// shorten puts some searches to the engine. A failure among them replaces the report's.
func (p *Problem) shorten(ctx context.Context, report *Report, domain harness.Domain[Query], command []string, options harness.Options) error {
	searches := *p
	searches.Play, searches.Strict, options.Progress = false, false, nil
	shorter, err := harness.Run(ctx, searches.Harness(), domain, searches.start(command), options)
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
	r.PrintAs(w, "no fault in "+harness.Number(r.Searches)+" searches")
	r.Summary.Print(w)
}
