package solver_test

import (
	"math/rand/v2"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/retro"
)

// shortMates returns positions of an ending that are decided within some plies.
func shortMates(t *testing.T, tables *solver.Tables, material string, plies int) []positions.Sampled {
	m, err := game.ParseMaterial(material)
	if err != nil {
		t.Fatal(err)
	}
	chosen, err := positions.Sample(t.Context(), tables.Tablebase, tables.Referee, m, positions.SampleOptions{
		Count: 60, Wanted: func(v game.Value) bool { return v.Plies > 1 && v.Plies <= plies },
	})
	if err != nil {
		t.Fatal(err)
	}
	return chosen
}

func TestTheArbiterCountsRepetitionsAsTheSearchDoes(t *testing.T) {
	tables, search := solver.NewTables(game.Chess(), retro.Options{}), minimax.New(game.Chess(), minimax.Options{})
	random, changed := rand.New(rand.NewPCG(1, 0)), 0
	for _, c := range shortMates(t, tables, "KRvK", 7) {
		line, err := solver.BestLine(tables.Referee, c.Position, solver.ProbeOf(t.Context(), tables))
		if err != nil {
			t.Fatal(err)
		}
		barred, arbiter := line[random.IntN(len(line)-1)].Next, tables.Arbiter(t.Context())
		arbiter.History = []game.Position{barred, barred}
		want, err := search.Solve(t.Context(), c.Position, arbiter.History...)
		got := arbiter.Worth(solver.Moment{Position: c.Position})
		if err != nil || arbiter.Err != nil || got != (solver.Worth{Value: want}) {
			t.Errorf("%v without %v: got %v and %v, want %v and %v", c.Position, barred, got, arbiter.Err, want, err)
		}
		if want != c.Value {
			changed++
		}
	}
	if changed < 10 {
		t.Errorf("the history changed only %d values", changed)
	}
}

// Where a pawn must move to save the win, the mate comes later than the tables say.
func TestTheArbiterCountsTheClock(t *testing.T) {
	tables := solver.NewTables(game.Chess(), retro.Options{})
	for fen, want := range map[string]game.Value{
		"7k/5K2/8/8/8/8/P7/6R1 w - - 99 80": {Result: game.Win, Plies: 1},
		"7k/8/5K2/8/8/8/P7/6R1 w - - 97 80": {Result: game.Win, Plies: 3},
		"7k/8/5K2/8/8/8/P7/6R1 w - - 98 80": {Result: game.Win, Plies: 7},
		"7k/5K2/8/8/8/8/P7/6R1 b - - 99 80": {Result: game.Draw},
	} {
		p, clock, err := game.Chess().ParseFENClock(fen)
		if err != nil {
			t.Fatal(err)
		}
		arbiter := tables.Arbiter(t.Context())
		if got := arbiter.Worth(solver.Moment{Position: p, Clock: clock}); got != (solver.Worth{Value: want}) || arbiter.Err != nil {
			t.Errorf("%s: got %v and %v, want %v", fen, got, arbiter.Err, want)
		}
	}
}

func TestALateMateWithoutDTZIsUnknown(t *testing.T) {
	// Its forward leap resets the clock, and it can come back as a rook.
	rules, err := game.ParseRules("circle.ini", []byte("[circle:chess]\ncustomPiece1 = h:RffN\nnMoveRuleTypes = h"), "")
	if err != nil {
		t.Fatal(err)
	}
	moment, err := solver.ParseMoment(rules, "8/8/8/3k4/8/8/8/H3K3 b - - 99 80")
	if err != nil {
		t.Fatal(err)
	}
	arbiter := solver.NewTables(rules, retro.Options{}).Arbiter(t.Context())
	if got := arbiter.Result(moment); got != game.Unknown || arbiter.Err != nil {
		t.Errorf("got %v and %v, want an unknown result", got, arbiter.Err)
	}
}
