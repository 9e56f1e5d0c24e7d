// Package solve answers the problem kpk with one solver, or with both and the
// table checker.
package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/contest"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/oracle"
	"github.com/crosscheck/crosscheck/retro"
)

// The errors of a legal position that gets no answer.
var (
	ErrUndecided = errors.New("the search spent its budget")
	ErrDisputed  = errors.New("the solvers disagree")
)

// A Solver answers kpk positions, for one goroutine at a time and until the
// context that it was made with ends.
type Solver struct {
	rules *game.Rules
	probe probe
	known *memo
}

func newSolver(rules *game.Rules, probe probe) *Solver {
	return &Solver{rules: rules, probe: probe, known: new(memo)}
}

type probe = func(game.Position) (game.Value, error)

// Retro returns a solver that looks answers up in a table, which it builds.
func Retro(ctx context.Context, rules *game.Rules) (*Solver, error) {
	table, err := retro.New(rules, retro.Options{}).Table(ctx, contest.Material())
	if err != nil {
		return nil, err
	}
	s := newSolver(rules, table.Probe)
	var sides errgroup.Group
	for _, turn := range []game.Color{game.White, game.Black} {
		sides.Go(func() error { return s.known.addSide(table, turn) })
	}
	return s, sides.Wait()
}

// Minimax returns a solver that searches.
func Minimax(ctx context.Context, rules *game.Rules) (*Solver, error) {
	if err := rules.ValidateMaterial(contest.Material()); err != nil {
		return nil, err
	}
	return newSolver(rules, search(ctx, rules)), nil
}

// Verified returns a solver that answers only where the table and the search
// agree on result and distance, and only once the table checker has passed.
func Verified(ctx context.Context, rules *game.Rules) (*Solver, error) {
	tables := retro.New(rules, retro.Options{})
	if _, err := tables.Table(ctx, contest.Material()); err != nil {
		return nil, err
	}
	lookUp := func(p game.Position) (game.Value, error) { return tables.Probe(ctx, p) }
	return newSolver(rules, agreed(ctx, rules, lookUp, search(ctx, rules))), nil
}

func search(ctx context.Context, rules *game.Rules) probe {
	solver := minimax.New(rules, minimax.Options{})
	return func(p game.Position) (game.Value, error) {
		value, err := solver.Solve(ctx, p)
		if err == nil && value.Result == game.Unknown {
			err = ErrUndecided
		}
		return value, err
	}
}

func agreed(ctx context.Context, rules *game.Rules, lookUp, search probe) probe {
	prove := sync.OnceValue(func() error {
		_, err := oracle.New(rules).Check(ctx, contest.Material(), lookUp, oracle.CheckOptions{})
		if flaw, ok := errors.AsType[*oracle.Flaw](err); ok {
			return fmt.Errorf("%w: the table checker found a flaw: %w", ErrDisputed, flaw)
		}
		return err
	})
	return func(p game.Position) (game.Value, error) {
		stored, err := lookUp(p)
		if err != nil {
			return game.Value{}, err
		}
		found, err := search(p)
		if err == nil && found != stored {
			err = fmt.Errorf("%w: retro says %v, minimax says %v", ErrDisputed, stored, found)
		}
		if err != nil {
			return game.Value{}, err
		}
		return stored, prove()
	}
}

// AnswerAll answers a whole input, or none of it: the error is that of the first
// bad line. It keeps one byte for each position.
func (s *Solver) AnswerAll(file string, input io.Reader) ([]contest.Answer, error) {
	answers := make([]contest.Answer, 0, contest.Placements)
	err := contest.ReadPositions(file, input, func(p contest.Placement) error {
		if len(answers) == cap(answers) {
			// Room that is never written to takes no memory, unlike repeated copies.
			answers = append(make([]contest.Answer, 0, contest.MaxPositions), answers...)
		}
		answer, err := s.known.at(p), error(nil) // spares a call for nearly every line
		if answer == contest.NoAnswer {
			answer, err = s.Answer(p)
		}
		answers = append(answers, answer)
		return err
	})
	if err != nil {
		return nil, err
	}
	return answers, nil
}

// Answer returns the answer for one position.
func (s *Solver) Answer(p contest.Placement) (contest.Answer, error) {
	if answer := s.known.at(p); answer != contest.NoAnswer {
		return answer, nil
	}
	position := p.Position()
	value, err := s.probe(position)
	if err != nil {
		return contest.NoAnswer, s.explain(position, err)
	}
	s.known.add(p, contest.Verdict(position, value))
	return s.known.at(p), nil
}

// explain has the oracle put a solver's refusal into users' words.
func (s *Solver) explain(p game.Position, err error) error {
	if errors.Is(err, game.ErrIllegal) {
		return cmp.Or(oracle.New(s.rules).Legal(p), err)
	}
	return err
}
