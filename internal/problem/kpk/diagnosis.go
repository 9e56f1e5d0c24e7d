package kpk

import (
	"context"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/contest"
	"github.com/crosscheck/crosscheck/internal/diagnose"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/traits"
)

// NewObserver returns an observer that needs only the run that failed, since the
// first pass is one run.
func (k *Problem) NewObserver(context.Context) problem.Observer[Query, contest.Answer] {
	return &observer{Problem: k}
}

type observer struct {
	*Problem
	wrong []Query // each with the subject's answer in the place of the right one
}

func (o *observer) Observe(r problem.Run[Query, contest.Answer]) {
	for _, i := range r.Wrong {
		if r.Phase != problem.Shrinking {
			o.wrong = append(o.wrong, Query{r.Queries[i].Placement, r.Answers[i]})
		}
	}
}

func (o *observer) Diagnose(ctx context.Context, failed problem.Run[Query, contest.Answer], _ problem.Ask[Query, contest.Answer]) (d problem.Diagnosis, err error) {
	var common traits.Positions
	for _, given := range o.wrong {
		q := o.valued(ctx, given)
		common.AddVerdict(q.Position, q.Right, given.Right)
	}
	d.Common = common.Sentences()
	if failed.Phase == problem.FirstPass && failed.Kind == problem.WrongAnswer {
		positions := problem.Map(failed.Queries, func(q Query) game.Position { return q.Placement.Position() })
		d.Findings, err = diagnose.DiagnoseKPK(ctx, o.Info().Rules, positions, failed.Answers)
	}
	return d, err
}
