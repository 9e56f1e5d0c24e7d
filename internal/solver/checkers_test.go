package solver

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/gen"
	"github.com/crosscheck/crosscheck/oracle"
	"github.com/crosscheck/crosscheck/retro"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// chessWith returns chess with some lines of variants.ini changed.
func chessWith(lines ...string) *game.Rules {
	return must(game.ParseRules("test.ini", []byte("[test:chess]\n"+strings.Join(lines, "\n")), ""))
}

// A specimen is retro's tables of an ending, to be shown to both checkers. If at is
// not zero, it has the value planted there.
type specimen struct {
	*Tables
	material game.Material
	options  oracle.CheckOptions
	at       game.Position
	planted  game.Value
}

func newSpecimen(rules *game.Rules, material string, options oracle.CheckOptions) specimen {
	s := specimen{Tables: NewTables(rules, retro.Options{}), material: must(game.ParseMaterial(material)), options: options}
	if s.options.Illegal = true; options.DTZ {
		s.Tables = s.DTZ()
	}
	return s
}

func (s specimen) plain(ctx context.Context) (oracle.Proof, error) {
	return s.Referee.Check(ctx, s.material, func(p game.Position) (game.Value, error) {
		if p == s.at {
			return s.planted, nil
		}
		return s.Probe(ctx, p)
	}, s.options)
}

func (s specimen) fast(ctx context.Context) (whole oracle.Proof, err error) {
	for _, m := range s.Referee.Endings(s.material) {
		proof, err := s.Referee.CheckSheets(ctx, m, func(sheet *game.BitSheet, at game.Layout) error {
			err := s.ProbeSheet(ctx, sheet, at)
			s.plant(sheet, at)
			return err
		}, s.options)
		if err != nil {
			return oracle.Proof{}, err
		}
		whole.Endings, whole.Sides = append(whole.Endings, m), proof.Sides
		whole.Positions += proof.Positions
		whole.EnPassant += proof.EnPassant
		whole.Castling += proof.Castling
	}
	return whole, nil
}

func (s specimen) plant(sheet *game.BitSheet, at game.Layout) {
	last, _ := s.at.EnPassant()
	if len(at.Men) != s.at.Len()-2 || at.Turn != s.at.Turn() || at.EnPassant != last || at.Castling != s.at.Castling() {
		return
	}
	var kings [2]game.Square
	for m := range s.at.Men() {
		if m.Kind == game.King {
			kings[m.Color] = m.Square
		} else if !slices.Contains(at.Men, m) {
			return
		}
	}
	put := func(set *game.KingSet, in bool) {
		if set[kings[game.White]] &^= 1 << kings[game.Black]; in {
			set[kings[game.White]] |= 1 << kings[game.Black]
		}
	}
	put(&sheet.Wins, s.planted.Result == game.Win)
	put(&sheet.Draws, s.planted.Result == game.Draw)
	put(&sheet.Losses, s.planted.Result == game.Loss)
	clear(sheet.Plies[sheet.Bits:])
	sheet.Bits = len(sheet.Plies)
	for i := range sheet.Plies {
		put(&sheet.Plies[i], s.planted.Plies>>i&1 == 1)
	}
}

// wantProved requires of both checkers the same proof.
func (s specimen) wantProved(t *testing.T) oracle.Proof {
	t.Helper()
	plain, plainErr := s.plain(t.Context())
	fast, fastErr := s.fast(t.Context())
	if err := errors.Join(plainErr, fastErr); err != nil {
		t.Fatalf("%v\n%s", err, s.Referee.Rules().Definition())
	}
	if diff := cmp.Diff(plain, fast, cmp.Comparer(func(a, b game.Material) bool { return a == b })); diff != "" {
		t.Errorf("the proofs differ (-plain +fast):\n%s", diff)
	}
	return fast
}

// wantFlaw requires of each checker a flaw at the planted position, or a move before.
func (s specimen) wantFlaw(t *testing.T, checkers ...func(specimen, context.Context) (oracle.Proof, error)) {
	t.Helper()
	for i, check := range checkers {
		_, err := check(s, t.Context())
		flaw, ok := errors.AsType[*oracle.Flaw](err)
		if !ok || (flaw.Position != s.at || flaw.Stored != s.planted) && !s.leadsToPlant(flaw.Position) {
			t.Errorf("with a %v planted at %v, checker %d says %v\n%s", s.planted, s.at, i, err, s.Referee.Rules().Definition())
		}
	}
}

// leadsToPlant also counts the moves that are illegal in truth.
func (s specimen) leadsToPlant(p game.Position) bool {
	return s.Referee.Legal(s.at) != nil && p.Turn() != s.at.Turn() ||
		slices.ContainsFunc(s.Referee.Moves(p), func(m game.Move) bool { return must(s.Referee.Play(p, m)) == s.at })
}

