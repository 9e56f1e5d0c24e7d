package movegen

import (
	"context"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/problem/agreement"
	"github.com/crosscheck/crosscheck/minimax"
)

// The settings of a record that say how the subject is asked.
const linesWord, uciWord = "protocol lines", "protocol uci"

// Record returns a position with its legal moves.
func (p *Problem) Record(_ context.Context, position game.Position) (record.Entry, error) {
	return record.Query{Position: position, Moves: p.Expected(position)}.Entry(p.rules), nil
}

// Recall returns the positions of a record, and takes its settings.
func (p *Problem) Recall(_ context.Context, r record.Record) ([]game.Position, error) {
	p.Engine.Settings = nil
	err := r.ReadSettings(func(setting string) error {
		if setting == linesWord || setting == uciWord {
			p.UCI = setting == uciWord
			return nil
		}
		return p.Engine.ReadLine(setting)
	})
	if err != nil {
		return nil, err
	}
	queries, err := r.Queries()
	for i, q := range queries {
		switch m := p.values.Material; {
		case m != game.Material{} && m != q.Position.Material():
			return nil, r.Blame(fmt.Errorf("query %d is of %v, not %v", i+1, q.Position.Material(), m))
		case q.Moves == "":
			return nil, r.Blame(fmt.Errorf("query %d has a value for its right answer, not moves", i+1))
		}
	}
	return harness.Map(queries, func(q record.Query) game.Position { return q.Position }), err
}

// Opinions puts a record to each of Crosscheck's own move generators.
func (p *Problem) Opinions(ctx context.Context, r record.Record) ([]harness.Opinion, error) {
	return p.values.Opinions(ctx, r)
}

// Confirm holds the referee's moves to those of the solvers, which have generators of
// their own. No check covers a whole ending at once.
func (p *Problem) Confirm(_ context.Context, positions []game.Position) (checks []string, err error) {
	solvers := agreement.SolversOf(p.values.Tables, minimax.Options{})
	for _, position := range positions {
		if err := solvers.CompareMoves(position); err != nil {
			return nil, err
		}
		checks = harness.Map(solvers.MoveLists(position), func(a agreement.Answer) string { return a.Solver })
	}
	return checks, nil
}
