package harness

import (
	"context"
	"fmt"
	"time"
)

// Replay runs the subject once on the queries of a record. A failure is neither
// shrunk nor diagnosed, but a wrong answer is confirmed to be wrong.
func Replay[Q, A any](ctx context.Context, p Problem[Q, A], queries []Q, under Subject[Q, A], timeout time.Duration) (Report, error) {
	report := newReport(p.Name, p.Rules)
	r, err := ask(ctx, &p, under, batchOf(under, queries), timeout)
	if err != nil || !r.failed() {
		return report, err
	}
	if r.wrong != nil {
		err = confirm(ctx, &p, &report, queries[r.blamed])
	}
	report.Status, report.Failure = Disagree, newFailure(&p, under, r)
	return report, err
}

// Opinion returns the report of a replay as the opinion of the named subject.
func (r Report) Opinion(name string) Opinion {
	o := Opinion{Solver: name, Status: r.Status}
	if r.Failure == nil {
		return o
	}
	o.Given, o.Stderr = fmt.Sprintf("%s: %s", r.Kind, r.Cause), r.Stderr
	if r.Case != nil {
		o.Query, o.Right = r.Case.Query, r.Case.Expected
		if r.Kind == WrongAnswer && r.Case.Given != "" {
			o.Given = r.Case.Given
		}
	}
	return o
}
