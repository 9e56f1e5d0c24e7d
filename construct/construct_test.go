package construct

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/crosscheck/crosscheck/game"
)

func pair(white, black int) game.Attacked { return game.Attacked{White: white, Black: black} }

func newBuilder(t testing.TB, options Options) *Builder {
	t.Helper()
	b, err := New(options)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// bounded returns a context that makes a search which never ends a failure.
func bounded(t testing.TB) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	return ctx
}

func mustBuild(t testing.TB, b *Builder, want game.Attacked) game.Board {
	t.Helper()
	board, err := b.Board(bounded(t), want)
	if err != nil {
		t.Fatalf("%v on %v: %v", b.options.Strategy, want, err)
	}
	if got := Attacked(board); got != want {
		t.Fatalf("%v on %v: the counts are %v in\n%v", b.options.Strategy, want, got, board)
	}
	return board
}

var allStrategies = []Strategy{Combined, Anneal, SAT}

func TestEachStrategyBuildsTheExtremes(t *testing.T) {
	for _, strategy := range allStrategies {
		b := newBuilder(t, Options{Strategy: strategy})
		for _, want := range []game.Attacked{{}, pair(1, 0), pair(0, 1), pair(2, 3), pair(32, 32), pair(0, 50), pair(55, 0), pair(9, 55)} {
			mustBuild(t, b, want)
		}
	}
}

// Without this, the default would hide a weak annealer behind SAT.
func TestAnnealingRarelyNeedsSAT(t *testing.T) {
	misses := 0
	for w := range 51 {
		for b := range min(w, 64-w) + 1 {
			if _, ok := anneal(t.Context(), pair(w, b), allKinds, 0, 1); !ok {
				misses++
			}
		}
	}
	if misses > 3 {
		t.Errorf("a single run misses %d of the contest's pairs", misses)
	}
}

func TestImpossible(t *testing.T) {
	if testing.Short() {
		t.Skip("refutations are slow under the race detector")
	}
	exact := []Strategy{Combined, SAT}
	for _, test := range []struct {
		pieces     string
		want       game.Attacked
		strategies []Strategy
	}{
		{"", pair(56, 0), exact},
		{"", pair(8, 56), exact},
		{"", pair(64, 0), exact},
		{"QN", pair(50, 0), []Strategy{Combined}},
		{"N", pair(1, 0), exact}, // men of one kind attack each other back
		{"Q", pair(0, 1), exact},
		{"R", pair(5, 1), exact}, // a rook has four lines
		{"", pair(33, 32), allStrategies},
		{"", pair(0, 65), allStrategies},
		{"", pair(math.MaxInt, math.MaxInt), allStrategies},
	} {
		for _, strategy := range test.strategies {
			b := newBuilder(t, Options{Strategy: strategy, Pieces: test.pieces})
			if board, err := b.Board(bounded(t), test.want); !errors.Is(err, ErrImpossible) {
				t.Errorf("%v on %v with %q: got %v and\n%v", strategy, test.want, test.pieces, err, board)
			}
		}
	}
}

func TestOnlyTheGivenPiecesAppear(t *testing.T) {
	for _, strategy := range allStrategies {
		for _, pieces := range []string{"Q", "R", "B", "N", "QN", "rb", "NBBR"} {
			board := mustBuild(t, newBuilder(t, Options{Strategy: strategy, Pieces: pieces}), pair(9, 11))
			if rest := strings.Trim(strings.ToUpper(board.String()), ".\n"+strings.ToUpper(pieces)); rest != "" {
				t.Errorf("%v with %q:\n%v", strategy, pieces, board)
			}
		}
	}
}

func TestBoardsDependOnlyOnPairAndOptions(t *testing.T) {
	for _, strategy := range allStrategies {
		want := pair(3, 47)
		fresh := mustBuild(t, newBuilder(t, Options{Strategy: strategy, Seed: 7}), want)

		used := newBuilder(t, Options{Strategy: strategy, Seed: 7, Pieces: "nbrq"})
		mustBuild(t, used, pair(20, 20))
		mustBuild(t, used, pair(47, 3))
		if again := mustBuild(t, used, want); again != fresh {
			t.Errorf("%v: a new Builder gives\n%vand a used one\n%v", strategy, fresh, again)
		}

		other := mustBuild(t, newBuilder(t, Options{Strategy: strategy, Seed: 8}), want)
		if changed := other != fresh; changed != (strategy != SAT) {
			t.Errorf("%v: another seed changes the board: %t", strategy, changed)
		}
	}
}

func TestAnUnfinishedSearchProvesNothing(t *testing.T) {
	for _, strategy := range allStrategies {
		// Gini takes far longer than a test could wait to decide this pair.
		b := newBuilder(t, Options{Strategy: strategy, Pieces: "QN"})
		ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
		defer cancel()
		if _, err := b.Board(ctx, pair(43, 0)); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%v: got %v, want the context's error", strategy, err)
		}
		// Nor is it remembered.
		if _, err := b.Board(ctx, pair(2, 3)); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%v: got %v, want the context's error", strategy, err)
		}
		mustBuild(t, b, pair(2, 3))
	}
}

func TestBadArguments(t *testing.T) {
	for _, options := range []Options{{Pieces: "QK"}, {Pieces: "Q N"}, {Pieces: "♕"}, {Strategy: SAT + 1}, {Strategy: -1}} {
		if _, err := New(options); err == nil {
			t.Errorf("New accepts %+v", options)
		}
	}
	b := newBuilder(t, Options{})
	for _, want := range []game.Attacked{pair(-1, 0), pair(70, -1)} {
		_, err := b.Board(t.Context(), want)
		for _, err := range []error{err, b.WriteDIMACS(new(strings.Builder), want)} {
			if !strings.Contains(fmt.Sprint(err), "negative") {
				t.Errorf("%v: got %v, want a word on negative counts", want, err)
			}
		}
	}
}

func BenchmarkBoard(b *testing.B) {
	for _, strategy := range allStrategies {
		for _, want := range []game.Attacked{pair(2, 3), pair(32, 32), pair(50, 0), pair(55, 0), pair(56, 0)} {
			if strategy == Anneal && want.White == 56 {
				continue // it would never end
			}
			b.Run(fmt.Sprintf("%v/%d_%d", strategy, want.White, want.Black), func(b *testing.B) {
				var seed uint64
				for b.Loop() {
					seed++
					_, err := newBuilder(b, Options{Strategy: strategy, Seed: seed}).Board(b.Context(), want)
					if err != nil && !errors.Is(err, ErrImpossible) {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
