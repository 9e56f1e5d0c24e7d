package solver

import (
	"context"
	"errors"
	"maps"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/crosscheck/crosscheck/construct"
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
)

func pair(white, black int) game.Attacked { return game.Attacked{White: white, Black: black} }

func TestEachDistinctPairIsSolvedOnce(t *testing.T) {
	var searches atomic.Int32
	refute := func(context.Context, game.Attacked) (game.Board, error) {
		searches.Add(1)
		return game.Board{}, construct.ErrImpossible
	}
	var reports [][2]int
	options := BoardOptions{Progress: func(done, total int) { reports = append(reports, [2]int{done, total}) }}
	answers, err := buildBoards(t.Context(), []game.Attacked{pair(60, 0), pair(0, 60), pair(60, 0)}, options, refute)

	want := map[game.Attacked]BoardAnswer{pair(60, 0): {Impossible: true}, pair(0, 60): {Impossible: true}}
	if err != nil || !maps.Equal(answers, want) || searches.Load() != 2 {
		t.Errorf("got %v, %v after %d searches; want %v after 2", answers, err, searches.Load(), want)
	}
	if !slices.Equal(reports, [][2]int{{1, 2}, {2, 2}}) {
		t.Errorf("progress was %v", reports)
	}
}

func TestTheOracleRejectsAWrongBoard(t *testing.T) {
	twoRooks := game.Board{0: 'R', 7: 'r'}
	always := func(context.Context, game.Attacked) (game.Board, error) { return twoRooks, nil }
	answers, err := buildBoards(t.Context(), []game.Attacked{pair(1, 1), pair(1, 0)}, BoardOptions{}, always)
	want := RejectedBoardError{Board: twoRooks, Want: pair(1, 0), Got: pair(1, 1)}
	if got, ok := errors.AsType[*RejectedBoardError](err); !ok || *got != want || answers != nil {
		t.Errorf("got %v, %v; want no answers and %v", answers, err, &want)
	}
}

func TestATimeoutNamesItsPair(t *testing.T) {
	options := BoardOptions{Options: construct.Options{Strategy: construct.Anneal}, Timeout: 10 * time.Millisecond}
	_, err := BuildBoards(t.Context(), []game.Attacked{pair(0, 56)}, options)
	if got, ok := errors.AsType[*BoardTimeoutError](err); !ok || got.Pair != pair(0, 56) {
		t.Errorf("got %v, want a timeout of 0 56", err)
	}
}

func TestCancellingGivesNoAnswers(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	options := BoardOptions{Timeout: time.Hour, Progress: func(int, int) { cancel() }}
	if answers, err := BuildBoards(ctx, AllPairs(), options); !errors.Is(err, context.Canceled) || answers != nil {
		t.Errorf("got %d answers and %v", len(answers), err)
	}
}

func TestAnswersDoNotDependOnCoresOrOrder(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	pairs := append(contest.Pairs()[:200], pair(55, 9), pair(9, 55), pair(55, 7), pair(60, 1))
	var results [2]map[game.Attacked]BoardAnswer
	for i, cores := range []int{1, 7} {
		runtime.GOMAXPROCS(cores)
		slices.Reverse(pairs)
		var err error
		if results[i], err = BuildBoards(t.Context(), pairs, BoardOptions{Options: construct.Options{Seed: 3}}); err != nil {
			t.Fatal(err)
		}
	}
	if len(results[0]) != len(pairs) || !maps.Equal(results[0], results[1]) {
		t.Errorf("%d and %d answers to %d pairs are not the same", len(results[0]), len(results[1]), len(pairs))
	}
}

func BenchmarkBuild(b *testing.B) {
	for _, input := range []struct {
		name  string
		pairs []game.Attacked
	}{{"samples", contest.SamplePairs()}, {"contest", contest.Pairs()}, {"all", AllPairs()}} {
		b.Run(input.name, func(b *testing.B) {
			for b.Loop() {
				if _, err := BuildBoards(b.Context(), input.pairs, BoardOptions{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
