package minimax_test

import (
	"context"
	"fmt"
	"log"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/minimax"
)

func ExampleNew() {
	p, err := game.Chess().ParseFEN("k7/8/1K6/8/8/8/8/7R w")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(minimax.New(game.Chess(), minimax.Options{}).Solve(context.Background(), p))
	// Output: win in 1 ply <nil>
}

// A position that stands for the third time is a draw, whatever could follow.
func ExampleSolver_Solve() {
	p, err := game.Chess().ParseFEN("k7/8/1K6/8/8/8/8/7R w")
	if err != nil {
		log.Fatal(err)
	}
	solver := minimax.New(game.Chess(), minimax.Options{})
	fmt.Println(solver.Solve(context.Background(), p, p))
	fmt.Println(solver.Solve(context.Background(), p, p, p))
	// Output:
	// win in 1 ply <nil>
	// draw <nil>
}

func ExampleSolver_SetOptions() {
	p, err := game.Chess().ParseFEN("7k/8/5K2/8/8/8/8/6R1 w")
	if err != nil {
		log.Fatal(err)
	}
	solver := minimax.New(game.Chess(), minimax.Options{MaxPlies: 1})
	fmt.Println(solver.Solve(context.Background(), p))
	solver.SetOptions(minimax.Options{MaxPlies: 3})
	fmt.Println(solver.Solve(context.Background(), p))
	// Output:
	// unknown <nil>
	// win in 3 plies <nil>
}

func ExampleSolver_Moves() {
	p, err := game.Chess().ParseFEN("k7/8/1K6/8/8/8/8/7R b")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(minimax.New(game.Chess(), minimax.Options{}).Moves(p))
	// Output: [a8b8] <nil>
}
