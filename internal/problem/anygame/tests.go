package anygame

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
)

// tests returns a sample, the deepest states, some of every value, and the whole game or as
// much of it as one run may be given.
func (f *File) tests(ctx context.Context, random *rand.Rand) ([]harness.Test[Query[int]], []harness.WrongSolver[Query[int]], error) {
	all, err := f.All(ctx)
	if err != nil {
		return nil, nil, err
	}
	all = harness.Draw(random, all, len(all))
	deepest := slices.Clone(all)
	slices.SortStableFunc(deepest, func(a, b Query[int]) int { return b.Right.Plies - a.Right.Plies })
	seen := make(map[game.Value]int)
	spread := slices.DeleteFunc(slices.Clone(all), func(q Query[int]) bool {
		seen[q.Right]++
		return seen[q.Right] > 10
	})
	return []harness.Test[Query[int]]{
		{Name: harness.SampleTest, Queries: harness.Draw(random, spread, min(6, (len(all)+1)/2))},
		{Name: "deepest", Queries: deepest[:min(100, len(all))]},
		{Name: "values", Queries: harness.Draw(random, spread, 10_000)},
		{Name: "shuffled", Queries: all[:min(maxBatch, len(all))]},
	}, nil, nil
}
