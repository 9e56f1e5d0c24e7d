package main

import (
	"os"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/retro"
)

func read(t *testing.T) catalogue {
	t.Helper()
	published, err := readCatalogue(os.DirFS("../../testdata/published"))
	if err != nil {
		t.Fatal(err)
	}
	return published
}

func TestEndingsOfUpToFourMen(t *testing.T) {
	published, tables := read(t), solver.NewTables(game.Chess(), retro.Options{})
	men, want := 4, 35
	if testing.Short() {
		men, want = 3, 5
	}
	withDTZ := 0
	for _, m := range published.upTo(men) {
		a, err := published[m].check(t.Context(), tables, m, true)
		if err != nil {
			t.Fatal(err)
		}
		for _, difference := range a.differences {
			t.Errorf("%v: %s", m, difference)
		}
		if published[m].syzygy != nil {
			withDTZ++
		}
	}
	if withDTZ != want {
		t.Errorf("%d endings have Syzygy's figures, want %d", withDTZ, want)
	}
}

func TestEveryKindOfFigureIsCompared(t *testing.T) {
	tables := solver.NewTables(game.Chess(), retro.Options{})
	m, err := game.ParseMaterial("KRvK")
	if err != nil {
		t.Fatal(err)
	}
	for name, spoil := range map[string]func(*figures){
		"count":           func(f *figures) { f.gaviota.Black.Draw++ },
		"longest mate":    func(f *figures) { f.mate.plies += 2 },
		"its position":    func(f *figures) { f.mate.fen = "8/8/8/8/8/1K6/7R/k7 w" },
		"cursed win":      func(f *figures) { f.syzygy.White.Win--; f.syzygy.White.CursedWin++ },
		"histogram":       func(f *figures) { f.syzygy.Black.LossByDTZ[8]++ },
		"longest DTZ":     func(f *figures) { f.syzygy.Longest[0].DTZ-- },
		"its DTZ's place": func(f *figures) { f.syzygy.Longest[0].FEN = "8/8/8/8/8/1K6/7R/k7 w" },
	} {
		f := read(t)[m]
		spoil(f)
		if a, err := f.check(t.Context(), tables, m, true); err != nil || len(a.differences) == 0 {
			t.Errorf("a wrong %s goes unnoticed (error: %v)", name, err)
		}
	}
}
