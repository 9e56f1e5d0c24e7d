// Package solver puts the engines behind one interface, and is the source of
// tables and of their proofs.
package solver

import (
	"context"
	"fmt"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/minimax"
)

// A Solver knows the value and the moves of a position, and nothing of any other
// solver. It is for one goroutine at a time.
type Solver interface {
	Name() string

	// Solve returns the value for the side to move, or [game.Unknown] if it
	// cannot tell. The history lists the positions that stood before p.
	Solve(ctx context.Context, p game.Position, history ...game.Position) (game.Value, error)

	// Moves returns the legal moves, in any order.
	Moves(p game.Position) ([]game.Move, error)
}

// The names of the solvers.
const (
	Retro   = "retro"
	Minimax = "minimax"
)

// TableChecker is the name of [Tables.Prove] in a list of the checks that have run.
const TableChecker = "table-checker"

// All returns every solver for the rules of tables, the tables first. Those that
// search start with an empty memo, and keep to the budget.
//
// A solver that is listed here can be chosen with solve --solver, and takes part in
// verify, regress, the properties and the fuzz targets.
func All(tables *Tables, budget minimax.Options) []Solver {
	return []Solver{
		tables,
		NewSearch(tables.Referee.Rules(), budget),
	}
}

// Named returns one of [All], with the default budget.
func Named(name string, tables *Tables) (Solver, error) {
	var names []string
	for _, s := range All(tables, minimax.Options{}) {
		if s.Name() == name {
			return s, nil
		}
		names = append(names, s.Name())
	}
	return nil, fmt.Errorf("unknown solver %q: use %s", name, strings.Join(names, " or "))
}

// A Search is minimax as a [Solver].
type Search struct{ *minimax.Solver }

// NewSearch returns a search with an empty memo.
func NewSearch(rules *game.Rules, budget minimax.Options) Search {
	return Search{minimax.New(rules, budget)}
}

// Name returns [Minimax].
func (Search) Name() string { return Minimax }
