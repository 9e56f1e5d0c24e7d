package game

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// variantOf returns chess with some settings changed.
func variantOf(t *testing.T, settings ...string) *Rules {
	t.Helper()
	return parsed(t, "[mine:chess]\n"+strings.Join(settings, "\n"), "")
}

// parsed returns a variant, having checked that its definition reads back.
func parsed(t *testing.T, text, variant string) *Rules {
	t.Helper()
	rules, err := ParseRules("f.ini", []byte(text), variant)
	if err != nil {
		t.Fatal(err)
	}
	again, err := ParseRules("definition", []byte(rules.Definition()), "")
	if err != nil {
		t.Fatal(err)
	}
	want := *rules
	if want.remarks = again.remarks; !reflect.DeepEqual(&want, again) {
		t.Fatalf("the definition\n%s\nreads back differently:\n%s", rules.Definition(), again.Definition())
	}
	return rules
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want one with %q", err, want)
	}
}

func wantSameMeaning(t *testing.T, want, got *Rules) {
	t.Helper()
	if diff := cmp.Diff(want.pieces, got.pieces, cmpopts.IgnoreFields(Piece{}, "Name", "Betza")) + cmp.Diff(want.stalemate, got.stalemate); diff != "" {
		t.Errorf("the rules differ (-want +got):\n%s", diff)
	}
}

func TestBuiltInPawns(t *testing.T) {
	for name, betza := range map[string]string{"chess": "fmWfceFifmnD", "forward": "fWifnD", "berolina": "mfFcefWimfnA"} {
		rules := must(LoadRules(name))
		wantSameMeaning(t, variantOf(t, "customPiece1 = p:"+betza, "pawnTypes = p"), rules)
		if rules.Name() != name || string(rules.Kinds()) != "QRBNP" || rules.Stalemate() != Draw {
			t.Errorf("%s: got %s, with %s and a stalemate that is a %v", name, rules.Name(), rules.Kinds(), rules.Stalemate())
		}
	}
}

func TestPawnSettings(t *testing.T) {
	const all = "*1 *2 *3 *4 *5 *6 *7 *8"
	type pawn struct{ Squares, Initial, EnPassant, Promotion, Promotions string }
	for _, test := range []struct {
		settings string
		color    Color
		want     pawn
	}{
		{"", White, pawn{"*2 *3 *4 *5 *6 *7", "*2", all, "*8", "QRBN"}},
		{"", Black, pawn{"*2 *3 *4 *5 *6 *7", "*7", all, "*1", "QRBN"}},
		{"promotionRank = 6", Black, pawn{"*4 *5 *6 *7", "*7", all, "*1 *2 *3", "QRBN"}},
		{"promotionRegionWhite = *7 A8\npromotionRank = 3", White, pawn{"*2 *3 *4 *5 *6 b8 c8 d8 e8 f8 g8 h8", "*2", all, "*7 a8", "QRBN"}},
		{"promotionRegionWhite = -", White, pawn{all, "*2", all, "-", ""}},
		{"promotionPieceTypesBlack = n\npromotionPieceTypes = R Q", White, pawn{"*2 *3 *4 *5 *6 *7", "*2", all, "*8", "QR"}},
		{"promotionPieceTypesBlack = n\npromotionPieceTypes = rq", Black, pawn{"*2 *3 *4 *5 *6 *7", "*7", all, "*1", "N"}},
		{"promotionPieceTypes = -", White, pawn{"*2 *3 *4 *5 *6 *7", "*2", all, "*8", ""}},
		{"queen = -\ncustomPiece1 = n:NN", White, pawn{"*2 *3 *4 *5 *6 *7", "*2", all, "*8", "RB"}},
		{"knight = s", White, pawn{"*2 *3 *4 *5 *6 *7", "*2", all, "*8", "QRBS"}},
		{"doubleStep = false\ndoubleStepRegionWhite = *1", White, pawn{"*2 *3 *4 *5 *6 *7", "-", all, "*8", "QRBN"}},
		{"doubleStepRank = 3", Black, pawn{"*2 *3 *4 *5 *6 *7", "*6 *7", all, "*1", "QRBN"}},
		{"doubleStepRank = 3\ndoubleStepRankMin = 3", White, pawn{"*2 *3 *4 *5 *6 *7", "*3", all, "*8", "QRBN"}},
		{"doubleStepRegionWhite = *1", White, pawn{"*1 *2 *3 *4 *5 *6 *7", "*1", all, "*8", "QRBN"}},
		{"enPassantRegion = -", White, pawn{"*2 *3 *4 *5 *6 *7", "*2", "-", "*8", "QRBN"}},
		{"enPassantTypes = -", Black, pawn{"*2 *3 *4 *5 *6 *7", "*7", "-", "*1", "QRBN"}},
		{"enPassantRegion = -\nenPassantRegionBlack = b*", Black, pawn{"*2 *3 *4 *5 *6 *7", "*7", "b1 b2 b3 b4 b5 b6 b7 b8", "*1", "QRBN"}},
		{"soldier = s\npawnTypes = s", White, pawn{"*2 *3 *4 *5 *6 *7", "*2", all, "*8", "QRBN"}},
		{"customPiece1 = p:fmWfcF", White, pawn{all, "-", "-", "-", ""}},
		{"customPiece1 = p:fmWfcF\npromotionPawnTypes = p", White, pawn{"*2 *3 *4 *5 *6 *7", "-", "-", "*8", "QRBN"}},
		{"customPiece1 = p:vmWfcF\npawnTypes = p", Black, pawn{"*2 *3 *4 *5 *6 *7 *8", "-", all, "*1", "QRBN"}},
	} {
		p, _ := variantOf(t, test.settings).Piece(test.color, Pawn)
		got := pawn{formatRegion(p.Squares), formatRegion(p.InitialZone), formatRegion(p.EnPassantZone), formatRegion(p.PromotionZone), string(p.Promotions)}
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%v under %q (-want +got):\n%s", test.color, test.settings, diff)
		}
	}
}

