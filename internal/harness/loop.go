package harness

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"

	"github.com/crosscheck/crosscheck/internal/harness/record"
)

// Options configure [Observation].
type Options struct {
	Timeout       time.Duration         // for one run; by default, the problem's
	ShrinkTime    time.Duration         // no run that only shrinks starts after it
	Jobs          int                   // how many runs of a pass may be under way at once; by default, one
	SkipDiagnosis bool                  // leave the mistake behind a failure unnamed
	Progress      func(done, total int) // counts the first pass; may be nil
}

// A session is one test of one subject.
type session[Q, A any] struct {
	problem  *Problem[Q, A]
	domain   Domain[Q]
	subject  Subject[Q, A]
	options  Options
	observer Observer[Q, A] // nil if the problem has no diagnosis
	report   Report
	perRun   atomic.Int64 // the most queries that the subject's pace allows; 0 until a run is too slow
}

// A Result is a report, and the queries and answers that it puts into words.
type Result[Q, A any] struct {
	Report
	Smallest Observation[Q, A] // the run that failed, shrunk
}

// Run tests the subject. It gets the whole domain, and then the same queries in other
// orders and batches, to bring out state that leaks between them. The first pass that
// fails ends the test. Its failure is run again, shrunk, confirmed and explained.
//
// Whatever the subject does is in the report. An error means
// that it could not be started, or that the test could not be finished.
func Run[Q, A any](ctx context.Context, p Problem[Q, A], domain Domain[Q], under Subject[Q, A], options Options) (Result[Q, A], error) {
	options.Timeout = cmp.Or(options.Timeout, p.Timeout)
	s := &session[Q, A]{problem: &p, domain: domain, subject: under, options: options, report: newReport(p.Name, p.Rules)}
	s.report.note(domain.Notes...)
	// The proof comes first, as it is quick beside the test that rests on it.
	if err := confirm(ctx, &p, &s.report); err != nil {
		return Result[Q, A]{}, err
	}
	if p.NewObserver != nil && !options.SkipDiagnosis {
		s.observer = p.NewObserver()
	}
	sum, err := s.runPasses(ctx)
	if err != nil {
		return Result[Q, A]{}, err
	}
	if sum.worst.failed() {
		return s.conclude(ctx, sum)
	}
	return Result[Q, A]{Report: s.report}, nil
}

// runPasses returns the tally of the first pass that fails, if any does.
func (s *session[Q, A]) runPasses(ctx context.Context) (passOutcome[Q, A], error) {
	sum, err := s.runPass(ctx, s.domain.Batches, FirstPass)
	s.report.Checked = sum.checked
	if err != nil || sum.worst.failed() {
		return sum, err
	}
	for _, pass := range laterPasses(s.domain) {
		if sum, err = s.runPass(ctx, pass, LaterPass); err != nil || sum.worst.failed() {
			s.report.note("it was right on every input in the first order, and failed in another order or batch")
			break
		}
	}
	return sum, err
}

// try runs the subject once, and keeps what the run shows.
func (s *session[Q, A]) try(ctx context.Context, batch Batch[Q], timeout time.Duration, phase Phase) (trial[Q, A], error) {
	r, err := ask(ctx, s.problem, s.subject, batch, timeout)
	if err != nil {
		return r, err
	}
	return s.keep(r, phase), nil
}

func (s *session[Q, A]) keep(r trial[Q, A], phase Phase) trial[Q, A] {
	r.phase = phase
	s.report.Runs++
	s.report.note(r.Notes...)
	if s.observer != nil {
		s.observer.Observe(r.observed())
	}
	return r
}

// confirm runs the problem's own checks, if it has any, and lists them in the report.
func confirm[Q, A any](ctx context.Context, p *Problem[Q, A], report *Report, queries ...Q) error {
	if p.Confirm == nil {
		return nil
	}
	checks, err := p.Confirm(ctx, queries)
	report.Checks = append([]string{}, checks...) // in JSON a list, never null
	return err
}

// conclude turns a pass that failed into the result.
func (s *session[Q, A]) conclude(ctx context.Context, failed passOutcome[Q, A]) (Result[Q, A], error) {
	smallest, err := s.shrink(ctx, failed.worst)
	if err != nil {
		return Result[Q, A]{}, err
	}
	if err := confirm(ctx, s.problem, &s.report, smallest.Queries[smallest.blamed]); err != nil {
		return Result[Q, A]{}, err
	}
	failure := newFailure(s.problem, s.subject, smallest)
	if err := s.diagnose(ctx, failed.worst, failure); err != nil {
		return Result[Q, A]{}, err
	}
	if failure.Order, err = s.orderDependence(ctx, failed.worst, smallest); err != nil {
		return Result[Q, A]{}, err
	}
	if s.problem.Explain != nil && failure.Case != nil {
		if failure.Case.Explanation, err = s.problem.Explain(ctx, smallest.Queries[smallest.blamed], smallest.blamedAnswer()); err != nil {
			return Result[Q, A]{}, err
		}
	}
	s.report.Status, s.report.Wrong, s.report.Failure = Disagree, failed.wrong, failure
	s.report.newRecord = func(ctx context.Context) (record.Record, error) { return s.newRecord(ctx, smallest, failure) }
	return Result[Q, A]{s.report, smallest.observed()}, nil
}

func (s *session[Q, A]) diagnose(ctx context.Context, failed trial[Q, A], failure *Failure) (err error) {
	if s.observer != nil {
		failure.Diagnosis, err = s.observer.Diagnose(ctx, failed.observed(), func(ctx context.Context, queries []Q) ([]A, error) {
			s.report.Runs++
			reply, err := s.subject.Ask(ctx, batchOf(s.subject, queries), s.options.Timeout)
			return reply.Answers, err
		})
	}
	// In JSON these are lists, never null.
	failure.Findings = append([]string{}, failure.Findings...)
	failure.Common = append([]string{}, failure.Common...)
	return err
}
