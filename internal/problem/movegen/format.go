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

// maxMoves is more than a full board has, even if each man can go to every square.
const maxMoves = 2000

// Input returns one FEN a line, with all six fields.
func (p *Problem) Input(queries []Query) []byte {
	return p.values.Input(harness.Map(queries, func(q Query) ending.Query { return ending.Query{Position: q.End} }))
}

// OutputLimit returns the most bytes that n lists may take.
func (*Problem) OutputLimit(n int) int { return 1<<20 + 2048*n }

// ReadOutput reads one list a line. An empty line is a position with no move.
func (p *Problem) ReadOutput(r io.Reader, n int) (out harness.Output[Answer], err error) {
	text, err := io.ReadAll(io.LimitReader(textfile.NewReader(r), int64(p.OutputLimit(n))))
	if err != nil {
		return out, err
	}
	number := 0
	refuse := func(cause error) (harness.Output[Answer], error) {
		return out, &contest.FormatError{Line: max(number, 1), Cause: cause}
	}
	for line := range bytes.Lines(text) {
		number++
		moves, err := parseList(line)
		switch {
		case err != nil:
			return refuse(err)
		case number <= n:
			out.Results, out.Lines = append(out.Results, Answer{Moves: moves}), append(out.Lines, int32(number))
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

// Converse has an engine play the line, and asks it go perft.
func (p *Problem) Converse(_ context.Context, engine *uci.Engine, q Query) (a Answer, err error) {
	setup, position := p.Setup(), p.Rules.FEN(q.Start)+" 0 1"
	if q.line != "" {
		position += " moves"
		before := p.positions(q)
		for i, move := range q.Line() {
			position += " " + setup.WriteMove(before[i], move).String()
		}
	}
	a.Moves, a.Counts, err = engine.Divide(position, q.Plies)
	for i, move := range a.Moves {
		a.Moves[i] = setup.ReadMove(q.End, move)
	}
	return a, err
}
