package minimax_test

import (
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/minimax"
)

func TestSolveClock(t *testing.T) {
	const (
		mateInThree = "7k/8/5K2/8/8/8/8/6R1 w"
		pawnRuns    = "7k/8/8/8/8/8/P7/K7 w"
	)
	chess, short, endless := game.Chess(), variant(t, "nMoveRule = 2"), variant(t, "nMoveRule = 0")
	solvers := make(map[*game.Rules]*minimax.Solver) // one memo serves every clock
	for _, test := range []struct {
		name  string
		rules *game.Rules
		fen   string
		clock int
		want  game.Value
	}{
		{"one ply short", chess, mateInThree, 98, draw},
		{"mate on the last ply", chess, mateInThree, 97, win(3)},
		{"mated on the last ply", chess, "R6k/8/6K1/8/8/8/8/8 b", 100, loss(0)},
		{"mated after it", chess, "R6k/8/6K1/8/8/8/8/8 b", 120, loss(0)},
		{"a pawn resets", chess, pawnRuns, 99, win(1)},
		{"too late to reset", chess, pawnRuns, 100, draw},
		{"a capture resets", chess, "7k/8/8/8/8/8/n7/R6K w", 99, win(1)},
		{"every move resets and loses", chess, "7k/5K1p/8/8/8/8/8/6Q1 b", 99, loss(1)},
		{"the new clock is too short", short, pawnRuns, 0, draw},
		{"no limit", endless, mateInThree, 500, win(3)},
		{"no limit, and a reset", endless, pawnRuns, 500, win(1)},
		{"castling does not reset", chess, "8/8/8/8/8/8/7k/R3K3 w Q", 99, draw},
	} {
		if solvers[test.rules] == nil {
			solvers[test.rules] = minimax.New(test.rules, minimax.Options{})
		}
		got, err := solvers[test.rules].SolveClock(t.Context(), parse(t, test.rules, test.fen), test.clock)
		if err != nil || got != test.want {
			t.Errorf("%s: got %v and %v, want %v", test.name, got, err, test.want)
		}
	}
}

func TestSolveClockFails(t *testing.T) {
	p := parse(t, game.Chess(), "7k/8/8/8/8/8/P7/K7 w")
	if _, err := minimax.New(game.Chess(), minimax.Options{}).SolveClock(t.Context(), p, -1); err == nil {
		t.Error("a negative clock is accepted")
	}
	if got, err := minimax.New(game.Chess(), minimax.Options{MaxPlies: 3}).SolveClock(t.Context(), p, 0); got != unknown || err != nil {
		t.Errorf("within 3 plies: got %v and %v, want unknown", got, err)
	}
	rules := variant(t, "customPiece1 = h:fWbD\nnMoveRuleTypes = h")
	if got, err := minimax.New(rules, minimax.Options{}).SolveClock(t.Context(), parse(t, rules, "7k/8/8/8/8/8/H7/K7 w"), 0); err == nil {
		t.Errorf("got %v, though the man H can reset the clock for ever", got)
	}
}
