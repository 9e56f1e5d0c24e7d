package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// firstDisagreement returns nil if the engine agrees with the referee on all cases.
func firstDisagreement(referee *oracle.Referee, cases []testCase, answers []answer) error {
	for i, c := range cases {
		if err := compare(referee, c, answers[i]); err != nil {
			return fmt.Errorf("from %s after %v: %w", referee.Rules().FEN(c.start), c.moves, err)
		}
	}
	return nil
}

func compare(referee *oracle.Referee, c testCase, a answer) error {
	rules := referee.Rules()
	moves := uci(referee.Moves(c.end))
	slices.Sort(moves)
	slices.Sort(a.Moves)
	if !slices.Equal(moves, a.Moves) {
		return fmt.Errorf("our moves are %v, and Fairy-Stockfish's %v", moves, a.Moves)
	}
	read, err := rules.ParseFEN(a.FEN)
	if err != nil && strings.Contains(err.Error(), "is ambiguous") {
		// It leaves out the squares beyond its en passant region, and we do not guess.
		last, _ := c.end.EnPassant()
		read, err = rules.ParseFEN(strings.Join(strings.Fields(a.FEN)[:3], " "))
		read = read.WithEnPassant(last)
	}
	if err != nil {
		return fmt.Errorf("reading Fairy-Stockfish's FEN %s: %w", a.FEN, err)
	}
	// Fairy-Stockfish also writes a right that allows no capture, and we do not.
	if _, ok := c.end.EnPassant(); !ok {
		read = read.WithEnPassant(game.Move{})
	}
	switch ours := result(referee, c); {
	case read != c.end:
		return fmt.Errorf("our FEN is %s, and Fairy-Stockfish's %s", rules.FEN(c.end), a.FEN)
	case c.clock != a.Clock:
		return fmt.Errorf("our clock is %d, and Fairy-Stockfish's %d", c.clock, a.Clock)
	case ours != a.Result && !(a.Insufficient && a.Result == drawn):
		return fmt.Errorf("our result is %s, and Fairy-Stockfish's %s", ours, a.Result)
	}
	return nil
}

// Results, as in PGN.
const (
	unfinished = "*"
	drawn      = "1/2-1/2"
)

// result returns how a game stands, as in PGN.
func result(referee *oracle.Referee, c testCase) string {
	outcome, limit := referee.Outcome(c.end), referee.Rules().MoveLimit()
	if !outcome.Over() && limit > 0 && c.clock >= limit {
		return drawn
	}
	return score(outcome.Result, c.end.Turn())
}

// score writes the result for the side to move as in PGN.
func score(result game.Result, turn game.Color) string {
	switch {
	case result == game.Unknown:
		return unfinished
	case result == game.Draw:
		return drawn
	case (result == game.Win) == (turn == game.White):
		return "1-0"
	}
	return "0-1"
}

func uci(moves []game.Move) []string {
	var names []string
	for _, m := range moves {
		names = append(names, m.String())
	}
	return names
}
