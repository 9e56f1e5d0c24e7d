package retro

import (
	"testing"

	"github.com/crosscheck/crosscheck/game"
)

// variant returns chess with some lines of variants.ini added.
func variant(t testing.TB, lines string) *game.Rules {
	t.Helper()
	rules, err := game.ParseRules("test.ini", []byte("[test:chess]\n"+lines), "")
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func mustMaterial(t testing.TB, name string) game.Material {
	t.Helper()
	m, err := game.ParseMaterial(name)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func mustPosition(t testing.TB, rules *game.Rules, fen string) game.Position {
	t.Helper()
	p, err := rules.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func mustTable(t testing.TB, tb *Tablebase, material string) *Table {
	t.Helper()
	table, err := tb.Table(t.Context(), mustMaterial(t, material))
	if err != nil {
		t.Fatal(err)
	}
	return table
}
