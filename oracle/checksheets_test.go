package oracle_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// The tests that hold the two checkers to each other on solved tables are in
// internal/solver, since this package may not import a solver.

type sheetProbe = func(*game.BitSheet, game.Layout) error

// drawnSheets is a table in which every legal position is a draw.
func drawnSheets(referee *oracle.Referee) sheetProbe {
	return func(sheet *game.BitSheet, at game.Layout) error {
		*sheet = game.BitSheet{}
		for white := range game.Square(64) {
			for black := range game.Square(64) {
				kings := []game.Man{{Color: game.White, Kind: game.King, Square: white}, {Color: game.Black, Kind: game.King, Square: black}}
				if p, err := game.NewPosition(at.Turn, slices.Concat(kings, at.Men)...); err == nil && referee.Legal(p) == nil {
					sheet.Draws[white] |= 1 << black
				}
			}
		}
		return nil
	}
}

func TestCheckSheetsRejectsMalformedSheets(t *testing.T) {
	const a1, b1, h8 = 0, 1, 63
	referee, damaged := oracle.New(game.Chess()), errors.New("damaged")
	tests := []struct {
		spoil func(*game.BitSheet) error
		flaw  bool
		want  string
	}{
		{func(s *game.BitSheet) error { s.Draws[a1] &^= 1 << h8; return nil }, true, "7k/8/8/8/8/8/8/K7 w - -: the table has no value"},
		{func(s *game.BitSheet) error { s.Losses[a1] |= 1 << h8; return nil }, true, "more than one result"},
		{func(s *game.BitSheet) error { s.Bits, s.Plies[0][a1] = 1, 1<<h8; return nil }, true, "malformed"},
		{func(s *game.BitSheet) error { s.Draws[a1] |= 1 << b1; return nil }, true, "Kk6 w - -: the table says draw, but the position is illegal"},
		{func(s *game.BitSheet) error { s.Wins[a1] |= 1 << a1; return nil }, true, "Ka1 ka1, White to move: the table says win in 0 plies, but"},
		{func(s *game.BitSheet) error { s.Bits = 13; return nil }, false, "13 bits"},
		{func(*game.BitSheet) error { return damaged }, false, "the kings alone, White to move: damaged"},
	}
	for _, test := range tests {
		_, err := referee.CheckSheets(t.Context(), material(t, "KvK"), func(s *game.BitSheet, at game.Layout) error {
			if err := drawnSheets(referee)(s, at); err != nil || at.Turn == game.Black {
				return err
			}
			return test.spoil(s)
		}, oracle.CheckOptions{})
		if _, flaw := errors.AsType[*oracle.Flaw](err); err == nil || flaw != test.flaw || !strings.Contains(err.Error(), test.want) {
			t.Errorf("CheckSheets = %v, want an error that says %q", err, test.want)
		}
	}
}

func TestCheckSheetsIgnoresUnusedPlanes(t *testing.T) {
	referee := oracle.New(game.Chess())
	var done, total int
	proof, err := referee.CheckSheets(t.Context(), material(t, "KvK"), func(s *game.BitSheet, at game.Layout) error {
		err := drawnSheets(referee)(s, at)
		s.Plies[0], s.Plies[11] = s.Draws, s.Draws
		return err
	}, oracle.CheckOptions{Progress: func(d, t int) { done, total = d, t }})
	if err != nil || proof.Positions != 2*3612 || done == 0 || done != total {
		t.Errorf("CheckSheets = %+v, %v, after progress of %d in %d", proof, err, done, total)
	}
}

func TestCheckSheetsStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	probe := func(*game.BitSheet, game.Layout) error { cancel(); return nil }
	if _, err := oracle.New(game.Chess()).CheckSheets(ctx, material(t, "KQRvKQR"), probe, oracle.CheckOptions{}); err != context.Canceled {
		t.Errorf("CheckSheets = %v, want %v", err, context.Canceled)
	}
}

func TestCheckersRefuseEndlessResets(t *testing.T) {
	// It cannot step straight back, and yet comes round in four moves.
	referee, m := oracle.New(variant(t, "customPiece1 = c:fFbW", "nMoveRuleTypes = c")), material(t, "KCvK")
	options := oracle.CheckOptions{DTZ: true}
	_, plain := referee.Check(t.Context(), m, allDraws, options)
	_, fast := referee.CheckSheets(t.Context(), m, drawnSheets(referee), options)
	for _, err := range []error{plain, fast} {
		if err == nil || !strings.Contains(err.Error(), "has no DTZ") {
			t.Errorf("the error is %v, want one that says that there is no DTZ", err)
		}
	}
}

func TestSubEndings(t *testing.T) {
	queens := variant(t, "promotionPieceTypes = q")
	for name, want := range map[string]string{
		"KvK":    "",
		"KBBvKN": "KBvKN KBBvK",
		"KPvKP":  "KvKP KQvKP KPvK KPvKQ",
		"KPvKR":  "KvKR KQvKR KQvK KPvK",
		"KAvK":   "",
	} {
		if got := list(oracle.New(queens).SubEndings(material(t, name))); got != want {
			t.Errorf("one move leads from %s to %s, want %s", name, got, want)
		}
	}
}
