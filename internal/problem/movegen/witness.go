package movegen

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/problem/agreement"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/oracle"
)

// askLibrary has the library play chess itself. Under other rules the referee plays the
// moves, and the library lists them wherever the men move as those of chess do.
func (p *Problem) askLibrary(q Query) (Answer, error) {
	library := Generator[oracle.LibraryBoard]{SetUp: p.referee.LibraryBoard, Moves: oracle.LibraryBoard.Moves, Play: oracle.LibraryBoard.Play}
	if a, err := library.Answer(q); !errors.Is(err, oracle.ErrBeyondLibrary) {
		return a, err
	}
	return p.Lister(func(position game.Position) ([]game.Move, error) {
		opinion, err := p.referee.LibraryMoves(position)
		if err == nil && opinion.Scope != oracle.AllMoves {
			err = oracle.ErrBeyondLibrary
		}
		return opinion.Moves, err
	}).Answer(q)
}

// opinions returns what each of Crosscheck's generators that can answer q makes of an answer.
func (p *Problem) opinions(q Query, right Answer) (list []harness.Opinion) {
	ask := func(name string, answer func(Query) (Answer, error)) {
		a, err := answer(q)
		if errors.Is(err, game.ErrTooManyMen) || errors.Is(err, oracle.ErrBeyondLibrary) {
			return
		}
		o := harness.Opinion{Solver: name, Query: p.Query(q), Given: agreement.AnswerOf(name, a, err).Text, Right: right.String(), Status: harness.Agree}
		if o.Given != o.Right {
			o.Status = harness.Disagree
		}
		list = append(list, o)
	}
	for _, each := range p.values.Solvers().All {
		if each.Moves != nil {
			ask(each.Name, p.Lister(each.Moves).Answer)
		}
	}
	ask(agreement.Oracle, func(q Query) (Answer, error) { return p.right(q), nil })
	ask(agreement.Library, p.askLibrary)
	return list
}

// Confirm holds the referee's answers to those of the solvers and of the chess library. No
// check covers a whole domain at once.
func (p *Problem) Confirm(_ context.Context, queries []Query) (checks []string, err error) {
	for _, q := range queries {
		checks = nil
		for _, o := range p.opinions(q, p.right(q)) {
			if o.Status != harness.Agree {
				return nil, fmt.Errorf("%w: for %s the referee gives %s, and %s gives %s", solver.ErrFault, o.Query, o.Right, o.Solver, o.Given)
			}
			checks = append(checks, o.Solver)
		}
	}
	return checks, nil
}

// Opinions holds each generator to the right answers of a record.
func (p *Problem) Opinions(ctx context.Context, r record.Record) (list []harness.Opinion, _ error) {
	for _, e := range r.Entries {
		q, right, err := record.Parse(e, p.parseQuery, parseAnswer)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		list = append(list, p.opinions(q, right)...)
	}
	return list, nil
}
