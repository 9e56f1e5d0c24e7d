package attacks

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/diagnose/traps"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
)

// Tests returns the samples, traps for every mistake of the catalogue, edge cases,
// random cases, and the whole domain.
func (p *Problem) Tests(ctx context.Context, random *rand.Rand) ([]harness.Test[Query], []harness.WrongSolver[Query], error) {
	const most = contest.ContestMaxPairs
	all := possible(contest.Pairs())
	whole := harness.Draw(random, all, len(all))
	tests := []harness.Test[Query]{
		{Name: harness.SampleTest, Queries: possible(contest.SamplePairs())},
		{Name: "edge", Queries: possible(edgePairs(contest.Pairs()))},
		{Name: "edge-single", Queries: all[:1]},
		{Name: "random-1", Queries: harness.Draw(random, all, 10)},
		{Name: "random-2", Queries: harness.Draw(random, all, 100)},
		{Name: "random-3", Queries: harness.Draw(random, all, most)},
		{Name: "whole-1", Queries: whole[:most]},
		{Name: "whole-2", Queries: whole[most:]},
	}
	var easy []game.Attacked
	for _, test := range tests {
		easy = append(easy, easyPairs(pairsOf(test.Queries))...)
	}
	var trapping []Query
	var solvers []harness.WrongSolver[Query]
	for _, builder := range traps.Attacks() {
		wrong := p.rejected(ctx, builder, possible(append([]game.Attacked{builder.Trap}, easy...)))
		if len(wrong) == 0 || ctx.Err() != nil {
			return nil, nil, cmp.Or(ctx.Err(), fmt.Errorf("found no trap for a solver that %s", builder.Habit))
		}
		solvers = append(solvers, harness.WrongSolver[Query]{Name: builder.Name, Habit: builder.Habit, Wrong: wrong})
		for _, q := range wrong[:min(harness.TrapsPerMistake, len(wrong))] {
			if !slices.Contains(trapping, q) {
				trapping = append(trapping, q)
			}
		}
	}
	return slices.Insert(tests, 1,
		harness.Test[Query]{Name: "traps", Queries: trapping},
		harness.Test[Query]{Name: "edge-repeated", Queries: slices.Repeat(trapping, most)[:most]},
	), solvers, nil
}

// easyPairs returns a few pairs that are small and about even. On others, a wrong
// builder may search for a very long time.
func easyPairs(pairs []game.Attacked) []game.Attacked {
	const few, small = 10, 24
	easy := slices.DeleteFunc(slices.Clone(pairs), func(pair game.Attacked) bool {
		return max(pair.White, pair.Black) > min(small, 2*min(pair.White, pair.Black)+1)
	})
	return easy[:min(few, len(easy))]
}

// rejected returns the queries on which the builder's output is not right.
func (p *Problem) rejected(ctx context.Context, builder traps.Builder, queries []Query) []Query {
	return slices.DeleteFunc(queries, func(q Query) bool {
		output, err := builder.Output(ctx, q.Pair)
		if err != nil {
			return true // it gave up, which says nothing of a program that would not
		}
		read, err := p.ReadOutput(strings.NewReader(output), 1)
		return err == nil && p.Judge(q, read.Results[0]) == harness.Right
	})
}

// edgePairs returns the pairs from which one step leaves the contest's limits.
func edgePairs(all []game.Attacked) []game.Attacked {
	within := harness.SetOf(all)
	return slices.DeleteFunc(slices.Clone(all), func(pair game.Attacked) bool {
		return min(pair.White, pair.Black) > 0 &&
			within[game.Attacked{White: pair.White + 1, Black: pair.Black}] &&
			within[game.Attacked{White: pair.White, Black: pair.Black + 1}]
	})
}
