package oracle

import (
	"context"
	"fmt"
	"iter"

	"github.com/crosscheck/crosscheck/game"
)

// A GameFlaw is a state whose value does not follow from the rules and the values one ply
// later. Implied is unknown if one of those is.
type GameFlaw[S comparable] struct {
	State           S
	Stored, Implied game.Value
}

func (f *GameFlaw[S]) Error() string {
	return fmt.Sprintf("%+v: the table says %v, but the moves imply %v", f.State, f.Stored, f.Implied)
}

// CheckGame proves a table of any game in one pass. The states must be all those to which
// the table gives a value. The error is that of ctx, or a [*GameFlaw].
func CheckGame[S comparable](ctx context.Context, g game.Game[S], states iter.Seq[S], table func(S) game.Value) error {
	checked := 0
	for s := range states {
		if checked++; checked%1024 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if stored, implied := table(s), impliedIn(g, s, table); stored != implied || stored.Result == game.Unknown {
			return &GameFlaw[S]{s, stored, implied}
		}
	}
	return nil
}

// impliedIn returns the value of the game's end, or of the best move.
func impliedIn[S comparable](g game.Game[S], s S, table func(S) game.Value) game.Value {
	if g.Over != nil {
		if result := g.Over(s); result != game.Unknown {
			return game.Value{Result: result}
		}
	}
	best := game.Value{Result: game.Loss}
	for _, next := range g.Moves(s) {
		switch reply := table(next); {
		case reply.Plies < 0 || reply.Result < game.Win || reply.Result > game.Loss:
			return game.Value{}
		case reply.Result == game.Loss && (best.Result != game.Win || reply.Plies < best.Plies):
			best = game.Value{Result: game.Win, Plies: reply.Plies + 1}
		case reply.Result == game.Draw && best.Result == game.Loss:
			best = game.Value{Result: game.Draw}
		case reply.Result == game.Win && best.Result == game.Loss:
			best.Plies = max(best.Plies, reply.Plies+1)
		}
	}
	return best
}
