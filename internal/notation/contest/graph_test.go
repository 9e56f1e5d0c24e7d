package contest_test

import (
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/internal/notation/contest"
)

func TestBadGraphs(t *testing.T) {
	for text, want := range map[string]string{
		"0\n":                  "in:1: the count is 0",
		"1\n0 0\n":             "in:2: a game must have a state",
		"1\n2 1\n0 1\n":        "in:3: the move is 0 1, and the states of game 1 are 1 to 2",
		"1\n2 1\n1 3\n":        "in:3: the move is 1 3",
		"1\n2 2\n1 2\n":        "the input ends where a move belongs",
		"2\n1 0\n":             "the input ends where a game's counts",
		"1\n1 0\n1 1\n":        "in:3: text follows the last game, 1",
		"1\n1 x\n":             `"x" is not a whole number`,
		"2\n1000000 0\n1 0\n":  "in:3: the games have more than the limit",
		"1\n1 2000000000\n1 1": "in:2: the games have more than the limit",
	} {
		_, forgiving := contest.ReadGraphs("in", strings.NewReader(text))
		_, strict := contest.ValidateGraphs("in", strings.NewReader(text))
		for _, err := range []error{forgiving, strict} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%q: got %v, want %q", text, err, want)
			}
		}
	}
}
