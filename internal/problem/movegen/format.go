package movegen

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"unicode"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/problem/ending"
	"github.com/crosscheck/crosscheck/internal/sys/textfile"
	"github.com/crosscheck/crosscheck/internal/uci"
)

// maxMoves is more than six men have, even if each can go to every square.
const maxMoves = 400

// Input returns one FEN a line, with all six fields.
func (p *Problem) Input(positions []game.Position) []byte {
	return p.values.Input(harness.Map(positions, func(position game.Position) ending.Query { return ending.Query{Position: position} }))
}

// OutputLimit returns the most bytes that n lists may take.
func (*Problem) OutputLimit(n int) int { return 1<<20 + 1024*n }

// ReadOutput reads one list a line. An empty line is a position with no move.
func (p *Problem) ReadOutput(r io.Reader, n int) (out harness.Output[[]game.Move], err error) {
	text, err := io.ReadAll(io.LimitReader(textfile.NewReader(r), int64(p.OutputLimit(n))))
	if err != nil {
		return out, err
	}
	number := 0
	refuse := func(cause error) (harness.Output[[]game.Move], error) {
		return out, &contest.FormatError{Line: max(number, 1), Cause: cause}
	}
	for line := range bytes.Lines(text) {
		number++
		moves, err := parseList(line)
		switch {
		case err != nil:
			return refuse(err)
		case number <= n:
			out.Results, out.Lines = append(out.Results, moves), append(out.Lines, int32(number))
		case len(moves) > 0:
			return refuse(fmt.Errorf("an extra list follows the last position, %d", n))
		}
	}
	if number < n {
		return refuse(fmt.Errorf("a list is missing: the output ends after %d of %d; print an empty line where there is no move", number, n))
	}
	return out, nil
}

func parseList(line []byte) ([]game.Move, error) {
	moves := make([]game.Move, 0, min(len(line)/5+1, maxMoves))
	for word := range bytes.FieldsFuncSeq(line, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		switch string(word) {
		case "0000", "(none)", "-":
			continue
		}
		move, err := game.ParseMove(string(word))
		if err != nil {
			return nil, err
		}
		if moves = append(moves, move); len(moves) > maxMoves {
			return nil, fmt.Errorf("the line has more than %d moves", maxMoves)
		}
	}
	return moves, nil
}

// Setup returns what an engine is told first.
func (p *Problem) Setup() uci.Setup {
	setup := p.Engine
	setup.Rules = p.Rules
	return setup
}

// Converse asks an engine for the moves.
func (p *Problem) Converse(_ context.Context, engine *uci.Engine, position game.Position) ([]game.Move, error) {
	return engine.Perft(p.Rules.FEN(position) + " 0 1")
}