func TestInheritance(t *testing.T) {
	const text = `
[drops:chess]
pieceDrops = true
stalemateValue = win
[broken:nowhere]
what is this
[chess:drops]
amazon = a
[calm:chess]
pieceDrops = false
bishop = -
`
	rules := parsed(t, text, "calm")
	if got := string(rules.Kinds()); got != "QRNAP" || rules.Stalemate() != Win {
		t.Errorf("got %s, and a stalemate that is a %v; want QRNAP and a win", got, rules.Stalemate())
	}
	if _, ok := rules.Piece(White, Bishop); ok {
		t.Error("the bishop was not taken away")
	}
}

func TestHarmlessSettings(t *testing.T) {
	wantSameMeaning(t, Chess(), variantOf(t,
		"startFen = 8/8/8/8/8/8/8/8[] w - - 0 1", "pieceValueMg = p:1", "castling = false", "nMoveRule=0", "pieceToCharTable =",
		"maxRank = 8", "maxFile = h", "mustCapture = false", "king = k:WF", "stalemateValue = win", "stalemateValue = draw",
		"flagPiece = x", "flagMove = true", "extinctionPieceTypes = x", "castlingRookPieces = x", "shogiPawnDropMateIllegal = true"))
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"":                     "f.ini: the file has no variant",
		"queen = q":            `f.ini:1: "queen = q" comes before any heading`,
		"[a:chess":             "f.ini:1: \"[a:chess\": a heading is",
		"[a:chess] amazon = a": "alone on its line",
		"[a\x1b:chess]":        "printable",
		"[a:chess]\n[b:chess]": "f.ini: choose one of its variants, as FILE:VARIANT: a, b",
		"[a:makrook]":          `f.ini:1: the parent "makrook" is neither above this line nor built in (as makruk is)`,
		"[a:crazyhouse]":       `f.ini:1: the parent rules "crazyhouse": dropping or gating men is not supported`,
		"[a:chess]\nstartFen = k7/8/8/**6/8/8/8/K7": "f.ini:2: startFen = k7/8/8/**6/8/8/8/K7: a wall (*) is not supported",
		"[a:chess]\nmobilityRegionWhiteKing = *1":   "confining a piece",
		"[a:pocketknight]\ncapturesToHand = true":   "dropping",
		"[a:chess]\nnMoveRule = many":               "want a number",
		"[a:kingofthehill]\nflagPiece = x":          "no piece has the letter 'x'",
		"[a:kingofthehill]\nflagMove = true":        "f.ini:2: flagMove = true: a goal that takes more",
		"[a:shatranj]\nextinctionPieceTypes = x":    "no piece has the letter 'x'",
		"[a:shatranj]\nextinctionValue = win":       "f.ini:2: extinctionValue = win: an end by extinction",
		"[a:a]":                                     `the parent "a"`,
		"[a]\nrook = r":                             `f.ini:1: variant "a" has no king`,
		"[a:chess]\ncommoner = k":                   "has no king",
		"[a:chess]\nking = k:KN":                    "f.ini:2: king = k:KN: a king with other moves",
		"[a:chess]\nking = g":                       "another letter",
		"[a:chess]\n\namazon a":                     `f.ini:3: "amazon a" is not of the form key = value`,
		"[a:chess]\ndoublestep = false":             "f.ini:2: doublestep = false: unknown key; did you mean doubleStep?",
		"[a:chess]\nstalemateVlaue = win":           "did you mean stalemateValue?",
		"[a:chess]\nenPassant = false":              "did you mean enPassantRegion?",
		"[a:chess]\ncustomPiece26 = a:N":            "unknown key",
		"[a:chess]\npromotionPieceTypes =":          "has no value",
		"[a:chess]\npieceDrops = true":              "f.ini:2: pieceDrops = true: dropping",
		"[a:chess]\nblastOnCapture = true":          "explosion",
		"[a:chess]\npromotionRank=9\nmaxRank=9":     "f.ini:3: maxRank = 9: a board other than 8 by 8",
		"[a:chess]\ncustomPiece1 = NN":              "a letter, a colon and Betza",
		"[a:chess]\nrook = r:R2":                    "takes only a letter",
		"[a:chess]\nrook = 7":                       "one letter from a to z",
		"[a:chess]\namazon = a\nfers = A":           "f.ini:2: amazon = a: fers has the same letter",
		"[a:chess]\npawnTypes = x":                  "no piece has the letter 'x'",
		"[a:chess]\npawnTypes = pk":                 "a king that promotes",
		"[a:chess]\npromotionRank = 9":              "want a rank from 1 to 8",
		"[a:chess]\nenPassantRegion = *3 i4":        `"i4" is not a square`,
		"[a:chess]\ndoubleStep = no":                "want true or false",
		"[a:chess]\nstalemateValue = none":          "want win, draw or loss",
	} {
		_, err := ParseRules("f.ini", []byte(text), "")
		wantError(t, err, want)
	}
}

