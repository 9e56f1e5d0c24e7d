package construct_test

import (
	"context"
	"fmt"
	"log"

	"github.com/crosscheck/crosscheck/construct"
	"github.com/crosscheck/crosscheck/game"
)

func Example() {
	builder, err := construct.New(construct.Options{})
	if err != nil {
		log.Fatal(err)
	}
	board, err := builder.Board(context.Background(), game.Attacked{White: 55, Black: 0})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(board)
	fmt.Printf("%+v\n", construct.Attacked(board))

	_, err = builder.Board(context.Background(), game.Attacked{White: 56, Black: 0})
	fmt.Println(err)
	// Output:
	// RBNBRRBR
	// BqBqNBqN
	// RBRBRRBR
	// RBRRBRRB
	// BqNBqBBq
	// NNRRBRRB
	// qBRBRRBR
	// NRBqNBqN
	// {White:55 Black:0}
	// no such board exists
}
