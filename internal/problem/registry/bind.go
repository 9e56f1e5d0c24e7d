package registry

import (
	"context"
	"errors"
	"fmt"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/sys/child"
	"github.com/crosscheck/crosscheck/internal/testset"
)

// A Problem is a problem of any type, joined to its kind of subject.
type Problem interface {
	Info() harness.Info

	// Stress tests the program that a command starts.
	Stress(ctx context.Context, command []string, options harness.Options) (harness.Report, error)

	// Obstacle says why a record cannot be put to a program, if it cannot. The error
	// is for a record that is not of this problem.
	Obstacle(ctx context.Context, r record.Record) (string, error)

	// Replay puts a record to a program, and Opinions to Crosscheck's own solvers.
	Replay(ctx context.Context, r record.Record, program child.Program) (harness.Report, error)
	harness.RecordReplayer

	// Judge returns the judge of its test data, if it has any.
	Judge() (testset.Judge, error)
}

// Testable is what a problem must be to be registered.
type Testable[Q, A any] interface {
	harness.Problem[Q, A]
	harness.Recorder[Q]
	Domain(context.Context) (harness.Domain[Q], error)
}

// Register joins a family to the kind of subject that answers its problems.
func Register[P Testable[Q, A], Q comparable, A any](f problem.Family[P], start func(P, []string) harness.Subject[Q, A]) Family {
	return Family{Name: f.Name, Rules: f.Rules, Member: f.Member, Open: func(spec problem.Spec) (Problem, error) {
		switch {
		case f.Rules == nil && spec.Rules != nil:
			return nil, fmt.Errorf("%w to %s", ErrNoRules, f.Name)
		case f.Rules != nil && spec.Rules == nil:
			spec.Rules = f.Rules()
		}
		p, err := f.Open(spec)
		if err != nil {
			return nil, err
		}
		return bound[Q, A]{p, func(command []string) harness.Subject[Q, A] { return start(p, command) }}, nil
	}}
}

type bound[Q comparable, A any] struct {
	Testable[Q, A]
	start func(command []string) harness.Subject[Q, A]
}

func (b bound[Q, A]) Stress(ctx context.Context, command []string, options harness.Options) (harness.Report, error) {
	domain, err := b.Domain(ctx)
	if err != nil {
		return harness.Report{}, err
	}
	result, err := harness.Run(ctx, b.Testable, domain, b.start(command), options)
	return result.Report, err
}

func (b bound[Q, A]) Obstacle(ctx context.Context, r record.Record) (string, error) {
	_, err := b.Recall(ctx, r)
	if obstacle, ok := errors.AsType[harness.Obstacle](err); ok {
		return string(obstacle), nil
	}
	return "", err
}

func (b bound[Q, A]) Replay(ctx context.Context, r record.Record, program child.Program) (harness.Report, error) {
	queries, err := b.Recall(ctx, r)
	if err != nil {
		return harness.Report{}, err
	}
	return harness.Replay(ctx, b.Testable, queries, b.start(program.Command), program.Timeout)
}

func (b bound[Q, A]) Opinions(ctx context.Context, r record.Record) ([]harness.Opinion, error) {
	if replayer, ok := b.Testable.(harness.RecordReplayer); ok {
		return replayer.Opinions(ctx, r)
	}
	return nil, nil
}

func (b bound[Q, A]) Judge() (testset.Judge, error) {
	if files, ok := b.Testable.(harness.Files[Q, A]); ok {
		return testset.NewJudge(files), nil
	}
	return nil, fmt.Errorf("the problem %s has no test data", b.Info().Name)
}
