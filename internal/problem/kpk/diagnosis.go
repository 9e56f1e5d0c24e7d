package kpk

import (
	"context"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/diagnose"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
)

// NewObserver returns an observer that follows the first pass as it comes.
func (k *Problem) NewObserver() harness.Observer[Query, contest.Answer] {
	return &observer{Problem: k, answers: diagnose.NewAnswers(contest.Material())}
}

type observer struct {
	*Problem
	answers *diagnose.Answers
	wrong   []Query // each with the subject's answer in the place of the right one
}

func (o *observer) Observe(r harness.Observation[Query, contest.Answer]) {
	for _, i := range r.Wrong {
		if r.Phase != harness.Shrinking {
			o.wrong = append(o.wrong, Query{r.Queries[i].Placement, r.Answers[i]})
		}
	}
	if r.Phase == harness.FirstPass {
		for i, given := range r.Answers {
			p := r.Queries[i].Placement.Position()
			o.answers.Observe(p, valueOf(p, r.Queries[i].Right), valueOf(p, given), false)
		}
	}
}

func (o *observer) Diagnose(ctx context.Context, _ harness.Observation[Query, contest.Answer], _ harness.Ask[Query, contest.Answer]) (harness.Diagnosis, error) {
	var common diagnose.PositionTraits
	for _, given := range o.wrong {
		q := o.valued(ctx, given)
		common.Add(q.Position, q.Right, valueOf(q.Position, given.Right))
	}
	d, err := o.ending.DiagnoseAnswers(ctx, o.answers, nil, contest.FormatPosition)
	d.Common = append(d.Common, common.Sentences()...)
	return d, err
}

// valueOf returns the result, for the side to move, that an answer stands for.
func valueOf(p game.Position, a contest.Answer) game.Value {
	verdicts := contest.Verdicts(p.Turn())
	return game.Value{Result: game.Result(slices.Index(verdicts[:], a))}
}
