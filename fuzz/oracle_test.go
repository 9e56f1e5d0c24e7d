package fuzz_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/sys/gofuzz"
	"github.com/crosscheck/crosscheck/oracle"
	"github.com/crosscheck/crosscheck/retro"
)

func TestCheckerProvesRetroAndRejectsAnyChangedEntry(t *testing.T) {
	if testing.Short() {
		t.Skip("checks two million positions many times")
	}
	rules, m := game.Forward(), contest.Material()
	referee, tablebase := oracle.New(rules), retro.New(rules, retro.Options{})
	tables := make(map[game.Material]*retro.Table)
	var entries []game.Position
	random := rand.New(rand.NewPCG(1, 2))
	for _, ending := range referee.Endings(m) {
		table, err := tablebase.Table(t.Context(), ending)
		if err != nil {
			t.Fatal(err)
		}
		tables[ending] = table
		positions := slices.Collect(referee.Positions(ending))
		entries = append(entries, positions[random.IntN(len(positions))], positions[random.IntN(len(positions))])
	}
	entries = append(entries, tables[m].Summary(game.Black).Deepest)
	probe := func(p game.Position) (game.Value, error) { return tables[p.Material()].Probe(p) }

	proof, err := referee.Check(t.Context(), m, probe, oracle.CheckOptions{})
	want := [2]oracle.Tally{{Wins: 138_608, Draws: 26_280, Longest: 59}, {Losses: 111_808, Draws: 56_216, Longest: 60}}
	if err != nil || proof.Sides != want {
		t.Fatalf("Check = %+v, %v; want the counts %+v", proof, err, want)
	}
	for _, entry := range entries {
		changed := func(p game.Position) (game.Value, error) {
			v, err := probe(p)
			if p == entry {
				if v.Plies += 2; v.Result == game.Draw {
					v.Result = game.Loss
				}
			}
			return v, err
		}
		_, err := referee.Check(t.Context(), m, changed, oracle.CheckOptions{})
		if _, ok := errors.AsType[*oracle.Flaw](err); !ok {
			t.Errorf("with %s changed, Check = %v; want a flaw", rules.FEN(entry), err)
		}
	}
}

// FuzzParseMove states that a move that is read is legal, and reads back from
// its SAN and from its UCI.
func FuzzParseMove(f *testing.F) {
	rules := game.Chess()
	referee := oracle.New(rules)
	var positions []game.Position
	for i, seed := range [][2]string{
		{"2r4k/1P1P4/8/8/8/8/8/K7 w", "bxc8=N"},
		{"8/7k/8/8/8/Q7/8/Q1Q4K w", "Qa1b2"},
		{"8/8/7k/8/1pPp4/7K/8/8 b - c3", "dxc3 e.p."},
		{"7k/8/8/8/8/2n5/1P1B4/7K w", "D2C3"},
	} {
		p, err := rules.ParseFEN(seed[0])
		if err != nil {
			f.Fatal(err)
		}
		positions = append(positions, p)
		f.Add(uint8(i), seed[1])
	}
	gofuzz.Tune(f)
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		p := positions[int(which)%len(positions)]
		m, err := notation.ParseMove(referee, p, text)
		if err != nil {
			return
		}
		san, err := notation.SAN(referee, p, m)
		if err != nil {
			t.Fatalf("%q is read as %v: %v", text, m, err)
		}
		for _, written := range []string{san, m.String()} {
			if again, err := notation.ParseMove(referee, p, written); again != m || err != nil {
				t.Errorf("%v is written %s, which is read as %v, %v", m, written, again, err)
			}
		}
	})
}
