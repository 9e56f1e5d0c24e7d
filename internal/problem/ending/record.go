package ending

import (
	"cmp"
	"context"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/problem/agreement"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/oracle"
)

// Record returns a query as a record has it.
func (e *Problem) Record(_ context.Context, q Query) (record.Entry, error) {
	return record.Query{Position: q.Position, Right: q.Right}.Entry(e.rules), nil
}

// Recall returns the queries of a record, which must be of the problem's material.
func (e *Problem) Recall(_ context.Context, r record.Record) ([]Query, error) {
	recorded, err := r.Queries()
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
		case q.Moves != "":
			obstacle = harness.Obstacle("a program cannot be asked for the legal moves")
		}
		queries[i] = Query{q.Position, q.Right}
	}
	return queries, obstacle
}

// Opinions puts a record to every solver, to the referee and to the chess library.
func (e *Problem) Opinions(ctx context.Context, r record.Record) ([]harness.Opinion, error) {
	queries, err := r.Queries()
	if err != nil {
		return nil, err
	}
	solvers := agreement.SolversOf(e.Tables, minimax.Options{})
	var opinions []harness.Opinion
	for i, q := range queries {
		answers, err := askAll(ctx, solvers, q)
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
		query := r.Entries[i].Query
		if r.Problem == record.Ending {
			query = e.rules.FEN(q.Position)
		}
		for _, a := range answers {
			opinions = append(opinions, harness.Opinion{Solver: a.Solver, Query: query, Given: a.Text, Right: q.Entry(e.rules).Right})
		}
	}
	return opinions, nil
}

// askAll gives no text for a solver that is entitled to give up, and does.
func askAll(ctx context.Context, solvers *agreement.Solvers, q record.Query) ([]agreement.Answer, error) {
	p := q.Position
	if q.Moves != "" {
		answers := solvers.MoveLists(p)
		if opinion, err := solvers.Referee.LibraryMoves(p); err == nil && opinion.Scope == oracle.AllMoves {
			answers = append(answers, agreement.Answer{Solver: agreement.Library, Text: record.MoveList(opinion.Moves)})
		}
		return answers, nil
	}
	// A table that cannot be built, as for lack of memory, is no wrong answer.
	if _, err := solvers.Tables.Table(ctx, p.Material()); err != nil {
		return nil, err
	}
	var answers []agreement.Answer
	add := func(name string, mayGiveUp bool, value game.Value, err error) {
		answer := agreement.AnswerOf(name, value, err)
		if mayGiveUp && err == nil && value.Result == game.Unknown {
			answer.Text = ""
		}
		answers = append(answers, answer)
	}
	if len(q.History) > 0 {
		counted, _, err := solvers.Recount(ctx, p, q.History)
		add(agreement.Recount, true, counted, err)
	} else {
		stored, err := solvers.Tables.Probe(ctx, p)
		add(solver.Retro, false, stored, err)
		implied, _, err := solvers.Implied(ctx, p)
		add(agreement.Oracle, false, implied, err)
	}
	for _, search := range solvers.All[1:] {
		found, err := search.Solve(ctx, p, q.History...)
		add(search.Name(), solvers.MayGiveUp(p), found, err)
	}
	return answers, nil
}
