package ending

import (
	"context"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/diagnose"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/report"
)

// NewObserver returns an observer that follows the first pass as it comes.
func (e *Problem) NewObserver() harness.Observer[Query, Answer] {
	return &observer{Problem: e, answers: diagnose.NewAnswers(e.Material)}
}

type observer struct {
	*Problem
	answers *diagnose.Answers
	traits  diagnose.PositionTraits
}

func (o *observer) Observe(r harness.Observation[Query, Answer]) {
	if r.Phase == harness.Shrinking {
		return
	}
	for _, i := range r.Wrong {
		o.traits.Add(r.Queries[i].Position, r.Queries[i].Right, r.Answers[i].Value)
	}
	if r.Phase == harness.FirstPass {
		for i, given := range r.Answers {
			o.answers.Observe(r.Queries[i].Position, r.Queries[i].Right, given.Value, given.HasPlies)
		}
	}
}

func (o *observer) Diagnose(ctx context.Context, _ harness.Observation[Query, Answer], ask harness.Ask[Query, Answer]) (harness.Diagnosis, error) {
	var later diagnose.Ask
	if !o.OnlyMaterial {
		later = inBatches(ask)
	}
	d, err := o.DiagnoseAnswers(ctx, o.answers, later, o.rules.FEN)
	d.Common = append(d.Common, o.traits.Sentences()...)
	return d, err
}

// inBatches asks about any number of positions, whose right values it leaves unset.
func inBatches(ask harness.Ask[Query, Answer]) diagnose.Ask {
	return func(ctx context.Context, positions []game.Position) (values []game.Value, err error) {
		for batch := range slices.Chunk(positions, maxBatch) {
			answers, err := ask(ctx, harness.Map(batch, func(p game.Position) Query { return Query{Position: p} }))
			if err != nil || answers == nil {
				return nil, err
			}
			values = append(values, harness.Map(answers, func(a Answer) game.Value { return a.Value })...)
		}
		return values, nil
	}
}

// DiagnoseAnswers explains a subject's answers about the ending, and writes a root
// in the given notation. Ask is nil if the subject knows no other ending.
func (e *Problem) DiagnoseAnswers(ctx context.Context, answers *diagnose.Answers, ask diagnose.Ask, notation func(game.Position) string) (harness.Diagnosis, error) {
	found, err := answers.Diagnose(ctx, e.rules, e.Tables, ask)
	d := harness.Diagnosis{Findings: found.Findings, Common: found.Common, Roots: found.Roots, Explained: &found.Explained}
	if root := found.Root; root != nil {
		d.Root = &harness.Root{Query: notation(root.Position), Contradiction: root.Contradiction, Board: report.Diagram(root.Position)}
	}
	return d, err
}
