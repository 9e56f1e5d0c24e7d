package harness

import (
	"context"
	"time"
)

// Replay runs the subject once on the queries of a record. A failure is neither
// shrunk nor diagnosed, but a wrong answer is confirmed to be wrong.
func Replay[Q, A any](ctx context.Context, p Problem[Q, A], queries []Q, under Subject[Q, A], timeout time.Duration) (Report, error) {
	report := newReport(p.Info())
	r, err := ask(ctx, p, under, batchOf(under, queries), timeout)
	if err != nil || !r.failed() {
		return report, err
	}
	if r.wrong != nil {
		err = confirm(ctx, p, &report, queries[r.blamed])
	}
	report.Status, report.Failure = Disagree, newFailure(p, under, r)
	return report, err
}
