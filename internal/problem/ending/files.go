package ending

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/sys/textfile"
)

// ReadInput reads one FEN a line, forgivingly. It looks up the values last, so that
// a bad line is refused before any table is built.
func (e *Problem) ReadInput(ctx context.Context, file string, r io.Reader) (queries []Query, err error) {
	lines, err := textfile.EachLine(file, r, func(_ int, line string) error {
		p, err := e.parse(line)
		queries = append(queries, Query{Position: p})
		return err
	})
	if err != nil {
		return nil, err
	}
	if len(queries) == 0 {
		return nil, &contest.FormatError{File: file, Line: max(lines, 1), Cause: errors.New("there is no position")}
	}
	for i, q := range queries {
		if queries[i], err = e.Solve(ctx, q.Position); err != nil {
			return nil, err
		}
	}
	return queries, nil
}

// Validate accepts only distinct positions, written as [Problem.Input] writes them.
func (e *Problem) Validate(file string, r io.Reader) (int, error) {
	return contest.ValidateList(file, r, e.parse, func(p game.Position) string { return e.rules.FEN(p) + moveCounts })
}

// parse reads a legal position of the problem's material.
func (e *Problem) parse(fen string) (game.Position, error) {
	p, _, err := e.rules.ParseEnding(fen)
	if err != nil {
		return p, err
	}
	if p.Material() != e.Material {
		return p, fmt.Errorf("the position is of %v, not %v", p.Material(), e.Material)
	}
	return p, e.Tables.Referee.Legal(p)
}

// Solution returns one value a line: "win 19", "loss 0" or "draw".
func (*Problem) Solution(_ context.Context, queries []Query) (text []byte, _ error) {
	for _, q := range queries {
		if text = append(text, q.Right.Result.String()...); q.Right.Result != game.Draw {
			text = fmt.Append(text, " ", q.Right.Plies)
		}
		text = append(text, '\n')
	}
	return text, nil
}
