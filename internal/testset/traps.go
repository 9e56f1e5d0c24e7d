package testset

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
)

const (
	maxTraps = 20
	// A real program seldom makes a mistake in just the catalogue's way, so each
	// mistake is given several traps if there is room.
	trapsPerMistake = 3
)

// chooseTraps returns a few cases among which each solver gets one wrong.
func chooseTraps[Case comparable](random *rand.Rand, solvers []wrongSolver[Case]) ([]Case, error) {
	// The rarest mistakes choose first, as their traps often catch the others too.
	solvers = slices.SortedStableFunc(slices.Values(solvers), func(a, b wrongSolver[Case]) int {
		return cmp.Compare(len(a.wrong), len(b.wrong))
	})
	var traps []Case
	for wanted := 1; wanted <= trapsPerMistake; wanted++ {
		for _, solver := range solvers {
			unused := slices.DeleteFunc(slices.Clone(solver.wrong), func(c Case) bool { return slices.Contains(traps, c) })
			switch caught := len(solver.wrong) - len(unused); {
			case caught >= wanted:
			case len(unused) > 0 && len(traps) < maxTraps:
				traps = append(traps, unused[random.IntN(len(unused))])
			case caught == 0:
				return nil, fmt.Errorf("found no trap, within the limit of %d, for a solver that %s", maxTraps, solver.Habit)
			}
		}
	}
	return traps, nil
}
