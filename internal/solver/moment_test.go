package solver_test

import (
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/retro"
)

func TestTheArbiterHonoursTheCount(t *testing.T) {
	rules, err := game.LoadRules("makruk")
	if err != nil {
		t.Fatal(err)
	}
	tables := solver.NewTables(rules, retro.Options{})
	for fen, want := range map[string]game.Value{
		"7k/8/5K2/8/8/8/8/6R1 w - 32 30 1": {Result: game.Win, Plies: 3},
		"7k/8/5K2/8/8/8/8/6R1 w - 32 31 1": {Result: game.Draw},
		"8/8/8/8/8/8/2Rk4/1K6 b - - 0 1":   {Result: game.Draw},
		// The count starts anew when the rook takes the met.
		"7k/8/5K2/8/8/8/8/1m4R1 w - 128 128 1": {Result: game.Win, Plies: 5},
	} {
		m, err := solver.ParseMoment(rules, fen)
		if written := rules.FullFEN(m.Position, m.Clock, m.Count); err != nil || written != fen {
			t.Fatalf("%s is read as %s: %v", fen, written, err)
		}
		arbiter := tables.Arbiter(t.Context())
		if got := arbiter.Worth(m); got != (solver.Worth{Value: want}) || arbiter.Err != nil {
			t.Errorf("%s: got %v and %v, want %v", fen, got, arbiter.Err, want)
		}
	}
}
