package solver

import (
	"cmp"
	"context"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// A Probe gives the value of a legal position.
type Probe func(game.Position) (game.Value, error)

// ProbeOf returns a probe that asks the tables until ctx ends.
func ProbeOf(ctx context.Context, tables *Tables) Probe {
	return func(p game.Position) (game.Value, error) {
		// A table in memory never looks at the context.
		if err := ctx.Err(); err != nil {
			return game.Value{}, err
		}
		return tables.Probe(ctx, p)
	}
}

// A Choice is a legal move and what comes of it.
type Choice struct {
	Move  game.Move
	Next  game.Position
	Value game.Value // for the side that moves, counting this ply
}

// NextValue returns the value of Next, for the side that moves there.
func (c Choice) NextValue() game.Value {
	if c.Value.Plies == 0 {
		return c.Value
	}
	return game.Value{Result: opposite(c.Value.Result), Plies: c.Value.Plies - 1}
}

// Rank returns every legal move of p: wins from the quickest, draws, unknown
// results, and losses from the slowest. Equal moves keep the referee's order.
func Rank(r *oracle.Referee, p game.Position, probe Probe) ([]Choice, error) {
	if err := r.Legal(p); err != nil {
		return nil, err
	}
	var choices []Choice
	for _, m := range r.Moves(p) {
		c, err := Choose(r, p, m, probe)
		if err != nil {
			return nil, err
		}
		choices = append(choices, c)
	}
	slices.SortStableFunc(choices, func(a, b Choice) int { return compareValues(a.Value, b.Value) })
	return choices, nil
}

// Choose plays a move of p, which is an error if it is not legal, and values it.
func Choose(r *oracle.Referee, p game.Position, m game.Move, probe Probe) (Choice, error) {
	next, err := r.Play(p, m)
	if err != nil {
		return Choice{}, err
	}
	v, err := probe(next)
	if err != nil {
		return Choice{}, err
	}
	if v.Result == game.Win || v.Result == game.Loss {
		v = game.Value{Result: opposite(v.Result), Plies: v.Plies + 1}
	}
	return Choice{Move: m, Next: next, Value: v}, nil
}

// MateScore returns a win's or a loss's distance as engines and problemists give it:
// in the winner's moves, and negative for a loss.
func MateScore(v game.Value) int {
	if v.Result == game.Loss {
		return -(v.Plies / 2)
	}
	return (v.Plies + 1) / 2
}

func opposite(decisive game.Result) game.Result {
	if decisive == game.Win {
		return game.Loss
	}
	return game.Win
}

// compareValues puts the better value first.
func compareValues(a, b game.Value) int {
	order := []game.Result{game.Win, game.Draw, game.Unknown, game.Loss}
	byPlies := cmp.Compare(a.Plies, b.Plies)
	if a.Result == game.Loss {
		byPlies = -byPlies
	}
	return cmp.Or(cmp.Compare(slices.Index(order, a.Result), slices.Index(order, b.Result)), byPlies)
}