func TestRefusalsOfTheChosenVariant(t *testing.T) {
	for text, want := range map[string]string{
		"[b:chess]":                                           `f.ini: there is no variant "a", only b`,
		"[a:b]\n[b:chess]":                                    `f.ini:1: the parent "b" is neither above`,
		"[a:chess]\n[a:forward]":                              `f.ini:2: variant "a" is already defined on line 1`,
		"[b:chess]\n[a:b]\n[b:forward]":                       `f.ini:3: variant "b" is already defined on line 1`,
		"[b:chess]\npass = true\n[a:b]":                       "f.ini:2: pass = true: passing is not supported",
		"[b:chess]\ndoubleStep=false\n[a:b]\ndoubleStep=true": "f.ini:4: doubleStep = true: its regions are empty",
	} {
		_, err := ParseRules("f.ini", []byte(text), "a")
		wantError(t, err, want)
	}
}

func TestValidate(t *testing.T) {
	kings := []Man{{White, King, 0}, {Black, King, 63}}
	with := func(man Man) Position { return must(NewPosition(Black, append(kings, man)...)) }
	e2, e3, e4 := SquareAt(4, 1), SquareAt(4, 2), SquareAt(4, 3)
	pushed := with(Man{White, Pawn, e4})
	if err := Chess().Validate(pushed.WithEnPassant(Move{From: e2, To: e4})); err != nil {
		t.Error(err)
	}
	for p, want := range map[Position]string{
		{}:                         "no men",
		with(Man{Black, 'A', e4}):  `the rules "chess" have no piece A`,
		with(Man{White, Pawn, 4}):  "cannot stand on e1",
		with(Man{White, Pawn, 60}): "cannot stand on e8",
		pushed.WithEnPassant(Move{From: e3, To: e4}):  "cannot just have played e3e4",
		pushed.WithEnPassant(Move{From: 200, To: e4}): "cannot just have played",
	} {
		err := Chess().Validate(p)
		wantError(t, err, want)
		if !errors.Is(err, ErrIllegal) {
			t.Errorf("%v does not wrap ErrIllegal", err)
		}
	}
}

func TestValidateMaterial(t *testing.T) {
	if err := Chess().ValidateMaterial(must(ParseMaterial("KQvKP"))); err != nil {
		t.Error(err)
	}
	wantError(t, Chess().ValidateMaterial(must(ParseMaterial("KvKA"))), `material KvKA: the rules "chess" have no piece A, only KQRBNP`)
	wantError(t, Chess().ValidateMaterial(Material{}), "no men")
}
