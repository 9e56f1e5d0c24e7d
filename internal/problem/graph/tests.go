package graph

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
)

// largeStates is the size of the games that only a solver in linear time can finish.
const largeStates = 100_000

// tests returns a sample, traps for every model of a mistake, every small game, random games,
// nests of cycles, chains, and large games.
func tests(ctx context.Context, random *rand.Rand) (all []harness.Test[*Query], wrong []harness.WrongSolver[*Query], _ error) {
	var small []Game
	for range randomGames {
		small = append(small, randomGame(random, 5+random.IntN(8)))
	}
	for _, test := range []struct {
		name  string
		games []Game
	}{
		{harness.SampleTest, []Game{chain(3), {Graph: contest.Graph{States: 4, Moves: [][2]int{{1, 2}, {2, 1}, {2, 3}, {3, 4}}}}}},
		{"whole", slices.Collect(everyGame(wholeStates))},
		{"random", small},
		{"cycles", nests(random)},
		{"chains", chains(random)},
		{"large-random", []Game{randomGame(random, largeStates)}},
		{"large-cycles", []Game{nest(random, largeStates, largeStates/10).shuffled(random)}},
	} {
		queries, err := queriesOf(ctx, test.games)
		if err != nil {
			return nil, nil, err
		}
		all = append(all, harness.Test[*Query]{Name: test.name, Queries: queries})
	}

	var traps []*Query
	for _, m := range append([]mistake{fixedDepth(1000)}, mistakes...) {
		solver := harness.WrongSolver[*Query]{Name: m.name, Habit: m.habit}
		for _, model := range m.models {
			trap := trapFor(model, all)
			if trap == nil {
				return nil, nil, fmt.Errorf("found no trap for a solver that %s", m.habit)
			}
			if !slices.Contains(traps, trap) {
				traps = append(traps, trap)
			}
		}
		for _, test := range all {
			if q := trapFor(m.models[0], []harness.Test[*Query]{test}); q != nil {
				solver.Wrong = append(solver.Wrong, q)
			}
		}
		wrong = append(wrong, solver)
	}
	return slices.Insert(all, 1, harness.Test[*Query]{Name: "traps", Queries: traps}), wrong, nil
}

// trapFor returns the first game that a model gets wrong. It passes over the large games,
// which no search would finish.
func trapFor(m model, tests []harness.Test[*Query]) *Query {
	for _, test := range tests {
		for _, q := range test.Queries {
			if q.States <= maxChain && !(Answer{Values: m(q)}).fits(q.Right) {
				return q
			}
		}
	}
	return nil
}
