package retro_test

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/retro"
)

func TestSolveGame(t *testing.T) {
	moves := map[string][]string{
		"quick": {"slow", "stuck"}, "slow": {"won", "near", "near"}, "near": {"lost"},
		"loop": {"won", "loop"}, "settles": {"won", "drawn"}, "won": {"unreached"},
	}
	ends := map[string]game.Result{"won": game.Win, "drawn": game.Draw, "lost": game.Loss}
	g := game.Game[string]{Moves: func(s string) []string { return moves[s] }, Over: func(s string) game.Result { return ends[s] }}
	table, err := retro.SolveGame(t.Context(), g, retro.Options{}, "quick", "loop", "settles", "quick")
	if err != nil || table.Len() != 9 {
		t.Fatalf("got %+v, %v, want 9 states", table, err)
	}
	for s, want := range map[string]string{
		"quick": "win in 1 ply", "slow": "loss in 2 plies", "stuck": "loss in 0 plies", "won": "win in 0 plies",
		"loop": "draw", "settles": "draw", "unreached": "unknown",
	} {
		if got := table.Value(s).String(); got != want {
			t.Errorf("%s: got %s, want %s", s, got, want)
		}
	}
}

func TestEndlessGame(t *testing.T) {
	counting := game.Game[int]{Moves: func(n int) []int { return []int{n + 1} }}
	if _, err := retro.SolveGame(t.Context(), counting, retro.Options{Memory: 1 << 20}, 0); !errors.Is(err, retro.ErrTooLarge) {
		t.Errorf("counting: got %v", err)
	}
	// The table holds 16 bytes of each of these states.
	made := 0
	long := game.Game[string]{Moves: func(string) []string {
		made++
		return []string{strings.Repeat("x", 1000) + strconv.Itoa(made)}
	}}
	if _, err := retro.SolveGame(t.Context(), long, retro.Options{Memory: 16 << 20}, ""); !errors.Is(err, retro.ErrTooLarge) || made > 250_000 {
		t.Errorf("long states: got %v after %d", err, made)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := retro.SolveGame(ctx, counting, retro.Options{}, 0); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
}
