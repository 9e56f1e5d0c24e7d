package solver

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/oracle"
	"github.com/crosscheck/crosscheck/retro"
)

// These rules keep the pawns to a few squares, so that four men are few enough for
// the plain checker. The first have no symmetry, and the second have one.
var (
	edgePawns = chessWith("promotionPieceTypes = -", "stalemateValue = loss",
		"promotionRegionWhite = *5 *6 *7 *8 c* d* e* f* g* h*", "promotionRegionBlack = *1 *2 *5 *6 *7 c* d* e* f* g* h*")
	centrePawns = chessWith("promotionPieceTypes = -", "stalemateValue = loss",
		"promotionRegionWhite = *5 *6 *7 *8 a* b* c* f* g* h*", "promotionRegionBlack = *1 *2 *5 *6 *7 a* b* c* f* g* h*")
)

var (
	hill       = chessWith("flagPiece = k", "flagRegionWhite = d4 e4 d5 e5", "flagRegionBlack = d4 e4 d5 e5")
	shortClock = chessWith("nMoveRule = 5", "promotionPieceTypes = r")

	mates, zeroings, castlings = oracle.CheckOptions{}, oracle.CheckOptions{DTZ: true}, oracle.CheckOptions{Castling: true}
)

func TestCheckersAgreeOnTrueTables(t *testing.T) {
	tests := map[string]specimen{
		"en passant":          newSpecimen(edgePawns, "KPvKP", mates),
		"mirrored en passant": newSpecimen(centrePawns, "KPvKP", mates),
		"DTZ with en passant": newSpecimen(centrePawns, "KPvKP", zeroings),
		"like men":            newSpecimen(centrePawns, "KPPvK", mates),
		"castling":            newSpecimen(game.Chess(), "KRvK", castlings),
		"goal":                newSpecimen(hill, "KvKN", mates),
		"baring":              newSpecimen(must(game.LoadRules("shatranj")), "KvKN", mates),
		"DTZ past the limit":  newSpecimen(shortClock, "KPvK", zeroings),
	}
	for name, s := range tests {
		t.Run(name, func(t *testing.T) {
			proof := s.wantProved(t)
			if (proof.EnPassant > 0) != (s.material.String() == "KPvKP") || (proof.Castling > 0) != s.options.Castling {
				t.Errorf("the proof has %d positions with en passant, and %d with castling", proof.EnPassant, proof.Castling)
			}
		})
	}
}

func TestCheckersFindEveryKindOfWrongValue(t *testing.T) {
	win := func(plies int) game.Value { return game.Value{Result: game.Win, Plies: plies} }
	draw := game.Value{Result: game.Draw}
	rook, clock := newSpecimen(game.Chess(), "KRvK", mates), newSpecimen(shortClock, "KPvK", zeroings)
	tests := []struct {
		kind    string
		in      specimen
		fen     string
		planted game.Value
	}{
		{"result", rook, "7R/8/8/8/8/1K6/8/k7 w", draw},
		{"distance", rook, "7R/8/8/8/8/1K6/8/k7 w", win(3)},
		{"distance past a byte", rook, "7R/8/8/8/8/1K6/8/k7 w", win(257)},
		{"mate", rook, "8/8/8/8/8/1K6/8/k6R b", draw},
		{"stalemate", rook, "8/8/8/8/8/2K5/1R6/k7 b", game.Value{Result: game.Loss}},
		{"a legal position left out", rook, "7R/8/8/8/8/1K6/8/k7 w", game.Value{}},
		{"an illegal position", rook, "R7/8/8/8/8/1K6/8/k7 w", win(1)},
		{"sub-ending", rook, "8/8/8/8/8/1K6/8/k7 w", win(1)},
		{"en passant", newSpecimen(centrePawns, "KPvKP", mates), "7k/8/8/8/3pP3/8/8/K7 b - e3", win(99)},
		{"castling", newSpecimen(game.Chess(), "KRvK", castlings), "7k/8/8/8/8/8/8/R3K3 w Q", draw},
		{"goal", newSpecimen(hill, "KvKN", mates), "n6k/8/8/8/3K4/8/8/8 b", draw},
		{"baring", newSpecimen(must(game.LoadRules("shatranj")), "KvKN", mates), "n6k/8/8/8/3K4/8/8/8 b", draw},
		{"a cursed win called a win", clock, "8/P7/8/4k3/8/8/8/K7 w", win(1)},
	}
	for _, test := range tests {
		t.Run(test.kind, func(t *testing.T) {
			s := test.in
			s.at, s.planted = []game.Position{must(s.Referee.Rules().ParseFEN(test.fen))}, test.planted
			s.wantFlaw(t, specimen.plain, specimen.fast)
			if s.options.Castling {
				return
			}
			all := s.inAllImages()
			all.wantFlaw(t, specimen.fast)
			for s.at = range slices.Chunk(all.at, 1) {
				s.wantFlaw(t, specimen.fast)
			}
		})
	}
}

