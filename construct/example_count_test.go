package construct_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"

	"github.com/crosscheck/crosscheck/construct"
	"github.com/crosscheck/crosscheck/game"
)

// rookAndKnight has a white rook on a1, which attacks a black knight on h1.
var rookAndKnight = game.Board{0: 'R', 7: 'n'}

func ExampleAttacked() {
	fmt.Printf("%+v\n", construct.Attacked(rookAndKnight))
	// Output: {White:0 Black:1}
}

func ExampleAttackedBySAT() {
	counts, err := construct.AttackedBySAT(rookAndKnight)
	fmt.Printf("%+v %v\n", counts, err)
	// Output: {White:0 Black:1} <nil>
}

// Rooks alone always attack each other back.
func ExampleNew() {
	builder, err := construct.New(construct.Options{Strategy: construct.SAT, Pieces: "R"})
	if err != nil {
		log.Fatal(err)
	}
	_, err = builder.Board(context.Background(), game.Attacked{White: 1, Black: 0})
	fmt.Println(errors.Is(err, construct.ErrImpossible))
	// Output: true
}

func ExampleBuilder_Board() {
	builder, err := construct.New(construct.Options{})
	if err != nil {
		log.Fatal(err)
	}
	board, err := builder.Board(context.Background(), game.Attacked{White: 2, Black: 3})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", construct.Attacked(board))
	// Output: {White:2 Black:3}
}

func ExampleBuilder_WriteDIMACS() {
	builder, err := construct.New(construct.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var formula strings.Builder
	if err := builder.WriteDIMACS(&formula, game.Attacked{White: 56, Black: 0}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Contains(formula.String(), "\np cnf "))
	// Output: true
}
