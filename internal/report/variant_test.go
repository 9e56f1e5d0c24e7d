package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/game"
)

func described(t *testing.T, settings, letter string) Piece {
	t.Helper()
	rules, err := game.ParseRules("f.ini", []byte("[mine:chess]\n"+settings), "")
	if err != nil {
		t.Fatal(err)
	}
	pieces := DescribeVariant(rules).Pieces
	return pieces[slices.IndexFunc(pieces, func(p Piece) bool { return p.Letter == letter })]
}

func TestDiagrams(t *testing.T) {
	for settings, want := range map[string]string{
		"":                           "....... ...i... ..eme.. ...@... ....... ....... .......",
		"customPiece1 = p:fR2rR":     "....... ...*... ...*... ...@*** ....... ....... .......",
		"customPiece1 = p:nfNibcW":   "....... ..*.*.. ...+... ...@... ...x... ....... .......",
		"customPiece1 = p:fmWifcWbF": "..... ..!.. ..@.. .*.*. .....",
		"customPiece1 = p:flF\npawnTypes = p\ncannon = c\npromotionPieceTypesWhite = c": "..... .*... ..@.. ..... .....",
	} {
		if got := strings.Join(described(t, settings, "P").Diagram, " "); got != want {
			t.Errorf("%q is drawn as %s, want %s", settings, got, want)
		}
	}
}

func TestNotes(t *testing.T) {
	got := described(t, "promotionRegionWhite = *7 *8 a6\npromotionPieceTypesBlack = -\nflagRegionBlack = a2\ndoubleStep = false\nnMoveRuleTypesBlack = -", "P").Notes
	want := []string{
		"For White it promotes on ranks 7 8 a6 to Q R B N; never stands on rank 1; resets the clock.",
		"For Black it cannot enter rank 1; never stands on rank 8; wins on reaching a2.",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
