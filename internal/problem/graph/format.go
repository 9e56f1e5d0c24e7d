package graph

import (
	"context"
	"fmt"
	"io"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
)

// format is the text of the problem: a count of games, then for each its counts of states
// and moves and a line for each move. The output has a line of results for each game.
type format struct{}

func (format) Input(queries []*Query) []byte {
	text := fmt.Appendln(nil, len(queries))
	for _, q := range queries {
		text = fmt.Appendln(text, q.States, len(q.Moves))
		for _, move := range q.Moves {
			text = fmt.Appendln(text, move[0], move[1])
		}
	}
	return text
}

func (format) OutputLimit(int) int { return contest.ResultsLimit }

func (format) ReadOutput(r io.Reader, n int) (harness.Output[Answer], error) {
	read, err := contest.ReadResults(r, n)
	return harness.Output[Answer]{Results: harness.Map(read.Results, answerOf), Lines: read.Lines}, err
}

func (format) ReadInput(ctx context.Context, file string, r io.Reader) ([]*Query, error) {
	graphs, err := contest.ReadGraphs(file, r)
	if err != nil {
		return nil, err
	}
	return queriesOf(ctx, harness.Map(graphs, func(g contest.Graph) Game { return Game{Graph: g} }))
}

func queriesOf(ctx context.Context, games []Game) (queries []*Query, err error) {
	queries = make([]*Query, len(games))
	for i := 0; i < len(games) && err == nil; i++ {
		queries[i], err = NewQuery(ctx, games[i])
	}
	return queries, err
}

func (format) Validate(file string, r io.Reader) (int, error) { return contest.ValidateGraphs(file, r) }

func (format) Solution(_ context.Context, queries []*Query) (text []byte, _ error) {
	for _, q := range queries {
		text = fmt.Appendln(text, line(q.Right))
	}
	return text, nil
}
