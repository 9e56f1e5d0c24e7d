package kpk

import (
	"context"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/diagnose"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
)

// NewObserver returns an observer that needs only the run that failed, since the
// first pass is one run.
func (k *Problem) NewObserver() harness.Observer[Query, contest.Answer] {
	return &observer{Problem: k}
}

type observer struct {
	*Problem
	wrong []Query // each with the subject's answer in the place of the right one
}

func (o *observer) Observe(r harness.Observation[Query, contest.Answer]) {
	for _, i := range r.Wrong {
		if r.Phase != harness.Shrinking {
			o.wrong = append(o.wrong, Query{r.Queries[i].Placement, r.Answers[i]})
		}
	}
}

func (o *observer) Diagnose(ctx context.Context, failed harness.Observation[Query, contest.Answer], _ harness.Ask[Query, contest.Answer]) (d harness.Diagnosis, err error) {
	var common diagnose.PositionTraits
	for _, given := range o.wrong {
		q := o.valued(ctx, given)
		common.Add(q.Position, q.Right, valueOf(q.Position, given.Right))
	}
	if failed.Phase == harness.FirstPass && failed.Kind == harness.WrongAnswer {
		answers := diagnose.NewAnswers(contest.Material())
		for i, q := range failed.Queries {
			p := q.Placement.Position()
			answers.Observe(p, valueOf(p, q.Right), valueOf(p, failed.Answers[i]), false)
		}
		d, err = o.ending.DiagnoseAnswers(ctx, answers, nil, contest.FormatPosition)
	}
	d.Common = append(d.Common, common.Sentences()...)
	return d, err
}

// valueOf returns the result, for the side to move, that an answer stands for.
func valueOf(p game.Position, a contest.Answer) game.Value {
	verdicts := contest.Verdicts(p.Turn())
	return game.Value{Result: game.Result(slices.Index(verdicts[:], a))}
}
