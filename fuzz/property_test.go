package fuzz_test

import (
	"context"
	"errors"
	"flag"
	"slices"
	"strings"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/problem/agreement"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/minimax"
)

var (
	propertySeed  = flag.Int64("seed", 1, "the seed of the properties")
	propertyScale = flag.Int("scale", 1, "how many times as many cases those properties try")
	unshrunk      = flag.Bool("unshrunk", false, "report failures without shrinking them or settling the right answers")
	recordDir     = flag.String("record", "", "a folder in which to save their shrunk failures")
)

// A solverProperty is a property, where its cases come from, and what they must
// have included for a pass to mean anything.
type solverProperty struct {
	agreement.Property
	rules   rulesGen
	queries queriesGen
	runs    int
	saw     caseTally
	needed  caseTally
}

// A caseTally counts cases by what makes them interesting.
type caseTally map[string]int

// deepPlies is a distance that a shallow search does not reach.
const deepPlies = 20

func (tally caseTally) countValue(v game.Value) {
	tally[v.Result.String()]++
	if v.Plies >= deepPlies {
		tally["deep"]++
	}
}

func (tally caseTally) countIf(what string, seen bool) {
	if seen {
		tally[what]++
	}
}

// test fails t with a shrunk case, or if too few cases were of some kind. Under
// -short it tries a twentieth of the cases, which is too few to count.
func (p solverProperty) test(t *testing.T) {
	t.Helper()
	if testing.Short() {
		p.runs, p.needed = max(p.runs/20, 1), nil
	}
	if series, failed := p.falsify(t); failed {
		report(t, series)
		return
	}
	t.Logf("saw %v", p.saw)
	for what, least := range p.needed {
		if p.saw[what] < least {
			t.Errorf("saw %d cases of %q, want at least %d", p.saw[what], what, least)
		}
	}
}

// falsify returns a series that fails. gopter shrinks the rules for as long as it finds such
// a series under them, and then shrinks the series.
func (p solverProperty) falsify(t *testing.T) (series harness.Series[agreement.Query, error], failed bool) {
	ctx, shrinks := t.Context(), 1000
	if *unshrunk {
		shrinks = 0
	}
	holds := func(rules []uint8, seed int64, shrinks int) bool {
		solvers := p.rules.solvers(rules)
		series = p.Series(ctx, solvers, nil)
		lists := p.queries(ctx, solvers).MapResult(func(list *gopter.GenResult) *gopter.GenResult {
			return gopter.NewGenResult(list.Result, shrinkerOf(series.Simpler)) // with no sieve on its length
		})
		args := falsified(t, seed, 1, shrinks, prop.ForAll(func(queries []agreement.Query) (bool, error) {
			kind, _, err := p.Series(ctx, solvers, queries).Try(ctx)
			return kind == harness.Right, err
		}, lists))
		if args != nil {
			series.Queries = args[0].Arg.([]agreement.Query)
		}
		return args == nil
	}
	args := falsified(t, *propertySeed, p.runs**propertyScale, shrinks, prop.ForAll(
		func(rules []uint8, seed int64) bool { return holds(rules, seed, 0) },
		p.rules.choices, gen.Int64().WithShrinker(gopter.NoShrinker)))
	if args != nil {
		holds(args[0].Arg.([]uint8), args[1].Arg.(int64), shrinks)
	}
	return series, args != nil
}

// falsified returns the shrunk arguments for which a property fails, or nil if it holds.
func falsified(t *testing.T, seed int64, runs, shrinks int, property gopter.Prop) gopter.PropArgs {
	t.Helper()
	parameters := gopter.DefaultTestParametersWithSeed(seed)
	parameters.MinSuccessfulTests, parameters.MaxShrinkCount, parameters.MaxSize = runs, shrinks, 200
	result := property.Check(parameters)
	if result.Status != gopter.TestPassed && result.Status != gopter.TestFailed {
		t.Fatalf("%v: %v\n%s", result.Status, result.Error, result.ErrorStack)
	}
	return result.Args
}

// report fails t with a series, and saves its record if -record says where.
func report(t *testing.T, series harness.Series[agreement.Query, error]) {
	t.Helper()
	result, err := series.Run(t.Context(), 0)
	if err != nil || !result.Failed() {
		t.Fatalf("a failure does not come again (%v)", err)
	}
	t.Errorf("%s\nunder %v, when asked\n%s", result.Cause, series.Problem.Rules, strings.Join(harness.Map(series.Queries, series.Problem.Query), "\n"))
	if *recordDir == "" {
		return
	}
	r, err := result.Recorded(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	r.Note = "Found by " + t.Name() + "."
	path, err := r.Save(*recordDir)
	if err != nil {
		t.Fatal(err)
	}
	t.Log("saved as", path)
}

// The fault shows only where stalemate loses, at a distance over 4 plies, and after a draw.
func TestFailuresShrink(t *testing.T) {
	var drawnIn *agreement.Solvers
	faulty := solverProperty{rules: inventedRules, queries: oneEnding(20, 3), runs: 200}
	faulty.Holds = func(ctx context.Context, solvers *agreement.Solvers, q agreement.Query) error {
		if solvers.Rules.Stalemate() != game.Loss {
			return nil
		}
		value, err := solvers.Tables.Probe(ctx, q.Position)
		if value.Result == game.Draw {
			drawnIn = solvers
		}
		if value.Plies > 4 && drawnIn == solvers {
			return errors.New("planted")
		}
		return err
	}
	series, failed := faulty.falsify(t)
	if !failed || len(series.Queries) != 2 {
		t.Fatalf("shrunk to %d queries, want 2", len(series.Queries))
	}
	if draw := series.Queries[0].Position; draw.Len() != 2 {
		t.Errorf("the draw was not brought down to two kings: %v", draw)
	}
	plainest := strings.Split(positions.InventRules(positions.NewSource(nil)).Definition(), "\n")
	changes := slices.DeleteFunc(strings.Split(drawnIn.Rules.Definition(), "\n"), func(line string) bool { return slices.Contains(plainest, line) })
	if len(changes) > 2 {
		t.Errorf("the rules keep the changes %q", changes)
	}
}

var searched struct {
	by     *agreement.Solvers
	search *minimax.Solver
}

// searchOf returns the search that the solvers use from now on, so that a property can
// change its budget. It must be called before they are asked anything.
func searchOf(solvers *agreement.Solvers) *minimax.Solver {
	if searched.by != solvers {
		searched.by, searched.search = solvers, minimax.New(solvers.Rules, minimax.Options{})
		solvers.All[slices.IndexFunc(solvers.All, func(s solver.Solver) bool { return s.Name == solver.Minimax })] = solver.OfSearch(searched.search)
	}
	return searched.search
}
