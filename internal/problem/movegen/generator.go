package movegen

import (
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A Generator is a move generator in Go, with a board of its own type. Its fields are those
// of fuzz.MoveMaker, which describes them.
type Generator[Board any] struct {
	SetUp func(game.Position) (Board, error)
	Moves func(Board) ([]game.Move, error)
	Play  func(Board, game.Move) (Board, error)
	Undo  func(Board, game.Move) error
}

// Lister returns the generator that lists moves by a function, and has the referee play them.
func (p *Problem) Lister(moves func(game.Position) ([]game.Move, error)) Generator[game.Position] {
	setUp := func(position game.Position) (game.Position, error) { return position, nil }
	return Generator[game.Position]{SetUp: setUp, Moves: moves, Play: func(position game.Position, move game.Move) (game.Position, error) {
		q, err := p.play(Plain(position), move)
		return q.End, err
	}}
}

// Answer answers a query as an engine would.
func (g Generator[Board]) Answer(q Query) (a Answer, err error) {
	board, err := g.SetUp(q.Start)
	if err != nil {
		return a, err
	}
	for _, move := range q.Line() {
		if board, err = g.Play(board, move); err != nil {
			return a, fmt.Errorf("playing %v: %w", move, err)
		}
	}
	return g.divide(board, q.Plies)
}

func (g Generator[Board]) divide(board Board, plies int) (a Answer, err error) {
	moves, err := g.Moves(board)
	a.Moves = slices.Clone(moves) // it may fill one buffer again and again
	if err != nil || plies == 1 {
		return a, err
	}
	a.Counts = make([]int64, len(a.Moves))
	for i, move := range a.Moves {
		if a.Counts[i], err = g.count(board, move, plies-1); err != nil {
			return Answer{}, fmt.Errorf("at %v: %w", move, err)
		}
	}
	return a, nil
}

func (g Generator[Board]) count(board Board, move game.Move, plies int) (total int64, err error) {
	next, err := g.Play(board, move)
	if err != nil {
		return 0, err
	}
	a, err := g.divide(next, plies)
	if err == nil && g.Undo != nil {
		err = g.Undo(next, move)
	}
	if plies == 1 {
		return int64(len(a.Moves)), err
	}
	for _, count := range a.Counts {
		total += count
	}
	return total, err
}
