package report_test

import (
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/oracle"
)

func TestCastlingIsReadAndWritten(t *testing.T) {
	referee := oracle.New(game.Chess())
	p, err := game.Chess().ParseFEN("5k2/8/8/8/8/8/8/R3K2R w KQ -")
	if err != nil {
		t.Fatal(err)
	}
	for want, spellings := range map[string][]string{
		"O-O+":  {"O-O", "O-O+", "0-0", "o-o", "0–0!", "e1g1", "e1h1"},
		"O-O-O": {"O-O-O", "0-0-0", "e1c1", "e1a1"},
		"Rf1+":  {"Rf1", "♖f1+"},
	} {
		for _, text := range spellings {
			move, err := notation.ParseMove(referee, p, text)
			if got, _ := notation.SAN(referee, p, move); err != nil || got != want {
				t.Errorf("%s: got %s and %v, want %s", text, got, err, want)
			}
		}
	}
	if move, err := notation.ParseMove(referee, p.WithCastling(0), "O-O"); err == nil {
		t.Errorf("without the right, O-O is read as %v", move)
	}
}
