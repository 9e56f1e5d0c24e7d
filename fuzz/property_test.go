package fuzz_test

import (
	"context"
	"errors"
	"flag"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/problem/agreement"
	"github.com/crosscheck/crosscheck/internal/solver"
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
	draw   func(context.Context, []byte) agreement.Case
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
	if c, failed := p.falsify(t); failed {
		t.Errorf("%v\nshrunk to\n%v", p.Check(t.Context(), c), c)
		p.save(t, c)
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
func (p solverProperty) falsify(t *testing.T) (c agreement.Case, failed bool) {
	ctx := t.Context()
	generate := func(parameters *gopter.GenParameters) *gopter.GenResult {
		return gopter.NewGenResult(p.draw(ctx, positions.Noise(parameters.NextUint64(), 96)), gopter.NoShrinker)
	}
	var failure error
	holds := func(c agreement.Case) bool {
		failure = p.Check(ctx, c)
		return failure == nil
	}
	parameters := gopter.DefaultTestParametersWithSeed(*propertySeed)
	parameters.MinSuccessfulTests = p.runs * *propertyScale
	result := prop.ForAll(holds, generate).Check(parameters)
	switch result.Status {
	case gopter.TestPassed:
		return agreement.Case{}, false
	case gopter.TestFailed:
		if c = result.Args[0].Arg.(agreement.Case); !*unshrunk {
			c = p.Shrink(ctx, c, failure)
		}
		return c, true
	}
	t.Fatalf("%v: %v\n%s", result.Status, result.Error, result.ErrorStack)
	return agreement.Case{}, false
}

func (p solverProperty) save(t *testing.T, c agreement.Case) {
	if *recordDir == "" {
		return
	}
	r, err := p.Record(t.Context(), c)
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
func drawPositions(n, most int) func(context.Context, []byte) agreement.Case {
	return func(_ context.Context, data []byte) agreement.Case {
		s := positions.NewSource(data)
		solvers := positions.Pick(s, agreement.BuiltIn()...)
		return agreement.InteractingCase(s, solvers, n, func(s *positions.Source) game.Material { return positions.InventMaterial(s, solvers.Rules, 3, most) })
	}
}

// The fault shows only at a distance over 10 plies, and only after a draw.
func TestFailuresShrink(t *testing.T) {
	var drawnIn *agreement.Solvers
	faulty := solverProperty{draw: drawPositions(40, 3), runs: 10}
	faulty.Holds = func(ctx context.Context, solvers *agreement.Solvers, q record.Query) error {
		value, err := solvers.Tables.Probe(ctx, q.Position)
		if value.Result == game.Draw {
			drawnIn = solvers
		}
		if value.Plies > 10 && drawnIn == solvers {
			return errors.New("planted")
		}
		return err
	}
	c, failed := faulty.falsify(t)
	if !failed || len(c.Queries) != 2 {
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

func searchOf(solvers *agreement.Solvers) solver.Search { return solvers.All[1].(solver.Search) }
