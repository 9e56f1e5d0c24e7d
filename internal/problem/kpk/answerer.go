package kpk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"golang.org/x/sync/errgroup"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/oracle"
)

// ErrUndecided is the error for a legal position that gets no answer.
var ErrUndecided = errors.New("the search spent its budget")

// An Answerer answers kpk positions with one solver, each only once. It is for one
// goroutine at a time.
type Answerer struct {
	solver  solver.Solver
	referee *oracle.Referee
	known   *memo
}

// NewAnswerer returns an answerer that asks the named solver.
func (k *Problem) NewAnswerer(ctx context.Context, name string) (*Answerer, error) {
	tables := k.ending.Tables
	chosen, err := solver.Named(name, tables)
	a := &Answerer{chosen, tables.Referee, new(memo)}
	if err != nil || name != solver.Retro {
		return a, err
	}
	// Reading the whole table is quicker than probing even a tenth of it.
	if _, err := tables.Table(ctx, contest.Material()); err != nil {
		return nil, err
	}
	var sides errgroup.Group
	for _, turn := range []game.Color{game.White, game.Black} {
		sides.Go(func() error { return a.known.addSide(ctx, tables.Tablebase, turn) })
	}
	return a, sides.Wait()
}

// AnswerAll answers a whole input, or none of it: the error is that of the first
// bad line. It keeps one byte for each position.
func (a *Answerer) AnswerAll(ctx context.Context, file string, input io.Reader) ([]contest.Answer, error) {
	answers := make([]contest.Answer, 0, contest.Placements)
	err := contest.ReadPositions(file, input, func(p contest.Placement) (err error) {
		if len(answers) == cap(answers) {
			// Room that is never written to takes no memory, unlike repeated copies.
			answers = append(make([]contest.Answer, 0, contest.MaxPositions), answers...)
		}
		answer := a.known.at(p) // spares a call for nearly every line
		if answer == contest.NoAnswer {
			answer, err = a.answer(ctx, p)
		}
		answers = append(answers, answer)
		return err
	})
	if err != nil {
		return nil, err
	}
	return answers, nil
}

func (a *Answerer) answer(ctx context.Context, p contest.Placement) (contest.Answer, error) {
	if answer := a.known.at(p); answer != contest.NoAnswer {
		return answer, nil
	}
	position := p.Position()
	switch value, err := a.solver.Solve(ctx, position); {
	case errors.Is(err, game.ErrIllegal):
		// The referee puts a refusal into users' words.
		return contest.NoAnswer, cmp.Or(a.referee.Legal(position), fmt.Errorf("%w: %s refuses a legal position", solver.ErrFault, a.solver.Name))
	case err != nil:
		return contest.NoAnswer, err
	case value.Result == game.Unknown:
		return contest.NoAnswer, ErrUndecided
	default:
		a.known.add(p, contest.Verdict(position, value))
		return a.known.at(p), nil
	}
}
