package agreement

import (
	"context"
	"errors"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/oracle"
)

// Settle returns q with the right answer, though one of the solvers
// is faulty. It fails rather than guess.
func (s *Solvers) Settle(ctx context.Context, q Query) (Query, error) {
	var err error
	switch {
	case q.Topic == Moves:
		q.Moves, err = s.settleMoves(q.Position)
	case len(q.History) > 0:
		q.Right, err = s.settleHistory(ctx, q)
	default:
		q.Right, err = s.settleValue(ctx, q.Position)
	}
	if err != nil {
		return q, fmt.Errorf("cannot settle %s of %s: %w", q.Topic, s.Rules.FEN(q.Position), err)
	}
	return q, nil
}

// settleMoves believes two generators out of three, unless the library objects
// to all of them.
func (s *Solvers) settleMoves(position game.Position) ([]game.Move, error) {
	lists := s.listMoves(position)
	if _, err := s.CompareLibrary(position); err != nil && s.CompareMoves(position) == nil {
		opinion, err := s.Referee.LibraryMoves(position)
		if err != nil || opinion.Scope != oracle.AllMoves {
			return nil, errors.New("the library objects, but cannot list all the moves")
		}
		return opinion.Moves, nil
	}
	for i, list := range lists {
		if (moveLists{list, lists[(i+1)%len(lists)]}).alike() {
			return list.moves, nil
		}
	}
	return nil, errors.New("no two move generators agree")
}

// settleValue believes both solvers together, or one that the table checker proves.
func (s *Solvers) settleValue(ctx context.Context, position game.Position) (game.Value, error) {
	cold := s.Restart(minimax.Options{})
	if found, err := cold.CompareValues(ctx, position); err == nil && found.Result != game.Unknown {
		return found, nil
	}
	probe := solver.ProbeOf(ctx, s.Tables)
	_, err := s.Tables.Prove(ctx, position.Material(), nil)
	for _, each := range cold.All {
		if err != nil && each.Searches && each.Distances && !cold.mayGiveUp(Query{Position: position}) {
			probe = func(p game.Position) (game.Value, error) { return each.Solve(ctx, p) }
			_, err = s.Referee.Check(ctx, position.Material(), probe, oracle.CheckOptions{Threads: 1})
		}
	}
	if err != nil {
		return game.Value{}, fmt.Errorf("the table checker proves neither solver: %w", err)
	}
	return probe(position)
}

// settleHistory believes the recount, once its tables are proved.
func (s *Solvers) settleHistory(ctx context.Context, q Query) (game.Value, error) {
	if _, err := s.Tables.Prove(ctx, q.Position.Material(), nil); err != nil {
		return game.Value{}, err
	}
	value, _, err := s.Recount(ctx, q.Position, q.History)
	if err == nil && value.Result == game.Unknown {
		err = errors.New("it lies beyond the horizon of the recount")
	}
	return value, err
}
