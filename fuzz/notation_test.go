package fuzz_test

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/sys/gofuzz"
)

func FuzzParseSquare(f *testing.F) {
	f.Add("e4")
	f.Add("H8")
	gofuzz.Tune(f)
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := game.ParseSquare(text); err == nil && !strings.EqualFold(s.String(), text) {
			t.Errorf("%q was read as %v", text, s)
		}
	})
}

func FuzzParseMaterial(f *testing.F) {
	f.Add("KQvKR")
	f.Add("kpvvka")
	gofuzz.Tune(f)
	f.Fuzz(func(t *testing.T, text string) {
		m, err := game.ParseMaterial(text)
		if err != nil {
			return
		}
		if again, err := game.ParseMaterial(m.String()); err != nil || again != m {
			t.Errorf("%q was read as %v, and that as %v, %v", text, m, again, err)
		}
	})
}

func FuzzParseFEN(f *testing.F) {
	// Besides the usual men, pawns with every odd way to allow en passant.
	const variant = `[passing:chess]
customPiece1 = a:mfFcefWimfnA
customPiece2 = c:fmWfceFimQ3
customPiece3 = d:fceFimDimA
pawnTypes = pacd
doubleStepRegionWhite = *2 *3 *4 *5`
	rules, err := game.ParseRules("variant", []byte(variant), "")
	if err != nil {
		f.Fatal(err)
	}
	f.Add("8/8/7k/8/1pP5/7K/8/8 b - c3 0 1")
	f.Add("k7/8/8/8/2A1A3/8/8/K7_b_-_d3e4")
	f.Add("k7/8/8/8/4D3/4D3/8/K6c b - e4e3 bm Kb8;")
	f.Add("k7/8/8/8/2c5/8/8/K7 w - c5c6")
	gofuzz.Tune(f)
	f.Fuzz(func(t *testing.T, text string) {
		p, err := rules.ParseFEN(text)
		if err != nil {
			return
		}
		if err := rules.Validate(p); err != nil {
			t.Errorf("%q was accepted: %v", text, err)
		}
		if again, err := rules.ParseFEN(rules.FEN(p)); err != nil || again != p {
			t.Errorf("%q was read as %s, which does not read back: %v", text, rules.FEN(p), err)
		}
	})
}

func FuzzParseRules(f *testing.F) {
	examples, err := os.ReadFile("../examples/variants.ini")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(examples, "sideways")
	f.Add([]byte(game.Forward().Definition()), "")
	f.Add([]byte("[a:berolina]\npromotionRank = 6\nenPassantRegion = a* e3\nstalemateValue = win\n[b:a]\nqueen = -"), "b")
	gofuzz.Tune(f)
	f.Fuzz(func(t *testing.T, text []byte, variant string) {
		rules, err := game.ParseRules("f.ini", text, variant)
		if err == nil {
			checkParsedRules(t, rules)
		} else if !strings.HasPrefix(err.Error(), "f.ini:") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}

func FuzzParseBetza(f *testing.F) {
	f.Add("fmWfceFifmnD")
	f.Add("hrNNlbnZmQ2")
	gofuzz.Tune(f)
	f.Fuzz(func(t *testing.T, betza string) {
		text := "[a:chess]\npawnTypes = p\ncustomPiece1 = p:" + betza
		if rules, err := game.ParseRules("f.ini", []byte(text), ""); err == nil {
			checkParsedRules(t, rules)
		}
	})
}

// checkParsedRules checks that rules round-trip, and that they keep the promises
// on which the solvers rely.
func checkParsedRules(t *testing.T, rules *game.Rules) {
	again, err := game.ParseRules("definition", []byte(rules.Definition()), "")
	if err != nil {
		t.Fatalf("%v in\n%s", err, rules.Definition())
	}
	if diff := cmp.Diff(rules, again, cmp.Exporter(func(reflect.Type) bool { return true }), cmpopts.IgnoreFields(game.Rules{}, "remarks")); diff != "" {
		t.Errorf("the definition reads back differently:\n%s", diff)
	}
	for _, color := range []game.Color{game.White, game.Black} {
		for _, kind := range rules.Kinds() {
			piece, _ := rules.Piece(color, kind)
			if strays := landingSquares(piece) &^ (piece.Squares | piece.PromotionZone); strays != 0 {
				t.Errorf("%v's %v can reach squares %#x, where it cannot stand", color, kind, strays)
			}
			for _, promotion := range piece.Promotions {
				if promoted, ok := rules.Piece(color, promotion); !ok || promotion == game.King || promoted.Squares != ^game.SquareSet(0) {
					t.Errorf("%v's %v promotes to %v", color, kind, promotion)
				}
			}
		}
	}
}

// landingSquares returns where one leap can take a piece from its squares.
func landingSquares(piece game.Piece) (squares game.SquareSet) {
	for from := range piece.Squares.All() {
		for _, step := range piece.Steps {
			file, rank := from.File()+step.Leap.Files, from.Rank()+step.Leap.Ranks
			if 0 <= file && file < 8 && 0 <= rank && rank < 8 {
				squares |= 1 << game.SquareAt(file, rank)
			}
		}
	}
	return squares
}
