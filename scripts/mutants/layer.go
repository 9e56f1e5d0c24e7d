package main

import "slices"

// A layer is one kind of testing: runs of the tests of package fuzz, for each of
// the two problems. The cheapest come first, as the first failure ends it.
type layer struct {
	name             string
	endings, attacks []run
	blindTo          string // a package whose code it never calls
}

// A run is the tests that match a pattern, or so many inputs to one fuzz target.
type run struct {
	pattern string
	inputs  int
}

func tests(patterns ...string) []run {
	runs := make([]run, len(patterns))
	for i, pattern := range patterns {
		runs[i].pattern = pattern
	}
	return runs
}

var layers = []layer{
	{name: "Samples", endings: tests("TestSamplesOfKPK"), attacks: tests("TestSamplesOfAttacks")},
	{name: "Records", endings: tests("TestRecordsReplay/^(kpk|ending)"), attacks: tests("TestRecordsReplay/^attacks")},
	{
		name: "Properties",
		endings: tests(
			"TestProperty(ValueFollows|BestLine|LibraryAgrees|MoveGenerators|EnginesRefuse|Notation)",
			"TestProperty(Histories|InventedRules|Unmoves)",
			"TestProperty(SolversAgree|Symmetry|Order|LargerBudget|InventedTables)"),
		attacks: tests("TestPropertyAttack"),
	},
	{
		name: "Fuzzing",
		endings: []run{
			{"FuzzLibraryAgrees", 3000}, {"FuzzInventedMoves", 60}, {"FuzzInventedRules", 20}, {"FuzzHistories", 60},
			{"FuzzSolversAgree", 3000}, {"FuzzOneMemo", 5}, {"FuzzInventedTables", 4},
		},
		attacks: []run{{"FuzzAttackCounters", 3000}, {"FuzzAttackEncoding", 100}, {"FuzzConstruct", 10}},
	},
	{name: "Exhaustive", endings: tests("TestExhaustiveComparison"), attacks: tests("TestExhaustivePairs")},
	{name: "Checker", endings: tests("TestCheckerProvesRetro"), blindTo: "minimax"},
	{name: "Library", endings: tests("TestExhaustiveLibrary"), attacks: tests("TestExhaustiveAttackLibrary")},
}

// runs returns those that can see the plant, and for no plant all of them.
func (l layer) runs(p plant) []run {
	switch {
	case len(p.edits) == 0:
		return slices.Concat(l.endings, l.attacks)
	case p.folder() == l.blindTo:
		return nil
	case p.folder() == "construct" || p.edits[0].file == "oracle/attacked.go":
		return l.attacks
	}
	return l.endings
}
