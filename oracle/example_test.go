package oracle_test

import (
	"context"
	"fmt"
	"log"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// On its second rank, a forward pawn controls both squares ahead.
func ExampleReferee_Moves() {
	p, err := game.Forward().ParseFEN("8/8/K7/8/k7/8/P7/8 b - -")
	if err != nil {
		log.Fatal(err)
	}
	referee := oracle.New(game.Forward())
	fmt.Println(referee.InCheck(p), referee.Moves(p))
	// Output: true [a4b3 a4b4]
}

// A table of nothing but draws is right for a knight, and wrong for a rook.
func ExampleReferee_Check() {
	draw := func(game.Position) (game.Value, error) { return game.Value{Result: game.Draw}, nil }
	referee := oracle.New(game.Chess())
	for _, name := range []string{"KNvK", "KRvK"} {
		m, err := game.ParseMaterial(name)
		if err != nil {
			log.Fatal(err)
		}
		if proof, err := referee.Check(context.Background(), m, draw, oracle.CheckOptions{}); err != nil {
			fmt.Println(err)
		} else {
			fmt.Println("proved", proof.Positions, "positions of", proof.Endings)
		}
	}
	// Output:
	// proved 436664 positions of [KvK KNvK]
	// 8/8/8/8/8/R7/8/k1K5 b - -: the table says draw, but the moves imply loss in 0 plies
}

func ExampleReferee_Outcome() {
	p, err := game.Chess().ParseFEN("k7/8/1Q6/8/8/8/8/K7 b")
	if err != nil {
		log.Fatal(err)
	}
	outcome := oracle.New(game.Chess()).Outcome(p)
	fmt.Println(outcome.Over(), outcome.Termination, outcome.Result)
	// Output: true stalemate draw
}

func ExampleReferee_ResetsClock() {
	p, err := game.Chess().ParseFEN("7k/8/8/8/8/P7/8/K7 w")
	if err != nil {
		log.Fatal(err)
	}
	referee := oracle.New(game.Chess())
	for _, m := range referee.Moves(p) {
		fmt.Println(m, referee.ResetsClock(p, m))
	}
	// Output:
	// a1b1 false
	// a1a2 false
	// a1b2 false
	// a3a4 true
}

func ExampleReferee_CastlingPositions() {
	m, err := game.ParseMaterial("KRvK")
	if err != nil {
		log.Fatal(err)
	}
	for p := range oracle.New(game.Chess()).CastlingPositions(m) {
		fmt.Println(p)
		break
	}
	// Output: 8/8/8/8/8/8/8/R3K1k1 w Q -
}

// Bare kings draw wherever they stand apart.
func ExampleReferee_CheckSheets() {
	probe := func(sheet *game.BitSheet, _ game.Layout) error {
		*sheet = game.BitSheet{}
		for white := range game.Square(64) {
			for black := range game.Square(64) {
				if files, ranks := white.File()-black.File(), white.Rank()-black.Rank(); files*files+ranks*ranks > 2 {
					sheet.Draws[white] |= 1 << black
				}
			}
		}
		return nil
	}
	m, err := game.ParseMaterial("KvK")
	if err != nil {
		log.Fatal(err)
	}
	proof, err := oracle.New(game.Chess()).CheckSheets(context.Background(), m, probe, oracle.CheckOptions{})
	fmt.Println(proof.Positions, err)
	// Output: 7224 <nil>
}

// A table that has forgotten castling fails at the first position with a right.
func ExampleReferee_CheckCastling() {
	m, err := game.ParseMaterial("KRvK")
	if err != nil {
		log.Fatal(err)
	}
	empty := func(*game.BitSheet, game.Layout) error { return nil }
	referee := oracle.New(game.Chess())
	_, err = referee.CheckCastling(context.Background(), m, empty, oracle.CheckOptions{})
	fmt.Println(referee.CanCastle(m), err)
	// Output: true 8/8/8/8/8/8/8/R3K1k1 w Q -: the table has no value
}

func ExampleReferee_SubEndings() {
	m, err := game.ParseMaterial("KRvKP")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(oracle.New(game.Chess()).SubEndings(m))
	// Output: [KvKP KRvK KRvKQ KvKQ KRvKR KvKR KRvKB KvKB KRvKN KvKN]
}
