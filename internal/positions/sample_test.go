package positions_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/positions"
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
func choose(t *testing.T, name string, options positions.SampleOptions) []positions.Sampled {
	t.Helper()
	chosen, err := positions.Sample(t.Context(), tables, referee, material(t, name), options)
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
	chosen := choose(t, "KRvK", positions.SampleOptions{Count: 300})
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
	options := positions.SampleOptions{Count: 50, Seed: 1, Telling: true}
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
		chosen := choose(t, name, positions.SampleOptions{Count: 10_000, Wanted: func(v game.Value) bool { return v == mateInOne }})
		if int64(len(chosen)) != want || slices.ContainsFunc(chosen, func(p positions.Sampled) bool { return p.Value != mateInOne }) {
			t.Errorf("%s: got %d positions, want the %d mates in one", name, len(chosen), want)
		}
	}
}

func TestThemes(t *testing.T) {
	found := map[positions.Theme]int{}
	for _, p := range choose(t, "KPvKP", positions.SampleOptions{Count: 400, Telling: true}) {
		found[p.Theme]++
		_, enPassant := p.EnPassant()
		if enPassant != (p.Theme == positions.EnPassant) || p.Theme == positions.Stalemate && len(referee.Moves(p.Position)) > 0 {
			t.Errorf("%s is given as %q", game.Chess().FEN(p.Position), p.Theme)
		}
	}
	for _, theme := range []positions.Theme{
		positions.Deepest, positions.NearMate, positions.OnlyMove, positions.Zugzwang,
		positions.Stalemate, positions.StalemateTrick, positions.Underpromotion, positions.EnPassant,
	} {
		if found[theme] == 0 {
			t.Errorf("no position is %q: found %v", theme, found)
		}
	}
}

func TestPlayablePositionsHaveAMove(t *testing.T) {
	chosen := choose(t, "KQvK", positions.SampleOptions{Count: 2000, Telling: true, Playable: true})
	if len(chosen) != 2000 || slices.ContainsFunc(chosen, func(p positions.Sampled) bool { return len(referee.Moves(p.Position)) == 0 }) {
		t.Errorf("want 2000 positions with a move, got %d, or one without", len(chosen))
	}
}

func TestCancelling(t *testing.T) {
	choose(t, "KRvK", positions.SampleOptions{Count: 1})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := positions.Sample(ctx, tables, referee, material(t, "KRvK"), positions.SampleOptions{Count: 10, Telling: true}); !errors.Is(err, context.Canceled) {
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
				if _, err := positions.Sample(b.Context(), tables, referee, m, positions.SampleOptions{Count: 2000, Telling: true}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
