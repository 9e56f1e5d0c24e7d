package ending

import (
	"context"

	"github.com/crosscheck/crosscheck/internal/diagnose"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/traits"
	"github.com/crosscheck/crosscheck/internal/solver"
)

// NewObserver returns an observer that follows the first pass as it comes.
func (e *Problem) NewObserver(ctx context.Context) problem.Observer[Query, Answer] {
	return &observer{suspects: diagnose.NewEnding(solver.ProbeOf(ctx, e.Tables))}
}

type observer struct {
	suspects *diagnose.Ending
	traits   traits.Positions
}

func (o *observer) Observe(r problem.Run[Query, Answer]) {
	if r.Phase == problem.Shrinking {
		return
	}
	for _, i := range r.Wrong {
		o.traits.AddValue(r.Queries[i].Position, r.Queries[i].Right, r.Answers[i].Value)
	}
	if r.Phase == problem.FirstPass {
		for i, given := range r.Answers {
			o.suspects.Observe(r.Queries[i].Position, r.Queries[i].Right, given.Value, given.HasPlies)
		}
	}
}

func (o *observer) Diagnose(context.Context, problem.Run[Query, Answer], problem.Ask[Query, Answer]) (problem.Diagnosis, error) {
	return problem.Diagnosis{Findings: o.suspects.Diagnose(), Common: o.traits.Sentences()}, nil
}
