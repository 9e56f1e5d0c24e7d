// Package solve answers the problem kpk with one solver, or with both and the
// table checker.
package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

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
}

type probe = func(game.Position) (game.Value, error)

// Retro returns a solver that looks answers up in a table, which it builds.
func Retro(ctx context.Context, rules *game.Rules) (*Solver, error) {
	table, err := retro.New(rules, retro.Options{}).Table(ctx, contest.Material())
	if err != nil {
		return nil, err
	}
	return &Solver{rules, table.Probe}, nil
}

// Minimax returns a solver that searches.
func Minimax(ctx context.Context, rules *game.Rules) (*Solver, error) {
	if err := rules.ValidateMaterial(contest.Material()); err != nil {
		return nil, err
	}
	return &Solver{rules, search(ctx, rules)}, nil
}

// Verified returns a solver that answers only where the table and the search
// agree on result and distance, and only once the table checker has passed.
func Verified(ctx context.Context, rules *game.Rules) (*Solver, error) {
	tables := retro.New(rules, retro.Options{})
	if _, err := tables.Table(ctx, contest.Material()); err != nil {
		return nil, err
	}
	lookUp := func(p game.Position) (game.Value, error) { return tables.Probe(ctx, p) }
	return &Solver{rules, agreed(ctx, rules, lookUp, search(ctx, rules))}, nil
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

// Answer returns the answer for a position of KPvK.
func (s *Solver) Answer(p game.Position) (contest.Answer, error) {
	value, err := s.probe(p)
	if err != nil {
		return contest.NoAnswer, s.explain(p, err)
	}
	return contest.Verdict(p, value), nil
}

// explain has the oracle put a solver's refusal into users' words.
func (s *Solver) explain(p game.Position, err error) error {
	if errors.Is(err, game.ErrIllegal) {
		return cmp.Or(oracle.New(s.rules).Legal(p), err)
	}
	return err
}
