package diagnose

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/diagnose/changed"
	"github.com/crosscheck/crosscheck/internal/diagnose/traps"
	"github.com/crosscheck/crosscheck/oracle"
	"github.com/crosscheck/crosscheck/retro"
)

var chessTables = retro.New(game.Chess(), retro.Options{})

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A program answers any position.
type program func(game.Position) game.Value

func probing(tables *retro.Tablebase) program {
	return func(p game.Position) game.Value { return must(tables.Probe(context.Background(), p)) }
}

// playing returns a program that solves chess with some settings changed. It is
// retro, so it shares no code with the solver of this package.
func playing(settings string) program {
	return probing(retro.New(must(game.ParseRules("wrong.ini", []byte("[wrong:chess]\n"+settings), "")), retro.Options{}))
}

func answersOf(t *testing.T, material string, answer program) *Answers {
	t.Helper()
	if testing.Short() {
		t.Skip("it asks about every position")
	}
	m := must(game.ParseMaterial(material))
	answers, right := NewAnswers(m), must(chessTables.Table(t.Context(), m))
	for p := range oracle.New(game.Chess()).Positions(m) {
		answers.Observe(p, must(right.Probe(p)), answer(p), true)
	}
	return answers
}

func TestUnchangedModelAgreesWithTheTables(t *testing.T) {
	all := changed.NewEndings(t.Context(), game.Chess(), chessTables, must(game.ParseMaterial("KvKP")))
	for n, got := range changed.RightAnswers(all.Main, true).SolveAs(all.Right, changed.GivenExits) {
		if want := all.Main.Right(changed.Node(n)); got != want {
			t.Fatalf("node %o is a %v, want a %v", n, got.Value(), want.Value())
		}
	}
}

func TestMistakeInALaterEndingIsFollowed(t *testing.T) {
	right := probing(chessTables)
	queenOnly := playing("promotionPieceTypes = q\n")
	// It draws every position with a rook, and so never promotes to one.
	answer := func(p game.Position) game.Value {
		switch p.Material().String() {
		case "KRvK":
			return game.Value{Result: game.Draw}
		case "KPvK":
			return queenOnly(p)
		}
		return right(p)
	}
	report := must(answersOf(t, "KPvK", answer).Diagnose(t.Context(), game.Chess(), chessTables,
		func(_ context.Context, positions []game.Position) (values []game.Value, _ error) {
			for _, p := range positions {
				values = append(values, answer(p))
			}
			return values, nil
		}))
	if *report.Roots != 0 || len(report.Findings) != 2 || !strings.HasSuffix(report.Findings[0], "wrong answers in KRvK") ||
		!strings.HasPrefix(report.Findings[1], "in KRvK, one mistake explains all 376,868 ") {
		t.Errorf("got %d roots and %q", *report.Roots, report.Findings)
	}
}

func TestRootsAreFewerThanWrongAnswers(t *testing.T) {
	answers := answersOf(t, "KRvK", playing("stalemateValue = loss\n"))
	report := must(answers.Diagnose(t.Context(), game.Chess(), chessTables, nil))
	want := []string{"one mistake explains all 281,924 wrong answers: they match a solver that counts stalemate as a win for White"}
	// KRvK has 68 stalemates.
	if !slices.Equal(report.Findings, want) || *report.Roots != 68 || report.Explained != 281_924 {
		t.Errorf("got %q, with %d roots and %d explained", report.Findings, *report.Roots, report.Explained)
	}
	if !slices.Contains(report.Common, "every wrong answer recurs with the board mirrored in the diagonal a1-h8") {
		t.Errorf("the facts are %q", report.Common)
	}
	if got := report.Root.Contradiction; got != "you call this a win for White in 0 plies, but it is stalemate, which is a draw" {
		t.Errorf("the root is %q", got)
	}
}

