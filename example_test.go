package crosscheck_test

import (
	"context"
	"fmt"
	"log"

	"github.com/crosscheck/crosscheck"
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/retro"
)

func ExampleNewProber() {
	prober := crosscheck.NewProber(game.Chess(), retro.Options{})
	p, err := game.Chess().ParseFEN("8/k1P5/8/K7/8/8/8/8 w")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p)
	fmt.Println(prober.Probe(context.Background(), p))
	// Output:
	// 8/k1P5/8/K7/8/8/8/8 w - -
	// win in 11 plies <nil>
}

func ExampleProber_ParseMove() {
	prober := crosscheck.NewProber(game.Chess(), retro.Options{})
	p, err := game.Chess().ParseFEN("8/k1P5/8/K7/8/8/8/8 w")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(prober.ParseMove(p, "c8=R"))
	_, _, err = prober.ParseMove(p, "Kb6")
	fmt.Println(err)
	// Output:
	// c7c8r 2R5/k7/8/K7/8/8/8/8 b - - <nil>
	// "Kb6" is not a legal move in 8/k1P5/8/K7/8/8/8/8 w - -
}

func ExampleProber_Rank() {
	p, err := game.Chess().ParseFEN("8/k1P5/8/K7/8/8/8/8 w")
	if err != nil {
		log.Fatal(err)
	}
	moves, err := crosscheck.NewProber(game.Chess(), retro.Options{}).Rank(context.Background(), p)
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range moves[:2] {
		fmt.Println(c.SAN, c.Value)
	}
	// Output:
	// c8=R win in 11 plies
	// Ka4 draw
}

func ExampleProber_BestLine() {
	p, err := game.Chess().ParseFEN("7k/5K2/8/8/8/8/8/6R1 b")
	if err != nil {
		log.Fatal(err)
	}
	line, err := crosscheck.NewProber(game.Chess(), retro.Options{}).BestLine(context.Background(), p)
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range line {
		fmt.Println(c.SAN, c.Next)
	}
	// Output:
	// Kh7 8/5K1k/8/8/8/8/8/6R1 w - -
	// Rh1# 8/5K1k/8/8/8/8/8/7R b - -
}
