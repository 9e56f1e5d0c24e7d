package crosscheck_test

import (
	"errors"
	"testing"

	"github.com/crosscheck/crosscheck"
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/retro"
)

func TestSolversRefuseSevenMen(t *testing.T) {
	ctx, rules := t.Context(), game.Chess()
	p, err := rules.ParseFEN("4k3/ppp5/8/8/8/8/PP6/4K3 w")
	if err != nil {
		t.Fatal(err)
	}
	kings, _ := game.ParseMaterial("KvK")
	prober, tables, search := crosscheck.NewProber(rules, retro.Options{}), solver.NewTables(rules, retro.Options{}), minimax.New(rules, minimax.Options{})
	table, err := tables.Table(ctx, kings)
	if err != nil {
		t.Fatal(err)
	}
	for name, err := range map[string]error{
		"Prober.Probe":         errorOf(prober.Probe(ctx, p)),
		"Prober.Rank":          errorOf(prober.Rank(ctx, p)),
		"Prober.BestLine":      errorOf(prober.BestLine(ctx, p)),
		"Table.Probe":          errorOf(table.Probe(p)),
		"Tables.Solve":         errorOf(tables.Solve(ctx, p, p, p)),
		"Tables.ProvePosition": tables.ProvePosition(ctx, p),
		"Tablebase.DTZ":        errorOf(tables.DTZ().Probe(ctx, p)),
		"Tablebase.Moves":      errorOf(tables.Moves(p)),
		"Solver.Solve":         errorOf(search.Solve(ctx, p)),
		"Solver.Moves":         errorOf(search.Moves(p)),
	} {
		if !errors.Is(err, game.ErrTooManyMen) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func errorOf[T any](_ T, err error) error { return err }
