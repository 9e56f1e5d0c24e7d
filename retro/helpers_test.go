package retro

import (
	"os"
	"reflect"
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

func mustRead(t testing.TB, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// requireSameTable fails unless two tables of an ending have the same values and
// counts, whatever the order of their rows.
func requireSameTable(t *testing.T, got, want *Table) {
	t.Helper()
	x := want.set.newIndex(want.ending)
	for _, turn := range colors {
		x.eachRow(slice{end: x.rows()}, func(_ uint32, key rowKey, _ uint8) {
			var sheets [2]game.BitSheet
			for i, table := range []*Table{got, want} {
				s := newSetup(table.set.piecesLike(x), key)
				if err := table.unpack(&sheets[i], turn, table.find(&s)); err != nil {
					t.Fatal(err)
				}
				sheets[i].Bits = 0 // the planes above it are still empty
			}
			if sheets[0] != sheets[1] {
				t.Fatalf("%v differs at %v with %v to move", want.ending, key, turn)
			}
		})
		a, b := got.Summary(turn), want.Summary(turn)
		deepest, err := want.Probe(a.Deepest)
		if a.Deepest = b.Deepest; !reflect.DeepEqual(a, b) || len(b.Histogram) > 0 && (err != nil || deepest.Plies != b.Longest) {
			t.Fatalf("%v has the summary %+v, with a deepest %v, %v; want %+v", want.ending, a, deepest, err, b)
		}
	}
}

// piecesLike returns the set's own pieces for those of another set's index.
func (ps *pieceSet) piecesLike(x *index) (pieces []*piece) {
	for _, p := range x.pieces {
		pieces = append(pieces, ps.piece(p.color, p.kind))
	}
	return pieces
}
