package harness

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
)

// A Test is the queries of one input file.
type Test[Q any] struct {
	Name    string
	Queries []Q
}

// SampleTest is the name of the test that contestants may see.
const SampleTest = "sample"

// ClassesTest is the name of the test that covers each class of move and position.
const ClassesTest = "classes"

// A WrongSolver is a mistake, with queries that it has been seen to get wrong.
type WrongSolver[Q any] struct {
	Name  string
	Habit string // completes "a solver that"
	Wrong []Q
}

// SetOf returns the set of the queries.
func SetOf[Q comparable](queries []Q) map[Q]bool {
	set := make(map[Q]bool, len(queries))
	for _, c := range queries {
		set[c] = true
	}
	return set
}

// Draw returns n distinct queries in a random order, or all if there are fewer.
func Draw[Q any](random *rand.Rand, queries []Q, n int) []Q {
	queries = slices.Clone(queries)
	random.Shuffle(len(queries), func(i, j int) { queries[i], queries[j] = queries[j], queries[i] })
	return queries[:min(n, len(queries))]
}

const (
	maxTraps = 20
	// TrapsPerMistake is how many traps each mistake gets if there is room, since a
	// real program seldom makes a mistake in just the catalogue's way.
	TrapsPerMistake = 3
)

// ChooseTraps returns a few queries among which each solver gets one wrong.
func ChooseTraps[Q comparable](random *rand.Rand, solvers []WrongSolver[Q]) ([]Q, error) {
	// The rarest mistakes choose first, as their traps often catch the others too.
	solvers = slices.SortedStableFunc(slices.Values(solvers), func(a, b WrongSolver[Q]) int {
		return cmp.Compare(len(a.Wrong), len(b.Wrong))
	})
	var traps []Q
	for wanted := 1; wanted <= TrapsPerMistake; wanted++ {
		for _, solver := range solvers {
			unused := slices.DeleteFunc(slices.Clone(solver.Wrong), func(c Q) bool { return slices.Contains(traps, c) })
			switch caught := len(solver.Wrong) - len(unused); {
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
