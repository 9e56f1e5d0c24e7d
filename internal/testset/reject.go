package testset

import (
	"context"
	"fmt"
	"time"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/sys/child"
)

// shrinkTime bounds the search for a wrong program's smallest failure.
const shrinkTime = 30 * time.Second

// A wrongProgram is a solver that a setter wants the set to reject.
type wrongProgram[Q, A any] struct {
	Mistake
	harness.Subject[Q, A]
}

// findFailures tests each command on the whole domain, and returns its smallest
// failure as a test of its own, since a failure may depend on the cases before it.
func (j judge[Q, A]) findFailures(ctx context.Context, commands [][]string) (programs []wrongProgram[Q, A], tests []harness.Test[Q], err error) {
	for i, command := range commands {
		domain, err := j.Domain(ctx)
		if err != nil {
			return nil, nil, err
		}
		program, line := j.Subject(command), child.Quote(command...)
		result, err := harness.Run(ctx, j.Problem, domain, program, harness.Options{ShrinkTime: shrinkTime, SkipDiagnosis: true})
		switch {
		case err != nil:
			return nil, nil, err
		case result.Failure == nil:
			return nil, nil, fmt.Errorf("no input rejects %s: it is right on every one", line)
		case result.Kind == harness.Flaky:
			return nil, nil, fmt.Errorf("no input is sure to reject %s: %s", line, result.Cause)
		}
		name := fmt.Sprintf("reject-%d", i+1)
		habit := fmt.Sprintf("is run as %s; %s", line, result.Cause)
		programs = append(programs, wrongProgram[Q, A]{Mistake{name, habit}, program})
		tests = append(tests, harness.Test[Q]{Name: name, Queries: result.Smallest.Queries})
	}
	return programs, tests, nil
}

// failing runs the programs on a test, and names those that fail it.
func (j judge[Q, A]) failing(ctx context.Context, programs []wrongProgram[Q, A], queries []Q) (names []string, err error) {
	for _, program := range programs {
		report, err := harness.Replay(ctx, j.Problem, queries, program.Subject, j.Timeout)
		if err != nil {
			return nil, err
		}
		if report.Failure != nil {
			names = append(names, program.Name)
		}
	}
	return names, nil
}
