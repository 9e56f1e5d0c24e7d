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