// changeOne plants a value that is a little off, at a random legal position.
func (s specimen) changeOne(t *testing.T, random *rand.Rand) specimen {
	for ok := false; !ok; {
		s.at, ok = gen.Position(gen.NewSource(gen.Noise(random.Uint64(), 64)), s.Referee, s.material)
	}
	right := must(s.Probe(t.Context(), s.at))
	wrong := []game.Value{{}, {Result: game.Draw}, {Result: game.Win, Plies: right.Plies}, {Result: game.Loss, Plies: right.Plies}}
	if right.Result != game.Draw {
		wrong = append(wrong, game.Value{Result: right.Result, Plies: right.Plies + 2}, game.Value{Result: right.Result, Plies: right.Plies ^ 1<<random.IntN(12)})
	}
	wrong = slices.DeleteFunc(wrong, func(v game.Value) bool { return v == right })
	s.planted = wrong[random.IntN(len(wrong))]
	return s
}

// shortPawns keep KPvKP small enough for the plain checker: they stay on the a- and
// b-files, and never promote.
var shortPawns = []string{
	"promotionPieceTypes = -", "stalemateValue = loss",
	"promotionRegionWhite = *5 *6 *7 *8 c* d* e* f* g* h*", "promotionRegionBlack = *1 *2 *5 *6 *7 c* d* e* f* g* h*",
}

func TestCheckersAgreeOnTrueTables(t *testing.T) {
	if proof := newSpecimen(chessWith(shortPawns...), "KPvKP", oracle.CheckOptions{}).wantProved(t); proof.EnPassant == 0 {
		t.Error("no position allows a capture en passant")
	}
	// Like men.
	corner := "promotionRegionWhite = *3 *4 *5 *6 *7 *8 e* f* g* h*"
	newSpecimen(chessWith("promotionPieceTypes = -", corner), "KPPvK", oracle.CheckOptions{}).wantProved(t)
}

func TestCheckersFindEveryKindOfWrongValue(t *testing.T) {
	win := func(plies int) game.Value { return game.Value{Result: game.Win, Plies: plies} }
	draw := game.Value{Result: game.Draw}
	rook := newSpecimen(game.Chess(), "KRvK", oracle.CheckOptions{})
	pawns := newSpecimen(chessWith(shortPawns...), "KPvKP", oracle.CheckOptions{})
	tests := []struct {
		kind    string
		in      specimen
		fen     string
		planted game.Value
	}{
		{"result", rook, "7R/8/8/8/8/1K6/8/k7 w", draw},
		{"distance", rook, "7R/8/8/8/8/1K6/8/k7 w", win(3)},
		{"distance past a byte", rook, "7R/8/8/8/8/1K6/8/k7 w", win(257)},
		{"one mirror image", rook, "R7/8/8/8/8/6K1/8/7k w", win(3)},
		{"mate", rook, "8/8/8/8/8/1K6/8/k6R b", draw},
		{"stalemate", rook, "8/8/8/8/8/2K5/1R6/k7 b", game.Value{Result: game.Loss}},
		{"a legal position left out", rook, "7R/8/8/8/8/1K6/8/k7 w", game.Value{}},
		{"an illegal position", rook, "R7/8/8/8/8/1K6/8/k7 w", win(1)},
		{"sub-ending", rook, "8/8/8/8/8/1K6/8/k7 w", win(1)},
		{"en passant", pawns, "7k/8/8/8/pP6/8/8/K7 b - b3", win(99)},
	}
	for _, test := range tests {
		t.Run(test.kind, func(t *testing.T) {
			s := test.in
			s.at, s.planted = must(s.Referee.Rules().ParseFEN(test.fen)), test.planted
			s.wantFlaw(t, specimen.plain, specimen.fast)
		})
	}
}

func TestCheckersAgreeUnderRandomRules(t *testing.T) {
	for seed, material := range []string{"KXvK", "KvKY", "KvKX", "KPvK"} {
		t.Run(material, func(t *testing.T) {
			s := newSpecimen(gen.Rules(gen.NewSource(gen.Noise(uint64(seed), gen.RulesBytes))), material, oracle.CheckOptions{})
			s.wantProved(t)
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			s.changeOne(t, random).wantFlaw(t, specimen.plain, specimen.fast)
			for range 10 {
				s.changeOne(t, random).wantFlaw(t, specimen.fast)
			}
		})
	}
}

// The plain checker would take ten seconds over each of these. They have captures
// by swept men, two swept men, and two that are alike.
func TestFastCheckerOnFourMen(t *testing.T) {
	for seed, material := range []string{"KXvKY", "KvKXY", "KYYvK"} {
		t.Run(material, func(t *testing.T) {
			s := newSpecimen(gen.Rules(gen.NewSource(gen.Noise(uint64(10+seed), gen.RulesBytes))), material, oracle.CheckOptions{})
			if _, err := s.fast(t.Context()); err != nil {
				t.Fatalf("%v\n%s", err, s.Referee.Rules().Definition())
			}
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			for range 3 {
				s.changeOne(t, random).wantFlaw(t, specimen.fast)
			}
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
