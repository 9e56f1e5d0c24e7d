package game

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

// everyRule has each rule that is honoured turned on, so that every key has
// something to act on.
const everyRule = `[base:kingofthehill]
soldier = s
shogiPawn = t
promotionPieceTypes = qt
extinctionValue = loss
extinctionPieceTypes = *
extinctionPieceCount = 1
extinctionOpponentPieceCount = 2
extinctionClaim = true
[mine:base]
`

// treatment finds out what a setting does.
func treatment(t *testing.T, setting string) string {
	key, _, _ := strings.Cut(setting, " ")
	rules, err := ParseRules("f.ini", []byte(everyRule+setting), "mine")
	switch {
	case err != nil && strings.Contains(err.Error(), setting+": ") && isNotSupported(err):
		return "refused"
	case err != nil && strings.Contains(err.Error(), "an end by extinction"):
		return "extinction"
	case err != nil:
		return err.Error()
	}
	parsed(t, everyRule+setting, "mine")
	_, castlingErr := rules.ParseFEN("4k3/8/8/8/8/8/8/4K2R w K")
	switch {
	case slices.Contains(rules.Ignored(), key):
		return "ignored"
	case strings.Contains(fmt.Sprint(rules.Unsupported()), setting+": "):
		return "men"
	case castlingErr != nil && !errors.Is(castlingErr, ErrIllegal) && strings.Contains(castlingErr.Error(), setting):
		return "castling"
	case rules.Definition() != must(ParseRules("f.ini", []byte(everyRule), "mine")).Definition():
		return "honoured"
	}
	return "irrelevant"
}

func TestEveryKeyIsAccountedFor(t *testing.T) {
	listed := map[string]bool{}
	for line := range strings.Lines(string(must(os.ReadFile("testdata/keys.txt")))) {
		words := strings.Fields(line)
		if len(words) == 0 || words[0] == "#" {
			continue
		}
		for _, key := range words[2:] {
			listed[key] = true
			if got := treatment(t, key+" = "+words[1]); got != words[0] {
				t.Errorf("%s: got %s, want %s", key, got, words[0])
			}
		}
	}
	for s := range slotCount {
		listed[s.key()] = true
	}
	for key := range knownKeys() {
		if !listed[key] && !strings.HasPrefix(key, "mobilityRegion") {
			t.Errorf("%s is no key of Fairy-Stockfish", key)
		}
	}
}

func TestARefusalIsAboutTheEnding(t *testing.T) {
	for _, test := range []struct{ settings, allowed, refused, why string }{
		{"cannon = c", "KPvKQ", "KvKC", "no ending with C: f.ini:2: cannon = c: a hopper"},
		{"cannon = c\npromotionPieceTypesBlack = qc", "KPvKQ", "KvKP", "no ending with Black's P: it may promote to C: f.ini:2: cannon = c"},
		{"customPiece1 = z:zB", "KPvK", "KZvK", "the Betza modifier z"},
		{"mobilityRegionWhiteRook = *1", "KvKR", "KRvK", "confining a piece"},
		{"promotionPieceTypes = qk", "KQvK", "KPvK", "promotion to a king"},
		{"promotionPieceTypes = qp", "KQvK", "KPvK", "promotion to P, which itself promotes"},
		{"pieceDemotion = true", "KQvK", "KPvK", "demotion is not supported"},
		{"promotedPieceType = n:q b:r", "KRvK", "KvKB", "promotedPieceType"},
		{"shogiPawn = s\npromotionPieceTypes = s\nshogiPawnDropMateIllegal = true", "KSvK", "KBPvK", "f.ini:4: shogiPawnDropMateIllegal"},
		{"extinctionValue = loss\nextinctionPieceTypes = q\nextinctionPseudoRoyal = true", "KRvK", "KPvK", "a second royal piece"},
		{"flagPiece = r\nflagRegionWhite = *8\nflagPieceSafe = true", "KQvKR", "KRvK", "flagPieceSafe"},
	} {
		rules := variantOf(t, test.settings)
		if err := rules.ValidateMaterial(must(ParseMaterial(test.allowed))); err != nil {
			t.Errorf("%q: %v", test.settings, err)
		}
		wantError(t, rules.ValidateMaterial(must(ParseMaterial(test.refused))), test.why)
	}
	_, err := must(LoadRules("grasshopper")).ParseFEN("k7/8/8/8/8/8/8/KG6 w")
	if wantError(t, err, "hopper"); errors.Is(err, ErrIllegal) {
		t.Errorf("%v wraps ErrIllegal", err)
	}
}

func TestWarnings(t *testing.T) {
	for settings, want := range map[string]string{
		"  amazon = a":                                    "f.ini:2: amazon = a: Fairy-Stockfish passes over an indented key",
		"amazon\t= a":                                     "followed by a tab",
		"amazon =\u00a0a":                                 "special blank",
		"doubleStep = True":                               "knows true only in lower case",
		"doubleStep = true ":                              "for part of the value",
		"stalemateValue = loss # as in shatranj":          "inline comment",
		"customPiece1 = h:NN # a Rider":                   "as more Betza notation",
		"customPiece1 = h:mRcN # the lancer":              "as more Betza notation",
		"king = k # as usual":                             "as the king's moves",
		"customPiece1 = a:RfR2":                           "a later atom replace an earlier one",
		"customPiece1 = a:NnN":                            "a later atom replace an earlier one",
		"customPiece1 = a:WifD":                           "never captures",
		"customPiece1 = a:DD":                             "repeats only",
		"customPiece1 = a:nNN":                            "passes over the n",
		"customPiece1 = a:nC":                             "blocks only",
		"doubleStepRank = 4\ndoubleStepRankMin = 3":       "f.ini:3: doubleStepRankMin = 3",
		"customPiece1 = a:nNfN2":                          "lets a blockable N jump",
		"customPiece1 = a:cBimA":                          "also after a capture",
		"customPiece1 = a:WimD":                           "runs backward",
		"customPiece1 = a:WifmA\nenPassantRegion = *3 *6": "runs out of this region",
		"enPassantTypes = -":                              "even so",
		"promotionRank = 6":                               "does not promote",

		"doubleStep = False":              "",
		"doubleStep = false # slowly":     "",
		"amazon =\ta # the strongest":     "",
		"  pieceValueMg = p:1":            "",
		"customPiece1 = h:NN # the rider": "",
		"customPiece1 = a:fR2R":           "",
		"customPiece1 = a:RfW":            "",
		"customPiece1 = a:mRcR2":          "",
		"promotionRank = 7":               "",
	} {
		got := variantOf(t, settings).Warnings()
		if want == "" && got != nil || want != "" && (len(got) != 1 || !strings.Contains(got[0], want)) {
			t.Errorf("%q: got warnings %q, want %q", settings, got, want)
		}
	}
	if got := parsed(t, " [a:forward]", "").Warnings(); len(got) != 1 || !strings.Contains(got[0], "indented heading") {
		t.Errorf("got warnings %q, want one for the heading", got)
	}
}
