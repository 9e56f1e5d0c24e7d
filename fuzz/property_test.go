package fuzz_test

import (
	"context"
	"errors"
	"flag"
	"slices"
	"testing"
	"time"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/problem/agreement"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/minimax"
)

var (
	propertySeed  = flag.Int64("seed", 1, "the seed of the properties of the solvers")
	propertyScale = flag.Int("scale", 1, "how many times as many cases those properties try")
	unshrunk      = flag.Bool("unshrunk", false, "report their failures without shrinking them")
	recordDir     = flag.String("record", "", "a folder in which to save their shrunk failures")
)

// A solverProperty is a property, where its cases come from, and what they must
// have included for a pass to mean anything.
type solverProperty struct {
	agreement.Property
	draw   func(context.Context, []byte) agreement.Series
	runs   int
	saw    caseTally
	needed caseTally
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
	if c, result := p.falsify(t); result.Failed() {
		t.Errorf("%v\nshrunk to\n%v", result.Cause, c)
		save(t, result.Report)
		return
	}
	t.Logf("saw %v", p.saw)
	for what, least := range p.needed {
		if p.saw[what] < least {
			t.Errorf("saw %d cases of %q, want at least %d", p.saw[what], what, least)
		}
	}
}

// falsify returns a case that fails, shrunk.
func (p solverProperty) falsify(t *testing.T) (c agreement.Series, found harness.Result[agreement.Query, error]) {
	ctx := t.Context()
	generate := func(parameters *gopter.GenParameters) *gopter.GenResult {
		return gopter.NewGenResult(p.draw(ctx, positions.Noise(parameters.NextUint64(), 96)), gopter.NoShrinker)
	}
	patience := time.Minute
	if *unshrunk {
		patience = 0
	}
	holds := func(series agreement.Series) bool {
		var err error
		if found, err = p.Test(ctx, series, patience); err != nil {
			t.Fatal(err)
		}
		c = agreement.Series{Solvers: series.Solvers, Queries: found.Smallest.Queries}
		return !found.Failed()
	}
	parameters := gopter.DefaultTestParametersWithSeed(*propertySeed)
	parameters.MinSuccessfulTests = p.runs * *propertyScale
	result := prop.ForAll(holds, generate).Check(parameters)
	if result.Status != gopter.TestPassed && result.Status != gopter.TestFailed {
		t.Fatalf("%v: %v\n%s", result.Status, result.Error, result.ErrorStack)
	}
	return c, found
}

func save(t *testing.T, failed harness.Report) {
	if *recordDir == "" {
		return
	}
	r, err := failed.Recorded(t.Context())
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

// drawPositions returns cases of n positions with three to most men each.
func drawPositions(n, most int) func(context.Context, []byte) agreement.Series {
	return func(_ context.Context, data []byte) agreement.Series {
		s := positions.NewSource(data)
		solvers := positions.Pick(s, agreement.BuiltIn()...)
		return agreement.InteractingSeries(s, solvers, n, func(s *positions.Source) game.Material { return positions.InventMaterial(s, solvers.Rules, 3, most) })
	}
}

// The fault shows only at a distance over 10 plies, and only after a draw.
func TestFailuresShrink(t *testing.T) {
	var drawnIn *agreement.Solvers
	faulty := solverProperty{draw: drawPositions(40, 3), runs: 10}
	faulty.Holds = func(ctx context.Context, solvers *agreement.Solvers, q agreement.Query) error {
		value, err := solvers.Tables.Probe(ctx, q.Position)
		if value.Result == game.Draw {
			drawnIn = solvers
		}
		if value.Plies > 10 && drawnIn == solvers {
			return errors.New("planted")
		}
		return err
	}
	c, result := faulty.falsify(t)
	if !result.Failed() || len(c.Queries) != 2 {
		t.Fatalf("shrunk to %d queries, want 2", len(c.Queries))
	}
	value, err := c.Solvers.Tables.Probe(t.Context(), c.Queries[1].Position)
	if err != nil || value.Plies != 11 {
		t.Errorf("shrunk to a %v (%v), want 11 plies:\n%v", value, err, c)
	}
	if draw := c.Queries[0].Position; draw.Len() != 2 {
		t.Errorf("the draw was not brought down to two kings: %s", c.Solvers.Rules.FEN(draw))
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
