package fuzz

import (
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/problem/movegen"
	"github.com/crosscheck/crosscheck/oracle"
)

// FuzzFullBoards sets the referee against the chess library, each playing whole games by itself.
func FuzzFullBoards(f *testing.F) {
	c, err := makerCheck(game.Chess(), MoveMaker[oracle.LibraryBoard]{
		SetUp: oracle.New(game.Chess()).LibraryBoard, Moves: oracle.LibraryBoard.Moves, Play: oracle.LibraryBoard.Play,
	}, nil)
	if err != nil {
		f.Fatal(err)
	}
	c.problem.Confirm = nil // it would ask the library, and end the test with no record
	c.fuzz(f, movegen.SeedBytes, append([]byte{1}, positions.Noise(1, 400)...))
}
