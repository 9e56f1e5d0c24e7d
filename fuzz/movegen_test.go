package fuzz_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/fuzz"
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/oracle"
)

// FuzzMoveGeneratorHelper runs the exported helper as a user would.
func FuzzMoveGeneratorHelper(f *testing.F) {
	fuzz.FuzzMoveGenerator(f, game.Chess(), "KRPvKP", minimax.New(game.Chess(), minimax.Options{}).Moves)
}

func TestAMoveGeneratorMayReuseItsBuffer(t *testing.T) {
	referee := oracle.New(game.Chess())
	var buffer []game.Move
	err := fuzz.TestMoveGenerator(t.Context(), game.Chess(), "KvK", func(p game.Position) ([]game.Move, error) {
		buffer = append(buffer[:0], referee.Moves(p)...)
		return buffer, nil
	})
	if err != nil {
		t.Error(err)
	}
}

func TestAMoveGeneratorsPanicIsReported(t *testing.T) {
	err := fuzz.TestMoveGenerator(t.Context(), game.Chess(), "KvK", func(game.Position) ([]game.Move, error) { panic("off the board") })
	if wrong, ok := errors.AsType[*fuzz.WrongMoves](err); !ok || wrong.Missing != nil || !strings.Contains(wrong.Cause, "off the board") {
		t.Errorf("got %v", err)
	}
}

func TestAMoveMakersFailureHasItsLine(t *testing.T) {
	referee := oracle.New(game.Chess())
	err := fuzz.TestMoveMaker(t.Context(), game.Chess(), fuzz.MoveMaker[game.Position]{
		SetUp: func(p game.Position) (game.Position, error) { return p, nil },
		Moves: func(p game.Position) ([]game.Move, error) { return referee.Moves(p), nil },
		Play:  func(game.Position, game.Move) (game.Position, error) { return game.Position{}, errors.New("stuck") },
	})
	wrong, ok := errors.AsType[*fuzz.WrongMoves](err)
	if !ok || wrong.Start.Len() != 2 || len(wrong.Line) != 1 || !strings.Contains(wrong.Cause, "stuck") {
		t.Errorf("got %v", err)
	}
}
