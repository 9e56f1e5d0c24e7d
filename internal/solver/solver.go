// Package solver gives our solvers one shape, and is the source of proved tables and of
// counted boards.
package solver

import (
	"context"
	"fmt"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/minimax"
)

// A Solver is one strategy, which knows nothing of any other. It declares what it gives:
// a function that it lacks is nil. A value is for the side to move, and is
// [game.Unknown] if the solver cannot tell. It is for one goroutine at a time.
type Solver struct {
	Name      string
	Searches  bool // it keeps to a budget, and so may leave a value unknown
	Distances bool // its values have plies, and are not just results

	Solve func(ctx context.Context, p game.Position) (game.Value, error)

	// SolveAfter counts the repetitions of the positions that stood before p.
	SolveAfter func(ctx context.Context, p game.Position, history ...game.Position) (game.Value, error)

	// SolveClock returns the DTZ of a result that stands under the move limit, or a draw.
	SolveClock func(ctx context.Context, p game.Position, clock int) (game.Value, error)

	// Moves returns the legal moves, in any order.
	Moves func(p game.Position) ([]game.Move, error)
}

// The names of the solvers.
const (
	Retro   = "retro"
	Minimax = "minimax"
)

// TableChecker is the name of [Tables.Prove] in a list of the checks that have run.
const TableChecker = "table-checker"

// A Strategy makes a solver for the rules of some tables. One that searches starts with
// an empty memo.
type Strategy func(tables *Tables, budget minimax.Options) Solver

// Strategies are all that there are. One that is listed here can be chosen with solve
// --solver, and takes part in verify, regress, the properties and the fuzz targets.
var Strategies = []Strategy{lookUp, search}

func lookUp(tables *Tables, _ minimax.Options) Solver {
	return Solver{
		Name: Retro, Distances: true,
		Solve: func(ctx context.Context, p game.Position) (game.Value, error) { return tables.Probe(ctx, p) },
		Moves: func(p game.Position) ([]game.Move, error) { return tables.Moves(p) },
	}
}

func search(tables *Tables, budget minimax.Options) Solver {
	return OfSearch(minimax.New(tables.Referee.Rules(), budget))
}

// OfSearch returns a search as a solver.
func OfSearch(s *minimax.Solver) Solver {
	return Solver{
		Name: Minimax, Searches: true, Distances: true,
		Solve:      func(ctx context.Context, p game.Position) (game.Value, error) { return s.Solve(ctx, p) },
		SolveAfter: s.Solve, SolveClock: s.SolveClock, Moves: s.Moves,
	}
}

// All returns a solver of each strategy.
func All(tables *Tables, budget minimax.Options) []Solver {
	all := make([]Solver, len(Strategies))
	for i, strategy := range Strategies {
		all[i] = strategy(tables, budget)
	}
	return all
}

// Named returns one of [All], with the default budget.
func Named(name string, tables *Tables) (Solver, error) {
	var names []string
	for _, s := range All(tables, minimax.Options{}) {
		if s.Name == name {
			return s, nil
		}
		names = append(names, s.Name)
	}
	return Solver{}, fmt.Errorf("unknown solver %q: use %s", name, strings.Join(names, " or "))
}
