package main

import (
	"slices"
	"strings"
)

// A layer is one kind of testing: some attempts for each of the two problems. The
// cheapest come first, as the first failure ends it.
type layer struct {
	name             string
	endings, attacks []attempt
}

// An attempt is one of these: the command crosscheck with some arguments; the tests of
// a package that match a pattern; or so many inputs to one fuzz target.
type attempt struct {
	args            []string
	folder, pattern string
	inputs          int
}

func command(line string) attempt { return attempt{args: strings.Fields(line)} }

func tests(patterns ...string) []attempt {
	attempts := make([]attempt, len(patterns))
	for i, pattern := range patterns {
		attempts[i] = fuzzing(pattern, 0)
	}
	return attempts
}

func fuzzing(target string, inputs int) attempt {
	return attempt{folder: "fuzz", pattern: target, inputs: inputs}
}

const (
	rulesFile = "scripts/mutants/rules.ini"
	ownTests  = "own tests" // of the plant's package
)

var layers = []layer{
	{"verify", []attempt{command("verify kpk")}, []attempt{command("verify attacks")}},
	{name: "verify KRvKN", endings: []attempt{command("verify KRvKN")}},
	{name: "verify --dtz", endings: []attempt{
		command("verify KPvK --dtz --rules " + rulesFile + ":short"),
		command("verify KRvKN --dtz --rules " + rulesFile + ":short"),
	}},
	{name: "verify --all", endings: []attempt{command("verify KPvKP --all --rules " + rulesFile + ":race")}},
	{"records", tests("TestRecordsReplay/^(kpk|ending)"), tests("TestRecordsReplay/^attacks")},
	{
		"properties",
		tests(
			"TestProperty(ValueFollows|BestLine|LibraryAgrees|MoveGenerators|Notation)",
			"TestProperty(Histories|InventedRules)",
			"TestProperty(SolversAgree|Symmetry|Order|LargerBudget|InventedTables)"),
		tests("TestPropertyAttack"),
	},
	{
		"fuzzing",
		[]attempt{fuzzing(mainTarget, 3000)},
		[]attempt{fuzzing("FuzzAttackCounters", 3000), fuzzing("FuzzAttackEncoding", 100), fuzzing("FuzzConstruct", 10)},
	},
	{name: "wrong tables", endings: []attempt{{folder: "internal/solver", pattern: "TestCheckers"}}},
	{name: ownTests},
}

// attempts returns those that can see the plant.
func (l layer) attempts(p plant) []attempt {
	switch {
	case l.name == ownTests:
		return []attempt{{folder: p.folder(), pattern: "Test"}}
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
