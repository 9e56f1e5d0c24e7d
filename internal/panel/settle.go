package panel

import (
	"context"
	"errors"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/record"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/oracle"
)

// Settle returns q with the right answer on a topic, though one of the solvers
// is faulty. It fails rather than guess.
func (p *Panel) Settle(ctx context.Context, topic Topic, q record.Query) (record.Query, error) {
	var err error
	switch {
	case topic == Moves:
		q.Moves, err = p.settleMoves(q.Position)
	case len(q.History) > 0:
		q.Right, err = p.settleHistory(ctx, q)
	default:
		q.Right, err = p.settleValue(ctx, q.Position)
	}
	if err != nil {
		return q, fmt.Errorf("cannot settle %s of %s: %w", topic, p.Rules.FEN(q.Position), err)
	}
	return q, nil
}

// settleMoves believes two generators out of three, unless the library objects
// to all of them.
func (p *Panel) settleMoves(position game.Position) (string, error) {
	lists := p.MoveLists(position)
	if _, err := p.CompareLibrary(position); err != nil && p.CompareMoves(position) == nil {
		opinion, err := p.Referee.LibraryMoves(position)
		if err != nil || opinion.Scope != oracle.AllMoves {
			return "", errors.New("the library objects, but cannot list all the moves")
		}
		return record.MoveList(opinion.Moves), nil
	}
	for i, list := range lists {
		if list.Text == lists[(i+1)%len(lists)].Text {
			return list.Text, nil
		}
	}
	return "", errors.New("no two move generators agree")
}

// settleValue believes both solvers together, or one that the oracle proves.
func (p *Panel) settleValue(ctx context.Context, position game.Position) (game.Value, error) {
	cold := p.WithSearch(minimax.Options{})
	if found, err := cold.CompareSolvers(ctx, position); err == nil && found.Result != game.Unknown {
		return found, nil
	}
	probe := func(q game.Position) (game.Value, error) { return p.Tables.Probe(ctx, q) }
	_, err := p.Referee.Check(ctx, position.Material(), probe, oracle.CheckOptions{})
	if err != nil && !cold.MayGiveUp(position) {
		probe = func(q game.Position) (game.Value, error) { return cold.Search.Solve(ctx, q) }
		_, err = p.Referee.Check(ctx, position.Material(), probe, oracle.CheckOptions{Threads: 1})
	}
	if err != nil {
		return game.Value{}, fmt.Errorf("the oracle proves neither solver: %w", err)
	}
	return probe(position)
}

// settleHistory believes the literal search, once its tables are proved.
func (p *Panel) settleHistory(ctx context.Context, q record.Query) (game.Value, error) {
	probe := func(position game.Position) (game.Value, error) { return p.Tables.Probe(ctx, position) }
	if _, err := p.Referee.Check(ctx, q.Position.Material(), probe, oracle.CheckOptions{}); err != nil {
		return game.Value{}, err
	}
	value, _, err := p.Literal(ctx, q.Position, q.History)
	if err == nil && value.Result == game.Unknown {
		err = errors.New("it lies beyond the horizon of the literal search")
	}
	return value, err
}