// A solver that took the rules for more symmetric than they are would make such a table.
func TestCheckersRejectASymmetricTableOfLopsidedRules(t *testing.T) {
	s := newSpecimen(game.Chess(), "KRvK", mates)
	s.Referee = oracle.New(chessWith("customPiece1 = r:R", "flagPiece = r", "flagRegionWhite = g7"))
	_, plain := s.plain(t.Context())
	_, fast := s.fast(t.Context())
	for _, err := range []error{plain, fast} {
		if _, ok := errors.AsType[*oracle.Flaw](err); !ok {
			t.Errorf("the error is %v, want a flaw", err)
		}
	}
}

func TestCheckersAgreeOnInventedRules(t *testing.T) {
	for i, material := range []string{"KXvK", "KvKY", "KvKX", "KPvK", "KvKP"} {
		rules := positions.InventRules(positions.NewSource(positions.Noise(uint64(i), positions.RulesBytes)))
		s := newSpecimen(rules, material, oracle.CheckOptions{DTZ: i%2 == 0})
		if _, err := s.Table(t.Context(), s.material); errors.Is(err, retro.ErrNoDTZ) {
			s = newSpecimen(rules, material, mates)
		}
		s.wantProved(t)
		random := rand.New(rand.NewPCG(uint64(i), 0))
		s.changeOne(t, random).wantFlaw(t, specimen.plain, specimen.fast)
		for range 10 {
			s.changeOne(t, random).wantFlaw(t, specimen.fast)
		}
	}
}

// The plain checker would take ten seconds or more over each of these. They have
// captures by swept men, two swept men, two that are alike, and a third beside them.
func TestFastCheckerOnMoreMen(t *testing.T) {
	invented := func(seed uint64) *game.Rules {
		return positions.InventRules(positions.NewSource(positions.Noise(seed, positions.RulesBytes)))
	}
	tests := []specimen{
		newSpecimen(invented(10), "KXvKY", mates), newSpecimen(invented(11), "KvKXY", mates), newSpecimen(invented(12), "KYYvK", mates),
		newSpecimen(game.Chess(), "KQvKR", mates), newSpecimen(game.Chess(), "KBNvK", mates), newSpecimen(game.Chess(), "KNNNvK", mates),
	}
	for seed, s := range tests {
		t.Run(s.material.String(), func(t *testing.T) {
			if _, err := s.Prove(t.Context(), s.material, nil); err != nil {
				t.Fatalf("%v\n%s", err, s.Referee.Rules().Definition())
			}
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			s.changeOne(t, random).wantFlaw(t, specimen.fast)
			s.changeOne(t, random).inAllImages().wantFlaw(t, specimen.fast)
		})
	}
}

func TestFastCheckerReportsOneFlawOnAnyThreads(t *testing.T) {
	s := newSpecimen(game.Chess(), "KQvKR", oracle.CheckOptions{})
	s.Tablebase = retro.New(chessWith("customPiece1 = r:R6"), retro.Options{})
	var first string
	for s.options.Threads = 1; s.options.Threads <= 4; s.options.Threads++ {
		_, err := s.Referee.CheckSheets(t.Context(), s.material, func(sheet *game.BitSheet, at game.Layout) error {
			return s.ProbeSheet(t.Context(), sheet, at)
		}, s.options)
		if err == nil || first != "" && fmt.Sprint(err) != first {
			t.Fatalf("on %d threads the error is %v, and on one %s", s.options.Threads, err, first)
		}
		first = err.Error()
	}
}

func BenchmarkCheckSheets(b *testing.B) {
	for _, material := range []string{"KQvKR", "KBNvK", "KPvKP", "KBBvKN"} {
		b.Run(material, func(b *testing.B) {
			s := newSpecimen(game.Chess(), material, oracle.CheckOptions{Threads: 1})
			must(s.Table(b.Context(), s.material))
			probe := func(sheet *game.BitSheet, at game.Layout) error { return s.ProbeSheet(b.Context(), sheet, at) }
			for b.Loop() {
				must(s.Referee.CheckSheets(b.Context(), s.material, probe, s.options))
			}
		})
	}
}
