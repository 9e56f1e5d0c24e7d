package contest

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
)

// The limits of one input of the problem graph, over all its games.
const (
	MaxGraphStates = 1_000_000
	MaxGraphMoves  = 2_000_000
)

// A Graph is a game whose states are numbered from 1. A state with no move is lost.
type Graph struct {
	States int
	Moves  [][2]int // from, to
}

// graphs is the grammar of an input, which is fed a line's numbers at a time.
type graphs struct {
	all           []Graph
	count         int // of games
	due           int // the moves that the last game still lacks
	states, moves int // in all
}

// wants returns how many numbers the next line has, and what they are.
func (g *graphs) wants() (numbers int, what string) {
	switch {
	case g.count == 0:
		return 1, "the count of games"
	case g.due > 0:
		return 2, "a move"
	case len(g.all) < g.count:
		return 2, "a game's counts of states and moves"
	}
	return 0, ""
}

func (g *graphs) take(numbers []int) error {
	switch {
	case g.count == 0:
		if g.count = numbers[0]; g.count < 1 || g.count > MaxGraphStates {
			return fmt.Errorf("the count is %d, and must be from 1 to %d", g.count, MaxGraphStates)
		}
	case g.due > 0:
		last := &g.all[len(g.all)-1]
		if min(numbers[0], numbers[1]) < 1 || max(numbers[0], numbers[1]) > last.States {
			return fmt.Errorf("the move is %d %d, and the states of game %d are 1 to %d", numbers[0], numbers[1], len(g.all), last.States)
		}
		last.Moves, g.due = append(last.Moves, [2]int(numbers)), g.due-1
	case numbers[0] == 0:
		return errors.New("a game must have a state")
	case numbers[0] > MaxGraphStates-g.states || numbers[1] > MaxGraphMoves-g.moves:
		return fmt.Errorf("the games have more than the limit of %d states or %d moves in all", MaxGraphStates, MaxGraphMoves)
	default:
		g.all, g.due = append(g.all, Graph{States: numbers[0]}), numbers[1]
		g.states, g.moves = g.states+numbers[0], g.moves+numbers[1]
	}
	return nil
}

func (g *graphs) excess() error { return fmt.Errorf("text follows the last game, %d", g.count) }

func cutShort(what string) error { return fmt.Errorf("the input ends where %s belongs", what) }

// ReadGraphs reads an input of the problem graph, with any spacing.
func ReadGraphs(file string, r io.Reader) ([]Graph, error) {
	var g graphs
	var numbers [2]int
	s := newScanner(file, r, MaxInputBytes)
	for n, what := g.wants(); n > 0; n, what = g.wants() {
		for i := range n {
			word := s.word()
			if word == nil {
				return nil, s.errorf(s.wordLine, "%w", cutShort(what))
			}
			var err error
			if numbers[i], err = parseNumber(word); err != nil {
				return nil, s.errorf(s.wordLine, "in %s, %w", what, err)
			}
		}
		if err := g.take(numbers[:n]); err != nil {
			return nil, s.errorf(s.wordLine, "%w", err)
		}
	}
	if s.more() {
		return nil, s.errorf(s.line, "%w", g.excess())
	}
	return g.all, s.failure()
}

// ValidateGraphs accepts only the exact format, and returns the number of games.
func ValidateGraphs(file string, r io.Reader) (int, error) {
	var g graphs
	lines, err := eachExactLine(file, r, func(text string, _ int, fault error) error {
		n, what := g.wants()
		if n == 0 {
			return g.excess()
		} else if fault != nil {
			return fault
		}
		numbers, err := exactNumbers(text, n)
		if err != nil {
			return fmt.Errorf("in %s, %w", what, err)
		}
		return g.take(numbers)
	})
	if n, what := g.wants(); err == nil && n > 0 {
		err = &FormatError{File: file, Line: lines + 1, Cause: cutShort(what)}
	}
	return len(g.all), err
}

// ResultsLimit returns the most bytes that the output for any input of games may take.
const ResultsLimit = 1<<20 + 8*MaxGraphStates

// ReadResults reads a program's output for n games: a line of results for each. With an
// error, it returns the lines before it.
func ReadResults(r io.Reader, n int) (harness.Output[[]game.Result], error) {
	return readOutput(newScanner("", r, ResultsLimit), n, "line", func(s *scanner) (results []game.Result, _ error) {
		for line := s.line; s.more() && s.line == line; {
			word := string(s.word())
			result, ok := ParseResult(word)
			if !ok {
				return nil, fmt.Errorf("expected win, draw or loss, found %q", word)
			}
			results = append(results, result)
		}
		return results, s.failure()
	})
}

// ParseResult reads "win", "draw" or "loss", in either case.
func ParseResult(word string) (_ game.Result, ok bool) {
	for result := game.Win; result <= game.Loss; result++ {
		if len(word) == len(result.String()) && strings.EqualFold(word, result.String()) { // ſ folds to s
			return result, true
		}
	}
	return game.Unknown, false
}