func TestNoiseIsNotNamed(t *testing.T) {
	right, random := probing(chessTables), rand.New(rand.NewPCG(1, 2))
	answers := answersOf(t, "KQvK", func(p game.Position) game.Value {
		if random.IntN(2000) == 0 {
			return game.Value{Result: game.Draw}
		}
		return right(p)
	})
	report := must(answers.Diagnose(t.Context(), game.Chess(), chessTables, nil))
	if report.Findings != nil || report.Explained != 0 || *report.Roots < answers.wrong*9/10 {
		t.Errorf("got %q, and %d roots among %d wrong answers", report.Findings, *report.Roots, answers.wrong)
	}

	if want := "the program gives another answer with the board mirrored top to bottom, for "; !slices.ContainsFunc(report.Common, func(fact string) bool {
		return strings.HasPrefix(fact, want)
	}) {
		t.Errorf("the facts are %q", report.Common)
	}

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := answers.Diagnose(cancelled, game.Chess(), chessTables, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling, got %v", err)
	}
}

func TestPartOfAnEndingIsNotDiagnosed(t *testing.T) {
	p := must(game.Chess().ParseFEN("k7/8/1K6/8/8/8/8/7R w - -"))
	answers := NewAnswers(p.Material())
	answers.Observe(p, probing(chessTables)(p), game.Value{Result: game.Draw}, true)
	if report := must(answers.Diagnose(t.Context(), game.Chess(), chessTables, nil)); report.Findings != nil || report.Roots != nil {
		t.Errorf("got %+v", report)
	}
}

func TestIgnoredEnPassantIsNamedInALargeEnding(t *testing.T) {
	p := must(game.Chess().ParseFEN("8/8/7k/8/1pP5/7K/7P/8 b - c3"))
	without, with := game.Value{Result: game.Draw}, game.Value{Result: game.Win, Plies: 27}
	answers := NewAnswers(p.Material())
	answers.Observe(p.WithEnPassant(game.Move{}), without, without, true)
	answers.Observe(p, with, without, true)
	want := []string{"one mistake explains the only wrong answer: it matches a solver that ignores the right to capture en passant"}
	if got := must(answers.Diagnose(t.Context(), game.Chess(), chessTables, nil)).Findings; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestCatalogueCounts(t *testing.T) {
	if testing.Short() {
		t.Skip("it solves the game for each mistake")
	}
	got := make(map[string]int)
	for _, s := range must(traps.Catalogue(t.Context(), game.Forward(), retro.New(game.Forward(), retro.Options{}), must(game.ParseMaterial("KPvK")))) {
		got[s.Name] = len(s.Wrong)
	}
	// These were counted by other programs, before this one was written.
	for name, want := range map[string]int{
		"diagonal-captures": 27_628 + 736,
		"short-control":     698,
		"no-double-step":    5_838,
		"step-back":         18,
		"queen-only":        6,
		"horizon":           84,
	} {
		if got[name] != want {
			t.Errorf("%s is wrong in %d positions, want %d", name, got[name], want)
		}
	}
}

func TestCoverRejectsUnlistedMistakes(t *testing.T) {
	if testing.Short() {
		t.Skip("it examines every position")
	}
	positions := must(traps.Cover(t.Context(), game.Chess(), chessTables, must(game.ParseMaterial("KRvK")), traps.Distances, rand.New(rand.NewPCG(1, 2))))
	if len(positions) > 2000 {
		t.Errorf("got %d positions", len(positions))
	}
	right := probing(chessTables)
	for mistake, settings := range map[string]string{
		"a rook that goes at most six squares": "customPiece1 = r:mR6cR\n",
		"a rook that cannot go backward":       "customPiece1 = r:mfsRcR\n",
		"stalemate as a loss":                  "stalemateValue = loss\n",
	} {
		if wrong := playing(settings); !slices.ContainsFunc(positions, func(p game.Position) bool { return wrong(p) != right(p) }) {
			t.Errorf("no position rejects %s", mistake)
		}
	}
}
