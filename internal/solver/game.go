package solver

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/oracle"
	"github.com/crosscheck/crosscheck/retro"
)

// ProveGame returns the table of what follows from the starts, once the checker has proved it.
func ProveGame[S comparable](ctx context.Context, g game.Game[S], options retro.Options, starts ...S) (*retro.GameTable[S], error) {
	table, err := retro.SolveGame(ctx, g, options, starts...)
	if err != nil {
		return nil, err
	}
	return table, CheckGame(ctx, g, table)
}

// CheckGame has the checker prove a table.
func CheckGame[S comparable](ctx context.Context, g game.Game[S], table *retro.GameTable[S]) error {
	err := oracle.CheckGame(ctx, g, table.States(), table.Value)
	if _, flawed := errors.AsType[*oracle.GameFlaw[S]](err); flawed {
		return fmt.Errorf("%w, unless the game's functions vary from call to call: %w", ErrFault, err)
	}
	return err
}

// A GameChoice is a [Choice] in any game.
type GameChoice[S comparable] struct {
	Next  S
	Value game.Value // for the player who moves, counting this ply
}

// RankGame is [Rank] for the moves to some states of a table.
func RankGame[S comparable](moves []S, table *retro.GameTable[S]) (choices []GameChoice[S]) {
	for _, next := range moves {
		v := table.Value(next)
		if v.Result != game.Draw {
			v = game.Value{Result: opposite(v.Result), Plies: v.Plies + 1}
		}
		choices = append(choices, GameChoice[S]{next, v})
	}
	slices.SortStableFunc(choices, func(a, b GameChoice[S]) int { return compareValues(a.Value, b.Value) })
	return choices
}

// ConfirmingNodes is how far a search goes to confirm a value that is proved already.
const ConfirmingNodes = 200_000

// SearchAgrees reports whether a search finds a proved value, and is false if it gives up.
// If it finds another, the error wraps [ErrFault].
func SearchAgrees[S comparable](ctx context.Context, search *minimax.GameSolver[S], s S, proved game.Value) (bool, error) {
	found, err := search.Solve(ctx, s)
	if found.Result != game.Unknown && found != proved {
		err = fmt.Errorf("%w: %+v is a %v by the proved table, and a %v by minimax", ErrFault, s, proved, found)
	}
	return found == proved, err
}

// GameChecks names the checks behind values of a proved table of any game.
func GameChecks(searched bool) []string {
	if searched {
		return []string{Retro, Minimax, TableChecker}
	}
	return []string{Retro, TableChecker}
}
