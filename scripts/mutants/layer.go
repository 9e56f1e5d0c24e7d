package main

import (
	"slices"
	"strings"
)

// A layer is one kind of testing: some runs for each of the two problems. The
// cheapest come first, as the first failure ends it.
type layer struct {
	name             string
	endings, attacks []run
}

// A run is one of these: the command crosscheck with some arguments; the tests of
// a package that match a pattern; or so many inputs to one fuzz target.
type run struct {
	args            []string
	folder, pattern string
	inputs          int
}

func command(line string) run { return run{args: strings.Fields(line)} }

func tests(patterns ...string) []run {
	runs := make([]run, len(patterns))
	for i, pattern := range patterns {
		runs[i] = fuzzing(pattern, 0)
	}
	return runs
}

func fuzzing(target string, inputs int) run {
	return run{folder: "fuzz", pattern: target, inputs: inputs}
}

const (
	rulesFile = "scripts/mutants/rules.ini"
	ownTests  = "own tests" // of the plant's package
)

var layers = []layer{
	{"verify", []run{command("verify kpk")}, []run{command("verify attacks")}},
	{name: "verify KRvKN", endings: []run{command("verify KRvKN")}},
	{name: "verify --dtz", endings: []run{
		command("verify KPvK --dtz --rules " + rulesFile + ":short"),
		command("verify KRvKN --dtz --rules " + rulesFile + ":short"),
	}},
	{name: "verify --all", endings: []run{command("verify KPvKP --all --rules " + rulesFile + ":race")}},
	{"records", tests("TestRecordsReplay/^(kpk|ending)"), tests("TestRecordsReplay/^attacks")},
	{
		"properties",
		tests(
			"TestProperty(ValueFollows|BestLine|LibraryAgrees|MoveGenerators|EnginesRefuse|Notation)",
			"TestProperty(Histories|InventedRules|Unmoves)",
			"TestProperty(SolversAgree|Symmetry|Order|LargerBudget|InventedTables)"),
		tests("TestPropertyAttack"),
	},
	{
		"fuzzing",
		[]run{
			fuzzing("FuzzLibraryAgrees", 3000), fuzzing("FuzzInventedMoves", 60), fuzzing("FuzzInventedRules", 20),
			fuzzing("FuzzHistories", 60), fuzzing("FuzzSolversAgree", 3000), fuzzing("FuzzCastling", 100),
			fuzzing("FuzzOneMemo", 5), fuzzing("FuzzInventedTables", 4),
		},
		[]run{fuzzing("FuzzAttackCounters", 3000), fuzzing("FuzzAttackEncoding", 100), fuzzing("FuzzConstruct", 10)},
	},
	{name: "wrong tables", endings: []run{{folder: "internal/solver", pattern: "TestCheckers"}}},
	{name: ownTests},
}

// runs returns those that can see the plant.
func (l layer) runs(p plant) []run {
	switch {
	case l.name == ownTests:
		return []run{{folder: p.folder(), pattern: "Test"}}
	case p.aboutAttacks():
		return l.attacks
	}
	return l.endings
}

// layers returns the layers in the order in which they are tried on p.
func (p plant) layers() []layer {
	i := slices.IndexFunc(layers, func(l layer) bool { return l.name == p.first })
	if i < 0 {
		return layers
	}
	return slices.Concat(layers[i:i+1], layers[:i], layers[i+1:])
}
