package fuzz

import (
	"context"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/ending"
)

// An endingCheck puts a user's solver to the problem of one ending.
type endingCheck struct {
	check[ending.Query, ending.Answer]
	ending *ending.Problem
}

func newEndingCheck[A Answer](ctx context.Context, rules *game.Rules, material string, solve func(game.Position) (A, error), options []Option) (*endingCheck, error) {
	if err := ending.Family.Member(material); err != nil {
		return nil, err
	}
	p, err := ending.Open(problem.Spec{Name: material, Rules: rules})
	if err != nil {
		return nil, err
	}
	p.OnlyMaterial = true
	e := &endingCheck{ending: p}
	e.problem, e.settings = p.Harness(), settingsOf(options)
	e.generate, e.simpler = e.invent, p.Neighbours(ctx)
	e.solver = func(q ending.Query) (ending.Answer, error) {
		answer, err := solve(q.Position)
		return answerOf(answer), err
	}
	return e, nil
}

func (e *endingCheck) wrongAnswer(result harness.Result[ending.Query, ending.Answer]) error {
	q := result.Smallest.Queries[result.Smallest.Blamed]
	wrong := &WrongAnswer{
		Position: q.Position, Got: result.Case.Given, Want: q.Right,
		Wrong: result.Wrong, Asked: result.Checked, Record: result.Record, rules: e.ending.Tables.Referee.Rules(),
	}
	for _, earlier := range result.Smallest.Queries[:result.Smallest.Blamed] {
		wrong.After = append(wrong.After, earlier.Position)
	}
	if result.Order != "" {
		wrong.Facts = []string{result.Order}
	}
	wrong.Facts = append(wrong.Facts, result.Common...)
	if result.Root != nil {
		wrong.Roots, wrong.Root = *result.Roots, result.Root.Query+": "+result.Root.Contradiction
	}
	if result.Explained != nil {
		wrong.Diagnosis, wrong.Explained = result.Findings, *result.Explained
	}
	return wrong
}

// invent returns the query that data stands for.
func (e *endingCheck) invent(ctx context.Context, data []byte) ([]ending.Query, error) {
	source, referee, m := positions.NewSource(data), e.ending.Tables.Referee, e.ending.Material
	p, ok := positions.Invent(source, referee, m)
	if !ok {
		return nil, fmt.Errorf("found no legal position of %v", m)
	}
	if near := positions.Interacting(source, referee, p); positions.Has(referee, m, near) {
		p = near
	}
	q, err := e.ending.Solve(ctx, p)
	return []ending.Query{q}, err
}
