package dtz

import (
	"context"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/problem"
)

// roundedSetting is the line of a record that was made with [Problem.Rounded].
const roundedSetting = "rounded"

func readSetting(s *problem.Settings, line string) error {
	if s.Rounded = line == roundedSetting; !s.Rounded {
		return fmt.Errorf("the only setting is %q, not %.40q", roundedSetting, line)
	}
	return nil
}

// entry returns a query as a record has it.
func (p *Problem) entry(_ context.Context, q Query) (record.Entry, error) {
	return record.Entry{Query: p.Query(q), Right: p.Expected(q), Label: q.Position.Material().String()}, nil
}

// Recall returns the queries of a record, which must be of the problem's material.
func (p *Problem) Recall(_ context.Context, r record.Record) ([]Query, error) {
	queries, err := p.queriesOf(r)
	if err == nil && p.rules.Counts() {
		err = errCounts
	}
	return queries, err
}

func (p *Problem) queriesOf(r record.Record) ([]Query, error) {
	queries := make([]Query, len(r.Entries))
	for i, e := range r.Entries {
		q, right, err := record.Parse(e, p.parseQuery, parseAnswer)
		if err != nil {
			return nil, err
		}
		q.DTZ = game.Value{Result: resultOf(right.Category), Plies: right.DTZ}
		switch m := p.values.Material; {
		case m != game.Material{} && m != q.Position.Material():
			return nil, r.Blame(fmt.Errorf("query %d is of %v, not %v", i+1, q.Position.Material(), m))
		case len(e.History) > 0:
			return nil, r.Blame(fmt.Errorf("query %d has a history, and this problem has only the clock", i+1))
		case right != p.right(q):
			return nil, r.Blame(fmt.Errorf("the right answer to query %d needs a DTZ that gives its category with the clock at %d", i+1, q.Clock))
		}
		queries[i] = q
	}
	return queries, nil
}

func (p *Problem) parseQuery(fen string) (q Query, err error) {
	if q.Position, q.Clock, err = p.rules.ParseEnding(fen); err != nil {
		return q, err
	}
	return q, p.values.Tables.Referee.Legal(q.Position)
}

// Opinions puts a record to the tables and to the search.
func (p *Problem) Opinions(ctx context.Context, r record.Record) ([]harness.Opinion, error) {
	queries, err := p.queriesOf(r)
	if err != nil {
		return nil, err
	}
	return p.values.Solvers().Opinions(ctx, harness.Map(queries, p.forSolvers))
}
