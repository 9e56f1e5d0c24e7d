package testset

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
)

// A wrongSolver is a mistake with cases that it has been seen to get wrong.
type wrongSolver[Case comparable] struct {
	Mistake
	wrong []Case
}

// A batch is the cases of one input.
type batch[Case comparable] struct {
	group, name string
	cases       []Case
}

// newSet formats the batches and finds whom each rejects. It leaves out one with
// no cases, as there can be under a user's rules.
func newSet[Case comparable](batches []batch[Case], solvers []wrongSolver[Case], format func(io.Writer, []Case) error) *Set {
	set := &Set{Mistakes: []Mistake{}}
	for _, solver := range solvers {
		set.Mistakes = append(set.Mistakes, solver.Mistake)
	}
	for _, b := range batches {
		if len(b.cases) == 0 {
			continue
		}
		var content bytes.Buffer
		_ = format(&content, b.cases) // a buffer takes every write
		name := b.name + inputSuffix
		set.Inputs = append(set.Inputs, Input{b.group + "/" + name, len(b.cases), rejected(solvers, b.cases), b.group, name, content.Bytes()})
	}
	return set
}

// rejected names the solvers that get one of the cases wrong.
func rejected[Case comparable](solvers []wrongSolver[Case], cases []Case) []string {
	names, holds := []string{}, setOf(cases)
	for _, solver := range solvers {
		if slices.ContainsFunc(solver.wrong, func(c Case) bool { return holds[c] }) {
			names = append(names, solver.Name)
		}
	}
	return names
}

func setOf[Case comparable](cases []Case) map[Case]bool {
	set := make(map[Case]bool, len(cases))
	for _, c := range cases {
		set[c] = true
	}
	return set
}

// draw returns n distinct cases in a random order, or all if there are fewer.
func draw[Case any](random *rand.Rand, cases []Case, n int) []Case {
	cases = slices.Clone(cases)
	random.Shuffle(len(cases), func(i, j int) { cases[i], cases[j] = cases[j], cases[i] })
	return cases[:min(n, len(cases))]
}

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
