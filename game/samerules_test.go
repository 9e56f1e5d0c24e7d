package game_test

import (
	"testing"

	"github.com/crosscheck/crosscheck/game"
)

func TestRulesThatPlayAlikeMayDifferOtherwise(t *testing.T) {
	for setting, want := range map[string]struct{ limits, game bool }{
		"":                      {true, true},
		"castling = false":      {true, false},
		"nMoveRule = 75":        {},
		"nMoveRuleTypes = -":    {},
		"nFoldRule = 2":         {},
		"countingRule = makruk": {},
	} {
		rules, err := game.ParseRules("mine.ini", []byte("[mine:chess]\n"+setting), "")
		if err != nil {
			t.Fatal(err)
		}
		if chess := game.Chess(); !rules.SamePlay(chess) || rules.SameLimits(chess) != want.limits || rules.SameGame(chess) != want.game {
			t.Errorf("%q: the same play %t, limits %t and game %t; want true and %+v", setting, rules.SamePlay(chess), rules.SameLimits(chess), rules.SameGame(chess), want)
		}
	}
}
