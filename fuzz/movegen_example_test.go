package fuzz_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/fuzz"
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// This generator never promotes to a knight.
func ExampleTestMoveGenerator() {
	referee := oracle.New(game.Chess())
	noKnights := func(p game.Position) ([]game.Move, error) {
		return slices.DeleteFunc(referee.Moves(p), func(m game.Move) bool { return m.Promotion == game.Knight }), nil
	}
	fmt.Println(fuzz.TestMoveGenerator(context.Background(), game.Chess(), "KPvK", noKnights))
	// Output:
	// 26252 of 331352 lists of moves are wrong; the plainest is 8/1P6/K1k5/8/8/8/8/8 w - - (chess): missing b7b8n (underpromotion)
}

func ExampleFuzzMoveGenerator() {
	referee := oracle.New(game.Chess())
	moves := func(p game.Position) ([]game.Move, error) { return referee.Moves(p), nil }

	// In a test file, this is func FuzzMoves, which go test -fuzz Moves runs.
	_ = func(f *testing.F) { fuzz.FuzzMoveGenerator(f, game.Chess(), "KRPvKP", moves) }
}

// This generator forgets the en passant square when it plays a double step.
func ExampleTestMoveMaker() {
	referee := oracle.New(game.Chess())
	err := fuzz.TestMoveMaker(context.Background(), game.Chess(), fuzz.MoveMaker[game.Position]{
		SetUp: func(p game.Position) (game.Position, error) { return p, nil },
		Moves: func(p game.Position) ([]game.Move, error) { return referee.Moves(p), nil },
		Play: func(p game.Position, m game.Move) (game.Position, error) {
			next, err := referee.Play(p, m)
			return next.WithEnPassant(game.Move{}), err
		},
	})
	if wrong, ok := errors.AsType[*fuzz.WrongMoves](err); ok {
		fmt.Println("after", wrong.Line, "from", wrong.Start, "it lacks", wrong.Missing)
	}
}

func ExampleWrongMoves() {
	none := func(game.Position) ([]game.Move, error) { return nil, nil }
	err := fuzz.TestMoveGenerator(context.Background(), game.Chess(), "KvK", none)
	if wrong, ok := errors.AsType[*fuzz.WrongMoves](err); ok {
		fmt.Println(wrong.Position, "lacks", wrong.Missing)
	}
	// Output:
	// 8/8/8/8/8/8/8/K1k5 w - - lacks [a1a2]
}
