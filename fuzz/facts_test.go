package fuzz_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/fuzz"
	"github.com/crosscheck/crosscheck/game"
)

func TestWrongAnswerHasPlainFacts(t *testing.T) {
	// No short rule gives these answers, which are all in one corner.
	solve := func(p game.Position) (game.Result, error) {
		if white, black := p.Man(0).Square, p.Man(1).Square; p.Turn() == game.White && white.File() < 4 && white.Rank() < 4 && (3*int(white)+5*int(black))%37 == 0 {
			return game.Win, nil
		}
		return game.Draw, nil
	}
	text := fmt.Sprint(fuzz.TestSolver(t.Context(), game.Chess(), "KvK", solve))
	for _, want := range []string{
		"\nfact: the program gives another answer with the board mirrored left to right, for ",
		" false wins for White: the position is a draw; White is to move; White's king is on files a to d and on ranks 1 to 4",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("got %s\nwant %q in it", text, want)
		}
	}
}
