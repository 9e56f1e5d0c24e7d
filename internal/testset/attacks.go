package testset

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/contest"
	"github.com/crosscheck/crosscheck/internal/judge"
	"github.com/crosscheck/crosscheck/internal/mistake"
)

func choosePairs(ctx context.Context, j *judge.Judge, random *rand.Rand) (*Set, error) {
	var solvers []wrongSolver[game.Attacked]
	for _, builder := range mistake.Attacks() {
		// A wrong builder may search for ever on a hard pair, so it meets only these.
		wrong, err := wrongPairs(ctx, j, builder, append(contest.SamplePairs(), builder.Trap))
		if err != nil {
			return nil, err
		}
		solvers = append(solvers, wrongSolver[game.Attacked]{Mistake(builder.Mistake), wrong})
	}
	traps, err := chooseTraps(random, solvers)
	if err != nil {
		return nil, err
	}
	all := contest.Pairs()

	s := newSelection(solvers, contest.WritePairs)
	s.add(sampleGroup, "sample", contest.SamplePairs())
	s.add(secretGroup, "traps", traps)
	s.add(secretGroup, "edge", edgePairs(all))
	s.add(secretGroup, "edge-single", all[:1])
	s.add(secretGroup, "edge-repeated", slices.Repeat(traps, contest.ContestMaxPairs)[:contest.ContestMaxPairs])
	for i, size := range []int{10, 100, contest.ContestMaxPairs} {
		s.add(secretGroup, fmt.Sprint("random-", i+1), draw(random, all, size))
	}
	for i, part := range slices.Collect(slices.Chunk(draw(random, all, len(all)), contest.ContestMaxPairs)) {
		s.add(secretGroup, fmt.Sprint("whole-", i+1), part)
	}
	return &s.Set, nil
}

// wrongPairs returns the pairs on which the checker rejects the builder's output.
func wrongPairs(ctx context.Context, j *judge.Judge, builder mistake.Builder, pairs []game.Attacked) ([]game.Attacked, error) {
	var wrong []game.Attacked
	for _, pair := range pairs {
		output, err := builder.Output(ctx, pair)
		if err != nil {
			return nil, err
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
	return wrong, nil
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
