package sample_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/gen/sample"
	"github.com/crosscheck/crosscheck/oracle"
	"github.com/crosscheck/crosscheck/retro"
)

var (
	tables  = retro.New(game.Chess(), retro.Options{})
	referee = oracle.New(game.Chess())
)

func material(t testing.TB, name string) game.Material {
	t.Helper()
	m, err := game.ParseMaterial(name)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// choose also checks what holds for every sample.
func choose(t *testing.T, name string, options sample.Options) []sample.Position {
	t.Helper()
	chosen, err := sample.Choose(t.Context(), tables, referee, material(t, name), options)
	if err != nil {
		t.Fatal(err)
	}
	seen := map[game.Position]bool{}
	for _, p := range chosen {
		v, err := tables.Probe(t.Context(), p.Position)
		if err != nil || v != p.Value || seen[p.Position] || p.Material().String() != name {
			t.Fatalf("%s is given as a %v: the table says %v, %v; repeated: %v", game.Chess().FEN(p.Position), p.Value, v, err, seen[p.Position])
		}
		seen[p.Position] = true
	}
	return chosen
}

func TestEveryValueGetsItsShare(t *testing.T) {
	chosen := choose(t, "KRvK", sample.Options{Count: 300})
	byResult, byValue := map[game.Result]int{}, map[game.Value]int{}
	for _, p := range chosen {
		byResult[p.Value.Result]++
		byValue[p.Value]++
	}
	if byResult[game.Win] != 100 || byResult[game.Draw] != 100 || byResult[game.Loss] != 100 {
		t.Errorf("the results number %v, want 100 of each", byResult)
	}
	for plies := range 33 {
		v := game.Value{Result: []game.Result{game.Loss, game.Win}[plies%2], Plies: plies}
		if n := byValue[v]; n < 3 || n > 9 {
			t.Errorf("%d positions are a %v, want about 6", n, v)
		}
	}
}

func TestTheSeedDecides(t *testing.T) {
	options := sample.Options{Count: 50, Seed: 1, Telling: true}
	first := choose(t, "KPvK", options)
	if !slices.Equal(first, choose(t, "KPvK", options)) {
		t.Error("one seed gave two samples")
	}
	options.Seed++
	if slices.Equal(first, choose(t, "KPvK", options)) {
		t.Error("two seeds gave one sample")
	}
}

func TestAScarceValueIsGivenWhole(t *testing.T) {
	for _, name := range []string{"KQvK", "KNNvK"} {
		table, err := tables.Table(t.Context(), material(t, name))
		if err != nil {
			t.Fatal(err)
		}
		mateInOne := game.Value{Result: game.Win, Plies: 1}
		want := table.Summary(game.White).Histogram[0].Wins
		chosen := choose(t, name, sample.Options{Count: 10_000, Wanted: func(v game.Value) bool { return v == mateInOne }})
		if int64(len(chosen)) != want || slices.ContainsFunc(chosen, func(p sample.Position) bool { return p.Value != mateInOne }) {
			t.Errorf("%s: got %d positions, want the %d mates in one", name, len(chosen), want)
		}
	}
}

func TestThemes(t *testing.T) {
	found := map[sample.Theme]int{}
	for _, p := range choose(t, "KPvKP", sample.Options{Count: 400, Telling: true}) {
		found[p.Theme]++
		_, enPassant := p.EnPassant()
		if enPassant != (p.Theme == sample.EnPassant) || p.Theme == sample.Stalemate && len(referee.Moves(p.Position)) > 0 {
			t.Errorf("%s is given as %q", game.Chess().FEN(p.Position), p.Theme)
		}
	}
	for _, theme := range []sample.Theme{
		sample.Deepest, sample.NearMate, sample.OnlyMove, sample.Zugzwang,
		sample.Stalemate, sample.StalemateTrick, sample.Underpromotion, sample.EnPassant,
	} {
		if found[theme] == 0 {
			t.Errorf("no position is %q: found %v", theme, found)
		}
	}
}

func TestPlayablePositionsHaveAMove(t *testing.T) {
	chosen := choose(t, "KQvK", sample.Options{Count: 2000, Telling: true, Playable: true})
	if len(chosen) != 2000 || slices.ContainsFunc(chosen, func(p sample.Position) bool { return len(referee.Moves(p.Position)) == 0 }) {
		t.Errorf("want 2000 positions with a move, got %d, or one without", len(chosen))
	}
}

func TestCancelling(t *testing.T) {
	choose(t, "KRvK", sample.Options{Count: 1})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := sample.Choose(ctx, tables, referee, material(t, "KRvK"), sample.Options{Count: 10, Telling: true}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func BenchmarkChoose(b *testing.B) {
	for _, name := range []string{"KQvKR", "KPvKP", "KBBvKN"} {
		b.Run(name, func(b *testing.B) {
			m := material(b, name)
			if _, err := tables.Table(b.Context(), m); err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				if _, err := sample.Choose(b.Context(), tables, referee, m, sample.Options{Count: 2000, Telling: true}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
