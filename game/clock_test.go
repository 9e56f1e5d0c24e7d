package game

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestCategory(t *testing.T) {
	five, endless := variantOf(t, "nMoveRule = 5"), variantOf(t, "nMoveRule = 0")
	for _, test := range []struct {
		rules *Rules
		dtz   Value
		clock int
		want  string
	}{
		{Chess(), Value{Win, 100}, 0, "win"},
		{Chess(), Value{Win, 100}, 1, "cursed-win"},
		{Chess(), Value{Loss, 2}, 98, "loss"},
		{Chess(), Value{Loss, 2}, 99, "blessed-loss"},
		{Chess(), Value{Loss, 0}, 150, "loss"},
		{Chess(), Value{Result: Draw}, 150, "draw"},
		{Chess(), Value{}, 0, "unknown"},
		{five, Value{Win, 9}, 1, "win"},
		{five, Value{Win, 11}, 0, "cursed-win"},
		{endless, Value{Win, 500}, 500, "win"},
	} {
		if got := test.rules.Category(test.dtz, test.clock).String(); got != test.want {
			t.Errorf("%v at clock %d of %d is a %s, want %s", test.dtz, test.clock, test.rules.MoveLimit(), got, test.want)
		}
	}
}

// walk returns where a man goes quietly from a square of an empty board, and
// whether each of those moves resets the clock.
func walk(t *testing.T, p Piece, from Square) map[Square]bool {
	zeroing := map[Square]bool{}
	for _, step := range p.Steps {
		for n := 1; n <= step.Range && step.Moves && (!step.Initial || p.InitialZone.Has(from)); n++ {
			if to, onBoard := from.plus(step.Leap.times(n)); onBoard {
				if before, seen := zeroing[to]; seen && before != step.Zeroing {
					t.Errorf("the steps of %s from %v to %v disagree on the clock", p.Betza, from, to)
				}
				zeroing[to] = step.Zeroing
			}
		}
	}
	return zeroing
}

func TestZeroing(t *testing.T) {
	for _, test := range []struct{ settings, resetting, other string }{
		{"", "e3 e4", ""},
		{"nMoveRuleTypesWhite = -", "", "e3 e4"},
		{"customPiece1 = p:fmW", "", "e3"},
		{"customPiece1 = p:fsmWifmnD\npawnTypes = p", "e3 e4", "d2 f2"},
		{"customPiece1 = p:vmWifmnD\npawnTypes = p", "e4", "e1 e3"},
		{"customPiece1 = p:fWbcW\nnMoveRuleTypes = p", "e3", ""},
		{"customPiece1 = p:fR3bD\npawnTypes = p", "e3 e5", "e4"},
		{"customPiece1 = p:fWfR2bW\npawnTypes = p", "e4", "e1 e3"},
	} {
		pawn, _ := variantOf(t, test.settings).Piece(White, Pawn)
		zeroing, got := walk(t, pawn, SquareAt(4, 1)), map[bool][]string{}
		for _, to := range slices.Sorted(maps.Keys(zeroing)) {
			got[zeroing[to]] = append(got[zeroing[to]], to.String())
		}
		if strings.Join(got[true], " ") != test.resetting || strings.Join(got[false], " ") != test.other {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

func TestARideByDistanceKeepsItsPath(t *testing.T) {
	ride := Step{Leap: Offset{1, 2}, Range: 2, Via: []Offset{{0, 1}}}
	far := ride.byDistance()[1]
	if want := []Offset{{0, 1}, {1, 2}, {1, 3}}; far.Leap != (Offset{2, 4}) || far.Range != 1 || !slices.Equal(far.Via, want) {
		t.Errorf("got %+v, want a leap of 2, 4 by way of %v", far, want)
	}
}

// The solvers index a man by its Squares, so no move may lead off them.
func TestMenKeepToTheirSquares(t *testing.T) {
	all := []*Rules{variantOf(t, "customPiece1 = p:fmWibmD", "pawnTypes = p", "doubleStepRegionWhite = *3")}
	for _, v := range must(ListRules("")) {
		if v.Err == nil {
			all = append(all, v.Rules)
		}
	}
	for _, rules := range all {
		for c := range Black + 1 {
			pawn, _ := rules.Piece(c, Pawn)
			for from := range pawn.Squares.All() {
				for to := range walk(t, pawn, from) {
					if !(pawn.Squares | pawn.PromotionZone).Has(to) {
						t.Errorf("under %v, %v's pawn goes from %v to %v, where it cannot stand", rules, c, from, to)
					}
				}
			}
		}
	}
}

func TestEndsOfTheGame(t *testing.T) {
	for settings, want := range map[string]Baring{
		"shatranj]": BareKingMayReply, "shatranj]\nextinctionClaim = false": BareKingLoses, "chaturanga]": NoBaring,
	} {
		if got := parsed(t, "[a:"+settings, "").Baring(); got != want {
			t.Errorf("%q: baring is %d, want %d", settings, got, want)
		}
	}
	rules := variantOf(t, "flagRegionWhite = *8", "blackFlag = a1", "flagPieceBlack = k")
	for man, want := range map[Man]string{{White, King, 0}: "*8", {White, Rook, 0}: "*8", {Black, King, 0}: "a1", {Black, Rook, 0}: "-"} {
		if piece, _ := rules.Piece(man.Color, man.Kind); formatRegion(piece.Goal) != want {
			t.Errorf("the goal of %c is %s, want %s", man.Letter(), formatRegion(piece.Goal), want)
		}
	}
}
