package fuzz

import (
	"context"
	"fmt"
	"time"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/ending"
)

// The fuzzer allows an input ten seconds, of which these are for shrinking.
const shrinkTime = 3 * time.Second

// An endingTest puts a user's solver to the problem of one ending.
type endingTest struct {
	problem *ending.Problem
	harness harness.Problem[ending.Query, ending.Answer]
	solver  harness.Func[ending.Query, ending.Answer]
}

func newEndingTest[A Answer](rules *game.Rules, material string, solve func(game.Position) (A, error)) (endingTest, error) {
	if err := ending.Family.Member(material); err != nil {
		return endingTest{}, err
	}
	p, err := ending.Open(problem.Spec{Name: material, Rules: rules})
	if err != nil {
		return endingTest{}, err
	}
	p.OnlyMaterial = true
	return endingTest{p, p.Harness(), func(q ending.Query) (ending.Answer, error) {
		answer, err := solve(q.Position)
		if result, ok := any(answer).(game.Result); ok {
			return ending.Answer{Value: game.Value{Result: result}}, err
		}
		return ending.Answer{Value: any(answer).(game.Value), HasPlies: true}, err
	}}, nil
}

// run returns nil if the solver is right about the whole domain.
func (e endingTest) run(ctx context.Context, asked harness.Domain[ending.Query]) error {
	result, err := harness.Run(ctx, e.harness, asked, e.solver.Subject(), harness.Options{ShrinkTime: shrinkTime})
	if err != nil || result.Failure == nil {
		return err
	}
	q := result.Smallest.Queries[result.Smallest.Blamed]
	wrong := &WrongAnswer{
		Position: q.Position, Got: result.Case.Given, Want: q.Right,
		Wrong: result.Wrong, Asked: result.Checked, rules: e.problem.Tables.Referee.Rules(),
	}
	if result.Root != nil {
		wrong.Roots, wrong.Root = *result.Roots, result.Root.Query+": "+result.Root.Contradiction
	}
	if result.Explained != nil && result.Checked > 1 {
		wrong.Diagnosis, wrong.Explained = result.Findings, *result.Explained
	}
	return wrong
}

// try asks about the position that data stands for.
func (e endingTest) try(ctx context.Context, data []byte) error {
	source, referee, m := positions.NewSource(data), e.problem.Tables.Referee, e.problem.Material
	p, ok := positions.Invent(source, referee, m)
	if !ok {
		return fmt.Errorf("found no legal position of %v", m)
	}
	if near := positions.Interacting(source, referee, p); positions.Has(referee, m, near) {
		p = near
	}
	q, err := e.problem.Solve(ctx, p)
	if err != nil {
		return err
	}
	return e.run(ctx, harness.Domain[ending.Query]{
		Batches: harness.InBatches([]ending.Query{q}, 1), Complexity: ending.Complexity, Simpler: e.problem.Neighbours(ctx),
	})
}
