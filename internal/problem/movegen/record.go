package movegen

import (
	"context"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/agreement"
)

// The settings of a record that say how the subject is asked.
const linesWord, uciWord = "protocol lines", "protocol uci"

func (p *Problem) settings() []string {
	if p.UCI {
		return append([]string{uciWord}, p.Engine.Lines()...)
	}
	return []string{linesWord}
}

func readSetting(s *problem.Settings, line string) error {
	if line != linesWord && line != uciWord {
		return s.Engine.ReadLine(line)
	}
	s.UCI = line == uciWord
	return nil
}

// entry returns a position with its legal moves.
func (p *Problem) entry(_ context.Context, position game.Position) (record.Entry, error) {
	return agreement.Query{Topic: agreement.Moves, Position: position, Moves: p.referee.Moves(position)}.Entry(p.Rules), nil
}

// Recall returns the positions of a record.
func (p *Problem) Recall(_ context.Context, r record.Record) ([]game.Position, error) {
	queries, err := agreement.Recall(p.referee, r)
	for i, q := range queries {
		switch m := p.values.Material; {
		case m != game.Material{} && m != q.Position.Material():
			return nil, r.Blame(fmt.Errorf("query %d is of %v, not %v", i+1, q.Position.Material(), m))
		case q.Topic != agreement.Moves:
			return nil, r.Blame(fmt.Errorf("query %d has a value for its right answer, not moves", i+1))
		}
	}
	return harness.Map(queries, func(q agreement.Query) game.Position { return q.Position }), err
}

// Confirm holds the referee's moves to those of the solvers, which have generators of
// their own. No check covers a whole ending at once.
func (p *Problem) Confirm(_ context.Context, positions []game.Position) (checks []string, err error) {
	solvers := p.values.Solvers()
	for _, position := range positions {
		if err := solvers.CompareMoves(position); err != nil {
			return nil, err
		}
		checks = harness.Map(solvers.MoveLists(position), func(a agreement.Answer) string { return a.Solver })
	}
	return checks, nil
}
