package minimax_test

import (
	"context"
	"fmt"
	"log"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/minimax"
)

func Example() {
	rules := game.Chess()
	p, err := rules.ParseFEN("8/k1P5/8/K7/8/8/8/8 w")
	if err != nil {
		log.Fatal(err)
	}
	for _, plies := range []int{9, 11} {
		solver := minimax.New(rules, minimax.Options{MaxPlies: plies})
		value, err := solver.Solve(context.Background(), p)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("within %d plies: %v\n", plies, value)
	}
	// Output:
	// within 9 plies: unknown
	// within 11 plies: win in 11 plies
}

// White mates on the third ply, which has to be the hundredth at the latest.
func ExampleSolver_SolveClock() {
	rules := game.Chess()
	p, err := rules.ParseFEN("7k/8/5K2/8/8/8/8/6R1 w")
	if err != nil {
		log.Fatal(err)
	}
	solver := minimax.New(rules, minimax.Options{})
	for _, clock := range []int{97, 98} {
		value, err := solver.SolveClock(context.Background(), p, clock)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("clock %d: %v\n", clock, value)
	}
	// Output:
	// clock 97: win in 3 plies
	// clock 98: draw
}

func ExampleSweep() {
	rules := game.Chess()
	e2, e4, e8 := game.SquareAt(4, 1), game.SquareAt(4, 3), game.SquareAt(4, 7)
	layout := game.Layout{Turn: game.White, Men: []game.Man{{Color: game.White, Kind: game.Pawn, Square: e2}}}
	for _, options := range []minimax.SweepOptions{{}, {Clock: true}} {
		sweep := minimax.NewSweep(rules, options)
		var sheet game.BitSheet
		if err := sweep.SolveSheet(context.Background(), &sheet, layout); err != nil {
			log.Fatal(err)
		}
		fmt.Println(sheet.Value(e4, e8))
	}
	// Output:
	// win in 33 plies
	// win in 1 ply
}
