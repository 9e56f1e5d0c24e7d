package agreement

import (
	"context"
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/crosscheck/crosscheck/construct"
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/solver"
)

var fewPairs = []game.Attacked{{White: 1, Black: 1}, {White: 0, Black: 50}, {White: 60, Black: 2}}

func TestStrategiesAgree(t *testing.T) {
	var done, total int
	got, err := compareStrategies(t.Context(), fewPairs, true, solver.BuildBoards, func(d, n int) { done, total = d, n })
	if err != nil {
		t.Fatal(err)
	}
	want := &AttacksReport{Pairs: 3, Possible: 2, Impossible: 1, Strategies: []StrategyReport{
		{Name: "sat", Built: 2, Refuted: 1},
		{Name: "anneal", Built: 2, Skipped: 1, WhySkipped: "they have no board, which it cannot prove"},
		{Name: "combined", Built: 2, Refuted: 1},
	}}
	if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(StrategyReport{}, "Seconds")); diff != "" || !got.Agree() {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if done != 9 || total != 9 {
		t.Errorf("progress ends at %d of %d", done, total)
	}
}

func TestSATSampleHoldsTheRefutedPairsAndTheirNeighbours(t *testing.T) {
	refuted, neighbour, spaced := game.Attacked{White: 50}, game.Attacked{White: 49}, game.Attacked{White: 8, Black: 4}
	pairs := []game.Attacked{{White: 1, Black: 1}, spaced, neighbour, refuted}
	if got, _ := pairsFor(construct.SAT, pairs, answersByPair{refuted: {Impossible: true}}, false); !cmp.Equal(got, pairs[1:]) {
		t.Errorf("got %v, want %v", got, pairs[1:])
	}
}

// faultyBuild returns a build in which one strategy gives answer, or err, for 1 1.
func faultyBuild(faulty construct.Strategy, answer solver.BoardAnswer, err error) buildFunc {
	return func(ctx context.Context, pairs []game.Attacked, options solver.BoardOptions) (answersByPair, error) {
		answers, buildErr := solver.BuildBoards(ctx, pairs, options)
		if buildErr != nil || options.Strategy != faulty {
			return answers, buildErr
		}
		answers[fewPairs[0]] = answer
		return answers, err
	}
}

func TestAFaultyStrategyIsCaught(t *testing.T) {
	oneWay := game.Board{0: 'R', 7: 'n'}
	for name, test := range map[string]struct {
		build buildFunc
		want  []Answer
	}{
		"SAT refutes a possible pair": {
			faultyBuild(construct.SAT, solver.BoardAnswer{Impossible: true}, nil),
			[]Answer{{"sat", "Impossible"}, {"combined", "a board"}},
		},
		"the default refutes a possible pair": {
			faultyBuild(construct.Combined, solver.BoardAnswer{Impossible: true}, nil),
			[]Answer{{"sat", "a board"}, {"combined", "Impossible"}},
		},
		"the referee rejects a board": {
			faultyBuild(construct.Anneal, solver.BoardAnswer{}, &solver.RejectedBoardError{Board: oneWay, Want: fewPairs[0], Got: game.Attacked{Black: 1}}),
			[]Answer{{"anneal", "1 1"}, {"referee", "0 1"}},
		},
		"only the library rejects a board": {
			faultyBuild(construct.Anneal, solver.BoardAnswer{Board: oneWay}, nil),
			[]Answer{{"anneal", "1 1"}, {"library", "0 1"}},
		},
	} {
		report, err := compareStrategies(t.Context(), fewPairs[:1], true, test.build, nil)
		if err != nil || report.Agree() {
			t.Errorf("%s: got %+v, %v", name, report, err)
			continue
		}
		got := report.Disagreement
		if got.Pair != "1 1" || got.Board == (game.Board{}).String() || !cmp.Equal(got.Answers, test.want) {
			t.Errorf("%s: got %+v, want a board for 1 1 and %v", name, got, test.want)
		}
	}
}

func TestAnUndecidedPairGivesNoReport(t *testing.T) {
	late := &solver.BoardTimeoutError{Pair: fewPairs[0]}
	report, err := compareStrategies(t.Context(), fewPairs[:1], true, faultyBuild(construct.Anneal, solver.BoardAnswer{}, late), nil)
	if report != nil || !errors.Is(err, late) {
		t.Errorf("got %+v, %v", report, err)
	}
}
