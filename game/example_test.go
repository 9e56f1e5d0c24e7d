package game_test

import (
	"fmt"
	"log"

	"github.com/crosscheck/crosscheck/game"
)

func Example() {
	rules := game.Chess()
	p, err := rules.ParseFEN("8/8/7k/8/1pP5/7K/8/8 b - c3 0 1")
	if err != nil {
		log.Fatal(err)
	}
	last, _ := p.EnPassant()
	fmt.Println(p.Material(), "after", last)
	fmt.Println(rules.FEN(p))
	// Output:
	// KPvKP after c2c4
	// 8/8/7k/8/1pP5/7K/8/8 b - c3
}

func ExampleParseRules() {
	const text = `
[spears:chess]
customPiece1 = s:fR2bcF
`
	rules, err := game.ParseRules("variants.ini", []byte(text), "spears")
	if err != nil {
		log.Fatal(err)
	}
	spear, _ := rules.Piece(game.White, 'S')
	for _, step := range spear.Steps {
		fmt.Printf("%+v, range %d, moves: %t\n", step.Leap, step.Range, step.Moves)
	}
	// Output:
	// {Files:-1 Ranks:-1}, range 1, moves: false
	// {Files:1 Ranks:-1}, range 1, moves: false
	// {Files:0 Ranks:1}, range 2, moves: true
}

func ExampleLoadRules() {
	rules, err := game.LoadRules("makruk")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(rules, "has", rules.Kinds())
	// Output: makruk (countingRule ignored) has [R N M S P]
}

func ExampleListRules() {
	builtIn, err := game.ListRules("")
	if err != nil {
		log.Fatal(err)
	}
	for _, variant := range builtIn {
		if variant.Name == "atomic" {
			fmt.Println(variant.Err)
		}
	}
	// Output: rules "atomic": an explosion on capture is not supported
}

func ExampleRules_Category() {
	rules := game.Chess()
	_, clock, err := rules.ParseFENClock("8/8/8/4k3/8/8/8/R3K3 w - - 90 120")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(rules.Category(game.Value{Result: game.Win, Plies: 27}, clock))
	// Output: cursed-win
}

func ExampleRules_Castlings() {
	p, err := game.Chess().ParseFEN("4k3/8/8/8/8/8/8/R3K2R w Q -")
	if err != nil {
		log.Fatal(err)
	}
	for _, way := range game.Chess().Castlings(game.White) {
		fmt.Println(game.Move{From: way.KingFrom, To: way.KingTo}, p.Castling().Has(way.RookFrom))
	}
	// Output:
	// e1g1 false
	// e1c1 true
}

func ExampleParseMove() {
	move, err := game.ParseMove("b7b8r")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(move.From, move.To, move.Promotion)
	// Output: b7 b8 R
}
