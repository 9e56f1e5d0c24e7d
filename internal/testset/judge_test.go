package testset

import (
	"errors"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/attacks"
	"github.com/crosscheck/crosscheck/internal/problem/graph"
	"github.com/crosscheck/crosscheck/internal/problem/kpk"
)

func judgeOf(name string) Judge {
	switch name {
	case "attacks":
		return NewJudge(must(attacks.Open(problem.Spec{})).Harness(), nil)
	case "graph":
		return NewJudge(graph.Problem(), nil)
	}
	return NewJudge(must(kpk.Open(problem.Spec{Rules: game.Forward()})).Harness(), game.Forward())
}

func mustLoad(t testing.TB, name, input string) Key {
	return must(judgeOf(name).Load(t.Context(), "in", strings.NewReader(input)))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func wantRulings(t *testing.T, key Key, rulings map[string]Ruling) {
	t.Helper()
	for output, want := range rulings {
		if got, err := key.Check(t.Context(), strings.NewReader(output)); !reflect.DeepEqual(got, want) || err != nil {
			t.Errorf("%q:\n got %+v, %v\nwant %+v", output, got, err, want)
		}
	}
}

func TestPositionRulings(t *testing.T) {
	checks := []string{"retro", "minimax", "table-checker"}
	wantRulings(t, mustLoad(t, "kpk", "a2 d7 e7 w\nb6 d7 e7 w"), map[string]Ruling{
		"Draw\nWin\n":      {Accepted, 2, 0, "", nil},
		" Draw\r\n\r\nWin": {Accepted, 2, 0, "", nil},
		"Draw\n\nDraw\n":   {WrongAnswer, 2, 3, "case 2: b6 d7 e7 w: expected Win, found Draw", checks},
		"Loss\nWin\n":      {WrongAnswer, 2, 1, "case 1: a2 d7 e7 w: expected Draw, found Loss", checks},
		"Win\njunk\n":      {WrongAnswer, 2, 1, "case 1: a2 d7 e7 w: expected Draw, found Win", checks},
		"junk\nDraw\n":     {Malformed, 2, 1, `case 1: expected Win or Draw, found "junk"`, nil},
	})
}

func TestBoardRulings(t *testing.T) {
	checks := []string{"oracle"}
	board := func(firstRow string) string { return firstRow + strings.Repeat("\n........", 7) + "\n\n" }
	wantRulings(t, mustLoad(t, "attacks", "0 1\n40 40"), map[string]Ruling{
		board("R......k") + "Impossible":      {Accepted, 2, 0, "", nil},
		board("b.Q.....") + "Impossible":      {Accepted, 2, 0, "", nil},
		board("R......r") + "Impossible":      {WrongAnswer, 2, 1, "case 1: the board has 1 white and 1 black men attacked, not 0 and 1", checks},
		board("R..B...k") + "Impossible":      {WrongAnswer, 2, 1, "case 1: the board has 0 white and 0 black men attacked, not 0 and 1", checks},
		board("R......k") + board("R......k"): {WrongAnswer, 2, 10, "case 2: the board has 0 white and 1 black men attacked, not 40 and 40", checks},
		"Impossible\nImpossible":              {WrongAnswer, 2, 1, "case 1: 0 1 has a board, and is not Impossible", checks},
	})
}

func TestSolutionIsAcceptedAndNoPartOfIt(t *testing.T) {
	for name, input := range map[string]string{"kpk": "a2 d7 e7 w b6 d7 e7 w", "attacks": "2 3\n65 0\n4 2"} {
		key := mustLoad(t, name, input)
		solution, err := key.Solution(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		whole := strings.TrimSpace(string(solution))
		for end := range len(whole) + 1 {
			ruling, err := key.Check(t.Context(), strings.NewReader(whole[:end]))
			if err != nil || (ruling.Verdict == Accepted) != (end == len(whole)) {
				t.Errorf("%s, %d of %d bytes: got %+v, %v", name, end, len(whole), ruling, err)
			}
		}
	}
}

func TestUnreadableOutputGetsNoRuling(t *testing.T) {
	failure := errors.New("bad sector")
	if ruling, err := mustLoad(t, "kpk", "a2 d7 e7 w").Check(t.Context(), iotest.ErrReader(failure)); !errors.Is(err, failure) {
		t.Errorf("got %+v, %v; want the reader's error", ruling, err)
	}
}
