package agreement_test

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/problem/agreement"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/retro"
)

func TestAMishapIsNoDisagreement(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, p := t.Context(), position(t, "7k/8/5K2/8/8/8/8/6R1 w")
	second := func(_ game.Value, err error) error { return err }
	for name, options := range map[string]retro.Options{"no folder": {Dir: filepath.Join(file, "tables")}, "no memory": {Memory: 1}} {
		s := agreement.SolversOf(solver.NewTables(game.Chess(), options), minimax.Options{})
		for i, err := range []error{
			second(s.CompareValues(ctx, p)), second(s.CompareClocks(ctx, p)), second(s.CompareHistory(ctx, p, nil)), s.CompareSuccessors(ctx, p),
		} {
			if err == nil || errors.Is(err, solver.ErrFault) {
				t.Errorf("%s, comparison %d: got %v, want an error that blames no solver", name, i, err)
			}
		}
	}

	s, full := agreement.NewSolvers(game.Chess()), &fs.PathError{Op: "write", Path: file, Err: errors.New("no space left")}
	s.All[1].Solve = func(context.Context, game.Position) (game.Value, error) { return game.Value{}, full }
	if _, err := s.CompareValues(ctx, p); err != error(full) {
		t.Errorf("got %v, want the solver's own error", err)
	}
}
