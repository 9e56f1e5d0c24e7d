package fuzz_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/fuzz"
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/retro"
)

// FuzzSolverHelper runs the exported helper as a user would.
func FuzzSolverHelper(f *testing.F) {
	solve := tableSolver(f.Context(), game.Chess())
	fuzz.FuzzSolver(f, game.Chess(), "KvKP", func(p game.Position) (game.Result, error) {
		value, err := solve(p)
		return value.Result, err
	})
}

func tableSolver(ctx context.Context, rules *game.Rules) func(game.Position) (game.Value, error) {
	tables := retro.New(rules, retro.Options{})
	return func(p game.Position) (game.Value, error) { return tables.Probe(ctx, p) }
}

// spoiltSolver gives each right value to spoil, which may change it.
func spoiltSolver(ctx context.Context, rules *game.Rules, spoil func(game.Position, *game.Value) error) func(game.Position) (game.Value, error) {
	solve := tableSolver(ctx, rules)
	return func(p game.Position) (game.Value, error) {
		value, err := solve(p)
		if err == nil {
			err = spoil(p, &value)
		}
		return value, err
	}
}

func TestSolverRejectsOneWrongAnswer(t *testing.T) {
	rejects := func(material, fen string, spoil func(*game.Value) error, positions int, verdict string) {
		t.Helper()
		spoilt, err := game.Forward().ParseFEN(fen)
		if err != nil {
			t.Fatal(err)
		}
		err = fuzz.TestSolver(t.Context(), game.Forward(), material, spoiltSolver(t.Context(), game.Forward(),
			func(p game.Position, v *game.Value) error {
				if p != spoilt {
					return nil
				}
				return spoil(v)
			}))
		want := fmt.Sprintf("1 of %d answers are wrong; the plainest is %s (forward): %s", positions, fen, verdict)
		if first, _, _ := strings.Cut(fmt.Sprint(err), "\n"); first != want {
			t.Errorf("got %v\nwant %s", err, want)
		}
	}
	const deepest = "6k1/8/7K/8/8/8/1P6/8 b - -"
	rejects("KPvK", deepest, func(v *game.Value) error { v.Plies -= 2; return nil }, 332912, "got loss in 58 plies, want loss in 60 plies")
	for got, spoil := range map[string]func(*game.Value) error{
		"unknown":                     func(v *game.Value) error { *v = game.Value{}; return nil },
		"a draw with Plies 60, not 0": func(v *game.Value) error { v.Plies = 60; return nil },
		"error: no table":             func(*game.Value) error { return errors.New("no table") },
		"panic: oh":                   func(*game.Value) error { panic("oh") },
	} {
		rejects("KvK", "6k1/8/7K/8/8/8/8/8 b - -", spoil, 7224, "got "+got+", want draw")
	}
}

func TestSolverAcceptsARightSolver(t *testing.T) {
	if err := fuzz.TestSolver(t.Context(), game.Chess(), "KvK", func(game.Position) (game.Result, error) { return game.Draw, nil }); err != nil {
		t.Error(err)
	}
}

func TestSolverRefusesBadEndings(t *testing.T) {
	for _, material := range []string{"", "KPv", "KXvK", "KQQQvKQQ"} {
		if fuzz.TestSolver(t.Context(), game.Chess(), material, tableSolver(t.Context(), game.Chess())) == nil {
			t.Errorf("accepted %q", material)
		}
	}
}

// The test stops at the first en passant right, which is early among the millions.
func TestSolverAsksAboutEnPassantAndStops(t *testing.T) {
	rules := pawnsWithoutPromotion(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := fuzz.TestSolver(ctx, rules, "KPvKP", func(p game.Position) (game.Result, error) {
		if _, ok := p.EnPassant(); ok {
			cancel()
		}
		return game.Draw, nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want it cancelled", err)
	}
}

// pawnsWithoutPromotion makes KPvKP cheap, as it then has few sub-endings.
func pawnsWithoutPromotion(t *testing.T) *game.Rules {
	rules, err := game.ParseRules("stuck.ini", []byte("[stuck:chess]\npromotionPieceTypes = -"), "")
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

// firstFuzzFailure feeds noise to what FuzzSolver runs on each input.
func firstFuzzFailure(t *testing.T, rules *game.Rules, material string, spoil func(game.Position, *game.Value) error) string {
	try, err := fuzz.Try(t.Context(), rules, material, spoiltSolver(t.Context(), rules, spoil))
	if err != nil {
		t.Fatal(err)
	}
	for seed := range uint64(100) {
		if err := try(positions.Noise(seed, 16)); err != nil {
			return err.Error()
		}
	}
	t.Fatal("no input failed")
	return ""
}

func TestFuzzSolverShrinksToTheEdgeOfAFault(t *testing.T) {
	failure := firstFuzzFailure(t, game.Chess(), "KRvK", func(_ game.Position, v *game.Value) error {
		if v.Plies > 10 {
			*v = game.Value{Result: game.Draw}
		}
		return nil
	})
	if !strings.HasSuffix(failure, "got draw, want win in 11 plies") {
		t.Errorf("a horizon of 10 plies gave: %s", failure)
	}
}

func TestFuzzSolverReachesEnPassant(t *testing.T) {
	failure := firstFuzzFailure(t, pawnsWithoutPromotion(t), "KPvKP", func(p game.Position, _ *game.Value) error {
		if _, ok := p.EnPassant(); ok {
			return errors.New("what is en passant?")
		}
		return nil
	})
	if !strings.Contains(failure, "got error: what is en passant?") {
		t.Errorf("got %s", failure)
	}
}
