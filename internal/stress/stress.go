// Package stress tests a program on every input of a problem.
//
// The program gets the whole domain, and then the same queries in other orders
// and batches, to bring out state that leaks between them. The first pass that
// fails ends the test. Its failure is run again, shrunk, explained, and compared
// with the catalogue of mistakes.
package stress

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/crosscheck/crosscheck/internal/sys/child"
)

// Options configure [Run].
type Options struct {
	ShrinkTime time.Duration         // no run that only shrinks starts after it
	Progress   func(done, total int) // counts the first pass; may be nil
}

// A Problem is a domain of queries with known answers. It learns from the
// program's answers, and so serves one [Run].
type Problem interface {
	format

	// outline says what is to be tested.
	outline() outline
	// observe sees every run. Those of the first pass cover the domain once.
	observe(t trial, firstPass bool)
	// diagnose returns the known mistakes that fit what was observed.
	diagnose(ctx context.Context, first trial) ([]string, error)
	// explain adds what is known about a query to its case.
	explain(ctx context.Context, q query, c *Case) error
}

// A session is one test of one program.
type session struct {
	problem Problem
	program child.Program
	options Options
	report  Report
}

// Run tests the program. Whatever the program does is in the report. An error
// means that it could not be started ([child.ErrStart]) or that the test could
// not be finished.
func Run(ctx context.Context, problem Problem, program child.Program, options Options) (Report, error) {
	outline := problem.outline()
	s := &session{problem, program, options, newReport(outline)}
	first, err := s.runPass(ctx, outline.whole, true)
	if err != nil {
		return Report{}, err
	}
	s.report.Checked = first.checked
	if first.failed() {
		return s.conclude(ctx, first)
	}
	for _, pass := range outline.again() {
		later, err := s.runPass(ctx, pass, false)
		if err != nil {
			return Report{}, err
		}
		if later.failed() {
			s.report.note("it was right on every input in the first order, and failed in another order or batch")
			return s.conclude(ctx, later)
		}
	}
	return s.report, nil
}

// A tally is the outcome of a pass.
type tally struct {
	checked, wrong int64
	traits         traits // of the wrong answers

	// The trial is the one with the simplest wrong answer or, if there is none,
	// the one that failed in another way.
	trial
	simplest int64 // the complexity of that wrong answer's query
}

// runPass goes on after wrong answers, to count them, and stops at any other
// failure. It prepares each batch while the program works on the one before.
func (s *session) runPass(ctx context.Context, p pass, first bool) (tally, error) {
	ctx, stop := context.WithCancel(ctx)
	batches := make(chan batch)
	var preparing errgroup.Group
	preparing.Go(func() error {
		defer close(batches)
		return p(func(queries []query) bool {
			select {
			case batches <- batch{queries, s.problem.input(queries)}:
				return true
			case <-ctx.Done():
				return false
			}
		})
	})
	sum, err := s.runBatches(ctx, batches, first)
	if err == nil {
		err = ctx.Err()
	}
	stop()
	if failure := preparing.Wait(); err == nil {
		err = failure
	}
	return sum, err
}

func (s *session) runBatches(ctx context.Context, batches <-chan batch, first bool) (sum tally, err error) {
	for b := range batches {
		t, err := s.try(ctx, s.program, b, first)
		if err != nil {
			return sum, err
		}
		if t.failed() && t.kind != WrongAnswer {
			if sum.failed() {
				s.report.note("the count is incomplete, because in a later run " + t.cause)
			} else {
				sum.trial = t
			}
			break
		}
		sum.add(t)
		if first && s.options.Progress != nil {
			s.options.Progress(int(sum.checked), s.problem.outline().size)
		}
	}
	return sum, nil
}

func (sum *tally) add(t trial) {
	sum.checked += int64(len(t.queries))
	sum.wrong += int64(len(t.wrong))
	for _, i := range t.wrong {
		sum.traits.add(t.queries[i], t.answers[i])
		if c := t.queries[i].complexity(); !sum.failed() || c < sum.simplest {
			sum.trial, sum.simplest = t, c
		}
	}
}

// try runs the program once, and keeps what the run shows.
func (s *session) try(ctx context.Context, program child.Program, b batch, firstPass bool) (trial, error) {
	t, err := attempt(ctx, s.problem, program, b)
	if err != nil {
		return trial{}, err
	}
	s.report.Runs++
	if t.run.LeftRunning {
		s.report.note("it left a process running when it exited; all in its process group were ended")
	}
	s.problem.observe(t, firstPass)
	return t, nil
}

// conclude turns a pass that failed into the report.
func (s *session) conclude(ctx context.Context, failed tally) (Report, error) {
	smallest, err := s.shrink(ctx, failed.trial)
	if err != nil {
		return Report{}, err
	}
	failure := newFailure(s.problem, s.program, smallest)
	failure.Common = append(failure.Common, failed.traits.sentences()...)
	diagnosis, err := s.problem.diagnose(ctx, failed.trial)
	if err != nil {
		return Report{}, err
	}
	failure.Diagnosis = append(failure.Diagnosis, diagnosis...)
	if failure.Case != nil {
		if err := s.problem.explain(ctx, smallest.queries[smallest.culprit()], failure.Case); err != nil {
			return Report{}, err
		}
	}
	s.report.Status, s.report.Wrong, s.report.Failure = Disagree, failed.wrong, failure
	s.report.record = newRecord(s.problem, s.program, smallest, diagnosis)
	return s.report, nil
}
