package registry

import (
	"context"
	"errors"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/attacks"
	"github.com/crosscheck/crosscheck/internal/sys/child"
	"github.com/crosscheck/crosscheck/internal/testset"
)

// A Problem is a problem of any type.
type Problem interface {
	// Stress tests the program that a command starts.
	Stress(ctx context.Context, command []string, options harness.Options) (harness.Outcome, error)

	// Judge returns the judge of its test data, if it has any.
	Judge() (testset.Judge, error)

	// obstacle says why a record cannot be put to a program, if it cannot. The error
	// is for a record that is not of this problem.
	obstacle(context.Context, record.Record) (string, error)

	// replay puts a record to a program, and opinions to Crosscheck's own solvers.
	replay(context.Context, record.Record, child.Program) (harness.Report, error)
	opinions(context.Context, record.Record) ([]harness.Opinion, error)
}

// Register hides the types of a family's problems. They must have a Domain, records,
// and a Format or a Start.
func Register[Q comparable, A any](f problem.Family[harness.Problem[Q, A]]) Family {
	return Family{f.Name, f.Rules, f.Member, f.ReadSetting, func(spec problem.Spec) (Problem, error) {
		switch {
		case f.Rules == nil && spec.Rules != nil:
			return nil, fmt.Errorf("%w to %s", errNoRules, f.Name)
		case f.Rules != nil && spec.Rules == nil:
			spec.Rules = f.Rules()
		}
		p, err := f.Open(spec)
		if f.Member == nil || f.Rules == nil {
			p.Domain = narrowed(p, spec)
		}
		return bound[Q, A]{p, spec.Rules}, err
	}}
}

type bound[Q comparable, A any] struct {
	p     harness.Problem[Q, A]
	rules *game.Rules
}

func (b bound[Q, A]) Stress(ctx context.Context, command []string, options harness.Options) (harness.Outcome, error) {
	domain, err := b.p.Domain(ctx)
	if err != nil {
		return nil, err
	}
	if b.p.Stress != nil {
		return b.p.Stress(ctx, domain, command, options)
	}
	result, err := harness.Run(ctx, b.p, domain, b.p.Subject(command), options)
	return result.Report, err
}

func (b bound[Q, A]) Judge() (testset.Judge, error) {
	if b.p.Files == nil {
		return nil, fmt.Errorf("the problem %s has no test data", b.p.Name)
	}
	if b.p.Name == attacks.Family.Name {
		b.rules = game.Chess() // it has no choice of rules, but its reports and manifests name these
	}
	return testset.NewJudge(b.p, b.rules), nil
}

func (b bound[Q, A]) obstacle(ctx context.Context, r record.Record) (string, error) {
	_, err := b.p.Recall(ctx, r)
	if obstacle, ok := errors.AsType[harness.Obstacle](err); ok {
		return string(obstacle), nil
	}
	return "", err
}

func (b bound[Q, A]) replay(ctx context.Context, r record.Record, program child.Program) (harness.Report, error) {
	queries, err := b.p.Recall(ctx, r)
	if err != nil {
		return harness.Report{}, err
	}
	return harness.Replay(ctx, b.p, queries, b.p.Subject(program.Command), program.Timeout)
}

func (b bound[Q, A]) opinions(ctx context.Context, r record.Record) ([]harness.Opinion, error) {
	if b.p.Opinions == nil {
		return nil, nil
	}
	return b.p.Opinions(ctx, r)
}
