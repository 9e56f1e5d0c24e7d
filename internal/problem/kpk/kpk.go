// Package kpk is the contest problem of king and pawn against king. It is the ending
// KPvK in a notation of its own, with answers for White and without distances.
package kpk

import (
	"context"
	"fmt"
	"time"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/ending"
	"github.com/crosscheck/crosscheck/internal/report"
)

const name = "kpk"

// Family has the one problem kpk.
var Family = problem.Family[harness.Problem[Query, contest.Answer]]{Name: name, Rules: game.Forward, Open: problem.Opener(Open)}

// A Query is a legal position with its answer. It is small, as an input may have
// millions.
type Query struct {
	Placement contest.Placement
	Right     contest.Answer
}

// A Problem is kpk under one set of rules.
type Problem struct {
	ending    *ending.Problem
	answerer  *Answerer // once an input has been read
	confirmed *memo     // the answers that have passed checks
	checks    []string
}

// Open returns the problem under the rules of spec, which must have a pawn.
func Open(spec problem.Spec) (*Problem, error) {
	spec.Name, spec.Sample = contest.Material().String(), 0 // the registry draws a sample
	e, err := ending.Open(spec)
	return &Problem{ending: e, confirmed: new(memo)}, err
}

// Harness returns the problem with its abilities.
func (k *Problem) Harness() harness.Problem[Query, contest.Answer] {
	rules := k.ending.Tables.Referee.Rules()
	return harness.Problem[Query, contest.Answer]{
		Name: name, Rules: report.Label(rules), Timeout: 10 * time.Second,
		Judge: k.Judge, Query: k.Query, Expected: k.Expected, Given: k.Given,
		Domain: k.Domain, Confirm: k.Confirm, Explain: k.Explain, NewObserver: k.NewObserver,
		Record: problem.Recorder[Query, contest.Answer](name, rules, nil, k.entry), Recall: k.Recall, Opinions: k.ending.Opinions,
		Format: k, Files: k, Tests: k.Tests, Package: judgePackage(rules),
	}
}

// Judge accepts only the right answer.
func (*Problem) Judge(q Query, a contest.Answer) harness.Kind { return harness.Verdict(a == q.Right) }

// Query returns the position in contest notation.
func (*Problem) Query(q Query) string { return q.Placement.String() }

// Expected returns the right answer.
func (*Problem) Expected(q Query) string { return q.Right.String() }

// Given returns the answer's word.
func (*Problem) Given(a contest.Answer) string { return a.String() }

func queryOf(q ending.Query) Query {
	return Query{contest.PlacementOf(q.Position), contest.Verdict(q.Position, q.Right)}
}

// valued returns q with its distance. The table must be built, and q legal.
func (k *Problem) valued(ctx context.Context, q Query) ending.Query {
	valued, _ := k.ending.Solve(ctx, q.Placement.Position())
	return valued
}

// samples returns those of the problem's statement that are legal under the rules.
func (k *Problem) samples(ctx context.Context) (samples []ending.Query) {
	for _, p := range contest.SamplePositions() {
		if q, err := k.ending.Solve(ctx, p); err == nil {
			samples = append(samples, q)
		}
	}
	return samples
}

// Domain returns every position in one batch, the simplest first.
func (k *Problem) Domain(ctx context.Context) (harness.Domain[Query], error) {
	all, err := k.ending.All(ctx)
	all = harness.SimplestFirst(all, ending.Complexity)
	queries := harness.Map(all, queryOf)
	complexity := func(q Query) uint32 { return ending.Complexity(k.valued(ctx, q)) }
	return harness.Domain[Query]{
		Size: len(queries), Batches: harness.InBatches(queries, len(queries)), MaxBatch: len(queries),
		Sample:     func() []Query { return queries },
		Examples:   harness.Map(k.samples(ctx), queryOf),
		Complexity: complexity,
		Simpler:    harness.SimplerAmong(harness.Map(ending.Varied(all), queryOf), complexity),
	}, err
}

// Explain shows the position, and its best line or why it is a draw.
func (k *Problem) Explain(ctx context.Context, q Query, _ *contest.Answer) (harness.Explanation, error) {
	return k.ending.Explain(ctx, k.valued(ctx, q), nil)
}

// Confirm confirms the values behind the answers, each only once.
func (k *Problem) Confirm(ctx context.Context, queries []Query) ([]string, error) {
	if len(queries) == 0 {
		return k.ending.Confirm(ctx, nil)
	}
	for _, q := range queries {
		if k.confirmed.at(q.Placement) == contest.NoAnswer {
			valued, err := k.ending.Solve(ctx, q.Placement.Position())
			if err == nil {
				k.checks, err = k.ending.Confirm(ctx, []ending.Query{valued})
			}
			if err != nil {
				return nil, err
			}
			k.confirmed.add(q.Placement, queryOf(valued).Right)
		}
		if proved := k.confirmed.at(q.Placement); proved != q.Right {
			return nil, fmt.Errorf("%w: %v is a %v, not a %v", harness.ErrRefuted, q.Placement, proved, q.Right)
		}
	}
	return k.checks, nil
}
