package game

import (
	"fmt"
	"testing"
)

func TestCountAfter(t *testing.T) {
	for _, test := range []struct {
		variant, from, to string
		want              Count
	}{
		{"makruk", "7k/8/8/8/8/8/8/RR2K3 w", "7k/8/8/8/8/8/R7/1R2K3 b", Count{8, 16}},
		{"makruk", "7k/8/8/8/8/8/8/RR2K3 b", "6k1/8/8/8/8/8/8/RR2K3 w", Count{}},
		{"makruk", "8/8/8/8/8/8/k7/RR2K3 b - 16 9 80", "8/8/8/8/8/8/8/Rk2K3 w", Count{10, 16}},
		{"makruk", "7k/8/8/8/8/8/m7/R3K3 w", "7k/8/8/8/8/8/m7/1R2K3 b", Count{0, 128}},
		{"makruk", "7k/8/8/8/8/8/m7/R3K3 w - 128 99 80", "7k/8/8/8/8/8/R7/4K3 b", Count{6, 32}},
		{"makruk", "8/8/8/8/k7/P7/8/4KS2 b", "8/8/8/8/8/k7/8/4KS2 w", Count{5, 88}},
		{"makruk", "7k/8/8/P7/8/8/8/4KN2 w", "7k/8/M7/8/8/8/8/4KN2 b", Count{8, 128}},
		{"cambodian", "7k/8/8/8/8/8/8/NN2K3 w", "7k/8/8/8/8/8/4K3/NN6 b", Count{8, 62}},
		{"cambodian", "7k/8/7p/8/8/8/8/N3K3 w", "7k/8/7p/8/8/8/4K3/N7 b", Count{0, 126}},
		{"asean", "7k/8/8/8/8/8/8/RR2K3 w", "7k/8/8/8/8/8/R7/1R2K3 b", Count{0, 32}},
		{"asean", "7k/8/8/8/8/8/8/QQ2K3 w", "7k/8/8/8/8/8/4K3/QQ6 b", Count{}},
	} {
		rules := must(LoadRules(test.variant))
		if got := rules.CountAfter(rules.ParseCount(test.from), must(rules.ParseFEN(test.from)), must(rules.ParseFEN(test.to))); got != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

func TestCountedCategory(t *testing.T) {
	const rooks, met = "8/8/8/3k4/8/8/8/RR2K3 ", "7k/8/8/8/8/8/m7/R3K3 "
	rules := must(LoadRules("makruk"))
	for _, test := range []struct {
		fen  string
		mate Value
		want Category
	}{
		{rooks + "w - 16 14 80", Value{Win, 3}, CategoryWin},
		{rooks + "w - 16 15 80", Value{Win, 3}, CategoryCursedWin},
		{rooks + "b - 16 16 80", Value{Loss, 2}, CategoryBlessedLoss},
		{rooks + "b - 16 17 80", Value{Loss, 0}, CategoryLoss},
		{rooks + "w", Value{Win, 9}, CategoryWin},
		{rooks + "w", Value{Win, 11}, CategoryCursedWin},
		{met + "w - 128 0 80", Value{Win, 27}, CategoryWin},
		{met + "w - 128 0 80", Value{Win, 29}, CategoryUnknown},
		{met + "w - 128 127 80", Value{Win, 9}, CategoryUnknown},
		{met + "w - 128 127 80", Value{Win, 141}, CategoryCursedWin},
	} {
		if got := rules.CountedCategory(must(rules.ParseFEN(test.fen)), rules.ParseCount(test.fen), test.mate); got != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

func TestStart(t *testing.T) {
	for text, want := range map[string]string{
		"[a:georgian]":   "rnbakbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBAKBNR w - - <nil>",
		"[a:makruk]":     "rnsmksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKMSNR w - - <nil>",
		"[makruk:chess]": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - <nil>",
		"[a:chess]\nstartFen = k7/8/8/8/8/8/8/KR6 b": "k7/8/8/8/8/8/8/KR6 b - - <nil>",
	} {
		if got := fmt.Sprint(parsed(t, text, "").Start()); got != want {
			t.Errorf("%s: got %s", text, got)
		}
	}
}

// Proofs are named by this definition, so it must stay what it was without these keys.
func TestHistoryKeysBearOnNoTable(t *testing.T) {
	rules := variantOf(t, "nFoldRule = 2", "pieceDemotion = true")
	if plain := variantOf(t); rules.TableDefinition() != plain.Definition() || !rules.SamePlay(plain) {
		t.Errorf("got\n%s", rules.TableDefinition())
	}
}
