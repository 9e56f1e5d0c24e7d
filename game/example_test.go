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
