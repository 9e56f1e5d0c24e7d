package main

import (
	"context"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/retro"
)

// An audit is the comparison of one ending's tables with its figures.
type audit struct {
	compared    int
	differences []string
	notes       []string // differences that follow from a definition
}

func expect[T comparable](a *audit, ours, published T, format string, args ...any) {
	if a.compared++; ours != published {
		a.differences = append(a.differences, fmt.Sprintf("%s: %v here, %v published", fmt.Sprintf(format, args...), ours, published))
	}
}

// check builds or opens the tables of m, and holds them to f.
func (f *figures) check(ctx context.Context, tables *solver.Tables, m game.Material, dtz bool) (*audit, error) {
	a := new(audit)
	table, err := tables.Table(ctx, m)
	if err != nil {
		return nil, err
	}
	if f.gaviota != nil {
		for turn, want := range sides(f.gaviota.White, f.gaviota.Black) {
			s := table.Summary(turn)
			expect(a, [3]int64{s.Wins, s.Draws, s.Losses}, [3]int64{want.Win, want.Draw, want.Loss}, "wins, draws and losses, %v to move", turn)
			expect(a, s.Longest, want.Longest, "longest mate, %v to move", turn)
		}
	}
	if f.mate != nil {
		if err := f.mate.check(a, table); err != nil {
			return nil, err
		}
	}
	if f.syzygy == nil {
		return a, nil
	}
	if err := f.syzygy.checkResults(a, table, m); err != nil || !dtz {
		return a, err
	}
	if table, err = tables.DTZ().Table(ctx, m); err != nil {
		return nil, err
	}
	return a, f.syzygy.checkDTZ(a, table, m)
}

func (l *longestMate) check(a *audit, table *retro.Table) error {
	longest := 0
	for _, b := range table.Summary(game.White).Histogram {
		if b.Wins > 0 {
			longest = b.Plies
		}
	}
	expect(a, longest, l.plies, "longest win, White to move")
	_, value, err := probeFEN(table, l.fen)
	expect(a, value, game.Value{Result: game.Win, Plies: l.plies}, "%s", l.fen)
	return err
}

func probeFEN(table *retro.Table, fen string) (game.Position, game.Value, error) {
	p, err := game.Chess().ParseFEN(fen)
	if err != nil {
		return p, game.Value{}, err
	}
	value, err := table.Probe(p)
	return p, value, err
}

// sides yields each colour with its value.
func sides[T any](white, black T) func(func(game.Color, T) bool) {
	return func(yield func(game.Color, T) bool) { _ = yield(game.White, white) && yield(game.Black, black) }
}
