package solver

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/positions"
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

// A specimen is retro's tables of an ending, to be shown to both checkers, with a
// value planted at some positions.
type specimen struct {
	*Tables
	material game.Material
	options  oracle.CheckOptions
	at       []game.Position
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
		if slices.Contains(s.at, p) {
			return s.planted, nil
		}
		return s.Probe(ctx, p)
	}, s.options)
}

func (s specimen) fast(ctx context.Context) (whole oracle.Proof, err error) {
	for _, m := range s.Referee.Endings(s.material) {
		proof, err := s.Referee.CheckSheets(ctx, m, func(sheet *game.BitSheet, at game.Layout) error {
			err := s.ProbeSheet(ctx, sheet, at)
			for _, p := range s.at {
				plant(sheet, at, p, s.planted)
			}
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

// plant gives p a value, if the sheet has p.
func plant(sheet *game.BitSheet, at game.Layout, p game.Position, v game.Value) {
	last, _ := p.EnPassant()
	if len(at.Men) != p.Len()-2 || at.Turn != p.Turn() || at.EnPassant != last || at.Castling != p.Castling() {
		return
	}
	var kings [2]game.Square
	for m := range p.Men() {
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
	put(&sheet.Wins, v.Result == game.Win)
	put(&sheet.Draws, v.Result == game.Draw)
	put(&sheet.Losses, v.Result == game.Loss)
	clear(sheet.Plies[sheet.Bits:])
	sheet.Bits = len(sheet.Plies)
	for i := range sheet.Plies {
		put(&sheet.Plies[i], v.Plies>>i&1 == 1)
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

// wantFlaw requires of each checker a flaw at a planted position, or a move before.
func (s specimen) wantFlaw(t *testing.T, checkers ...func(specimen, context.Context) (oracle.Proof, error)) {
	t.Helper()
	for i, check := range checkers {
		_, err := check(s, t.Context())
		flaw, ok := errors.AsType[*oracle.Flaw](err)
		if !ok || !slices.ContainsFunc(s.at, func(p game.Position) bool {
			return flaw.Position == p && flaw.Stored == s.planted || s.leadsTo(flaw.Position, p)
		}) {
			t.Errorf("with a %v planted at %v, checker %d says %v\n%s", s.planted, s.at, i, err, s.Referee.Rules().Definition())
		}
	}
}

// leadsTo also counts the moves that are illegal in truth.
func (s specimen) leadsTo(p, next game.Position) bool {
	if s.Referee.Legal(next) != nil {
		return p.Turn() != next.Turn()
	}
	return slices.ContainsFunc(s.Referee.Moves(p), func(m game.Move) bool { return must(s.Referee.Play(p, m)) == next })
}

// changeOne plants a value that is a little off, at a random legal position.
func (s specimen) changeOne(t *testing.T, random *rand.Rand) specimen {
	var p game.Position
	for ok := false; !ok; {
		p, ok = positions.Invent(positions.NewSource(positions.Noise(random.Uint64(), 64)), s.Referee, s.material)
	}
	right := must(s.Probe(t.Context(), p))
	wrong := []game.Value{{}, {Result: game.Draw}, {Result: game.Win, Plies: right.Plies}, {Result: game.Loss, Plies: right.Plies}}
	if right.Result != game.Draw {
		wrong = append(wrong, game.Value{Result: right.Result, Plies: right.Plies + 2}, game.Value{Result: right.Result, Plies: right.Plies ^ 1<<random.IntN(12)})
	}
	wrong = slices.DeleteFunc(wrong, func(v game.Value) bool { return v == right })
	s.at, s.planted = []game.Position{p}, wrong[random.IntN(len(wrong))]
	return s
}

// inAllImages plants the value in the mirror images too, as a solver's fault would,
// so that only the moves can show it.
func (s specimen) inAllImages() specimen {
	reflections := []func(game.Square) game.Square{
		func(s game.Square) game.Square { return game.SquareAt(7-s.File(), s.Rank()) },
		func(s game.Square) game.Square { return game.SquareAt(s.File(), 7-s.Rank()) },
		func(s game.Square) game.Square { return game.SquareAt(s.Rank(), s.File()) },
	}
	if strings.Contains(s.material.String(), "P") {
		reflections = reflections[:1]
	}
	for _, reflect := range reflections {
		for _, p := range s.at {
			men := slices.Collect(p.Men())
			for i := range men {
				men[i].Square = reflect(men[i].Square)
			}
			image := must(game.NewPosition(p.Turn(), men...))
			if last, ok := p.EnPassant(); ok {
				image = image.WithEnPassant(game.Move{From: reflect(last.From), To: reflect(last.To)})
			}
			s.at = append(s.at, image)
		}
	}
	return s
}
