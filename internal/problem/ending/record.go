package ending

import (
	"context"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/problem/agreement"
)

// entry returns a query as a record has it.
func (e *Problem) entry(_ context.Context, q Query) (record.Entry, error) {
	return agreement.Query{Position: q.Position, Right: q.Right}.Entry(e.rules), nil
}

// Recall returns the queries of a record, which must be of the problem's material.
func (e *Problem) Recall(_ context.Context, r record.Record) ([]Query, error) {
	recorded, err := agreement.Recall(e.Tables.Referee, r)
	if err != nil {
		return nil, err
	}
	queries := make([]Query, len(recorded))
	var obstacle error
	for i, q := range recorded {
		switch m := q.Position.Material(); {
		case m != e.Material && e.Material != game.Material{}:
			return nil, r.Blame(fmt.Errorf("query %d is of %v, not %v", i+1, m, e.Material))
		case len(q.History) > 0:
			obstacle = harness.Obstacle("a program cannot be given a game history")
		case q.Topic == agreement.Moves:
			obstacle = harness.Obstacle("a program cannot be asked for the legal moves")
		}
		queries[i] = Query{q.Position, q.Right}
	}
	return queries, obstacle
}

// Opinions puts a record to every solver, to the referee and to the chess library.
func (e *Problem) Opinions(ctx context.Context, r record.Record) ([]harness.Opinion, error) {
	queries, err := agreement.Recall(e.Tables.Referee, r)
	if err != nil {
		return nil, err
	}
	return e.Solvers().Opinions(ctx, queries)
}
