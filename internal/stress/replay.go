package stress

import (
	"context"
	"time"

	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/subject"
)

// Replay runs the subject once on the queries of a record. The failure is nil if
// the subject is right; it is neither shrunk nor diagnosed.
func Replay[Q, A any](ctx context.Context, p problem.Problem[Q, A], queries []Q, under subject.Subject[Q, A], timeout time.Duration) (*Failure, error) {
	r, err := ask(ctx, p, under, batchOf(under, queries), timeout)
	if err != nil || !r.failed() {
		return nil, err
	}
	return newFailure(p, under, r), nil
}
