package ending

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/diagnose/changed"
	"github.com/crosscheck/crosscheck/internal/diagnose/traps"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/positions"
)

// wholeMen is the most men of an ending whose every position fits in one file.
const wholeMen = 3

// Tests returns a sample, a test for each theme that the ending has, tests that are
// spread over all results and distances and, for a small ending, a test of each class
// of move and position and the whole domain.
func (e *Problem) Tests(ctx context.Context, random *rand.Rand) ([]harness.Test[Query], []harness.WrongSolver[Query], error) {
	table, err := e.Tables.Table(ctx, e.Material)
	if err != nil {
		return nil, nil, err
	}
	// Each side to move has its own deepest mates, and one side's may be far shorter.
	longest := [2]int{table.Summary(game.White).Longest, table.Summary(game.Black).Longest}
	deepest := func(v game.Value) bool { return v.Result != game.Draw && slices.Contains(longest[:], v.Plies) }

	var tests []harness.Test[Query]
	for _, choice := range []struct {
		name    string // empty for a test of each theme
		options positions.SampleOptions
	}{
		{harness.SampleTest, positions.SampleOptions{Count: 6}},
		{string(positions.Deepest), positions.SampleOptions{Count: 100, Wanted: deepest}},
		{"", positions.SampleOptions{Count: 2000, Telling: true}},
		{"random-1", positions.SampleOptions{Count: 100}},
		{"random-2", positions.SampleOptions{Count: 3000}},
		{"random-3", positions.SampleOptions{Count: 100_000}},
	} {
		choice.options.Seed = random.Uint64()
		chosen, err := positions.Sample(ctx, e.Tables.Tablebase, e.Tables.Referee, e.Material, choice.options)
		if err != nil {
			return nil, nil, err
		}
		if choice.options.Telling {
			tests = append(tests, byTheme(chosen)...)
		} else {
			tests = append(tests, harness.Test[Query]{Name: choice.name, Queries: harness.Map(chosen, queryOf)})
		}
	}
	if e.Material.Len() <= wholeMen {
		all, err := e.All(ctx)
		if err != nil {
			return nil, nil, err
		}
		tests = append(tests, harness.Test[Query]{Name: "whole", Queries: harness.Draw(random, all, len(all))})
	}
	if e.Material.Len() <= changed.MaxMen {
		covering, err := traps.Cover(ctx, e.rules, e.Tables, e.Material, traps.Distances, random)
		if err != nil {
			return nil, nil, err
		}
		tests = slices.Insert(tests, 1, harness.Test[Query]{Name: harness.ClassesTest, Queries: harness.Map(covering, func(p game.Position) Query {
			right, _ := table.Probe(p) // p is legal, and every test is confirmed
			return Query{p, right}
		})})
	}
	return tests, nil, nil
}

func queryOf(p positions.Sampled) Query { return Query{p.Position, p.Value} }

// byTheme returns a test for each theme but the deepest mates, which have a larger one.
func byTheme(chosen []positions.Sampled) []harness.Test[Query] {
	themes := make(map[positions.Theme][]Query)
	for _, p := range chosen {
		if p.Theme != "" && p.Theme != positions.Deepest {
			themes[p.Theme] = append(themes[p.Theme], queryOf(p))
		}
	}
	return harness.Map(slices.Sorted(maps.Keys(themes)), func(theme positions.Theme) harness.Test[Query] {
		return harness.Test[Query]{Name: string(theme), Queries: themes[theme]}
	})
}
