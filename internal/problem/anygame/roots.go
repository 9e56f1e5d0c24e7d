package anygame

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/oracle"
)

// An observer keeps the wrong answers of the first pass. The table has the others.
type observer[S comparable] struct {
	*Problem[S]
	wrong       []Query[S]
	given       map[S]game.Value
	answered    int
	resultsOnly bool // some win or loss came without its distance
}

func (p *Problem[S]) newObserver() harness.Observer[Query[S], Answer] {
	return &observer[S]{Problem: p, given: make(map[S]game.Value)}
}

func (o *observer[S]) Observe(run harness.Observation[Query[S], Answer]) {
	if run.Phase != harness.FirstPass {
		return
	}
	o.answered += len(run.Answers)
	for _, a := range run.Answers {
		o.resultsOnly = o.resultsOnly || !a.HasPlies && (a.Value.Result == game.Win || a.Value.Result == game.Loss)
	}
	for _, i := range run.Wrong {
		o.wrong, o.given[run.Queries[i].State] = append(o.wrong, run.Queries[i]), run.Answers[i].Value
	}
}

func (o *observer[S]) answer(s S) game.Value {
	if given, wrong := o.given[s]; wrong {
		return given
	}
	return o.table.Value(s)
}

// Diagnose has the checker find the roots among the subject's answers.
func (o *observer[S]) Diagnose(ctx context.Context, _ harness.Observation[Query[S], Answer], _ harness.Ask[Query[S], Answer]) (d harness.Diagnosis, _ error) {
	if o.wrong == nil || o.answered < o.table.Len() {
		return d, nil
	}
	d.Roots = new(int)
	for _, q := range harness.SimplestFirst(o.wrong, complexity) {
		flaw, ok := errors.AsType[*oracle.GameFlaw[S]](oracle.CheckGame(ctx, o.Game, slices.Values([]S{q.State}), o.answer))
		if !ok || flaw.Implied.Result == game.Unknown || o.resultsOnly && flaw.Stored.Result == flaw.Implied.Result {
			continue
		}
		if *d.Roots++; d.Root == nil {
			word := func(v game.Value) string { return Given(Answer{Value: v, HasPlies: !o.resultsOnly}) }
			d.Root = &harness.Root{
				Query:         o.Word(q.State),
				Contradiction: fmt.Sprintf("it gave %s, where the rules and its answers one ply later imply %s", word(flaw.Stored), word(flaw.Implied)),
			}
		}
	}
	return d, ctx.Err()
}
