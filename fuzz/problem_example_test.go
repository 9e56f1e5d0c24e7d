package fuzz_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"testing"

	"github.com/crosscheck/crosscheck/fuzz"
)

// In this subtraction game, players take turns to take 1, 3 or 4 stones from a
// pile, and whoever cannot move loses. Does the player to move win?
var takes = []int{1, 3, 4}

func winsByTable(stones int) (bool, error) {
	wins := make([]bool, stones+1)
	for n := range wins {
		for _, take := range takes {
			wins[n] = wins[n] || take <= n && !wins[n-take]
		}
	}
	return wins[stones], nil
}

// winsBySearch is wrong: it forgets that a move may take the last four stones.
func winsBySearch(stones int) (bool, error) {
	for _, take := range takes {
		if take < stones || take == stones && take < 4 {
			if theyWin, _ := winsBySearch(stones - take); !theyWin {
				return true, nil
			}
		}
	}
	return false, nil
}

// below yields the piles of fewer stones, the smallest first.
func below(stones int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for n := 0; n < stones && yield(n); n++ {
		}
	}
}

func ExampleProblem_Test() {
	subtraction := fuzz.Problem[int, bool]{
		Solvers: map[string]func(int) (bool, error){"table": winsByTable, "search": winsBySearch},
		Domain:  below(20),
		Simpler: below,
	}
	err := subtraction.Test(context.Background())
	if d, ok := errors.AsType[*fuzz.Disagreement[int, bool]](err); ok {
		fmt.Println(d.Query, "stones:", d.Answers)
	}
	// Output:
	// 4 stones: map[search:false table:true]
}

func ExampleProblem_Fuzz() {
	subtraction := fuzz.Problem[int, bool]{
		Solvers: map[string]func(int) (bool, error){"table": winsByTable, "search": winsBySearch},
		Generate: func(data []byte) int {
			if len(data) == 0 {
				return 0
			}
			return int(data[0]) % 20
		},
	}
	// In a test file, this is func FuzzSubtraction.
	_ = func(f *testing.F) { subtraction.Fuzz(f) }

	// Outside the fuzzer, Test feeds Generate with bytes of its own.
	fmt.Println(subtraction.Test(context.Background()))
	// Output:
	// the solvers disagree on 2587 of 10000 queries; for 4, search: false, table: true
}
