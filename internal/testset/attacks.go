package testset

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/contest"
	"github.com/crosscheck/crosscheck/internal/diagnose"
	"github.com/crosscheck/crosscheck/internal/judge"
)

func choosePairs(ctx context.Context, j *judge.Judge, random *rand.Rand) (*Set, error) {
	const most = contest.ContestMaxPairs
	all := contest.Pairs()
	whole := draw(random, all, len(all))
	batches := []batch[game.Attacked]{
		{sampleGroup, "sample", contest.SamplePairs()},
		{secretGroup, "edge", edgePairs(all)},
		{secretGroup, "edge-single", all[:1]},
		{secretGroup, "random-1", draw(random, all, 10)},
		{secretGroup, "random-2", draw(random, all, 100)},
		{secretGroup, "random-3", draw(random, all, most)},
		{secretGroup, "whole-1", whole[:most]},
		{secretGroup, "whole-2", whole[most:]},
	}
	var easy, traps []game.Attacked
	for _, b := range batches {
		easy = append(easy, easyPairs(b.cases)...)
	}
	var solvers []wrongSolver[game.Attacked]
	for _, builder := range diagnose.Attacks() {
		wrong, err := wrongPairs(ctx, j, builder, append([]game.Attacked{builder.Trap}, easy...))
		if err != nil {
			return nil, err
		}
		if len(wrong) == 0 {
			return nil, fmt.Errorf("found no trap for a solver that %s", builder.Habit)
		}
		solvers = append(solvers, wrongSolver[game.Attacked]{Mistake(builder.Mistake), wrong})
		for _, pair := range wrong[:min(trapsPerMistake, len(wrong))] {
			if !slices.Contains(traps, pair) {
				traps = append(traps, pair)
			}
		}
	}
	return newSet(slices.Insert(batches, 1,
		batch[game.Attacked]{secretGroup, "traps", traps},
		batch[game.Attacked]{secretGroup, "edge-repeated", slices.Repeat(traps, most)[:most]},
	), solvers, contest.WritePairs), nil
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

// wrongPairs returns the pairs on which the checker rejects the builder's output.
func wrongPairs(ctx context.Context, j *judge.Judge, builder diagnose.Builder, pairs []game.Attacked) ([]game.Attacked, error) {
	var wrong []game.Attacked
	for _, pair := range pairs {
		output, err := builder.Output(ctx, pair)
		if err != nil {
			continue // it gave up, which says nothing of a program that would not
		}
		key, err := j.Load(builder.Name, strings.NewReader(contest.FormatPair(pair)))
		if err != nil {
			return nil, err
		}
		ruling, err := key.Check(strings.NewReader(output))
		if err != nil {
			return nil, err
		}
		if ruling.Verdict != judge.Accepted {
			wrong = append(wrong, pair)
		}
	}
	return wrong, ctx.Err()
}

// edgePairs returns the pairs from which one step leaves the contest's limits.
func edgePairs(all []game.Attacked) []game.Attacked {
	within := setOf(all)
	return slices.DeleteFunc(slices.Clone(all), func(pair game.Attacked) bool {
		return min(pair.White, pair.Black) > 0 &&
			within[game.Attacked{White: pair.White + 1, Black: pair.Black}] &&
			within[game.Attacked{White: pair.White, Black: pair.Black + 1}]
	})
}
