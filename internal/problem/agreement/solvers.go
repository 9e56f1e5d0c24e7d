package agreement

import (
	"context"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/oracle"
	"github.com/crosscheck/crosscheck/retro"
)

// The names under which answers are given, beside those of the solvers.
const (
	Oracle  = "oracle"
	Library = "library"
	Recount = "literal" // see [Solvers.Recount]; the JSON of regress has this name
)

// Solvers are all the solvers of one set of rules, to be set against each other.
// They are for one goroutine at a time.
type Solvers struct {
	Rules   *game.Rules
	Referee *oracle.Referee
	Tables  *solver.Tables
	All     []solver.Solver // as [solver.All] lists them

	budget minimax.Options
}

// NewSolvers returns solvers that have solved nothing yet.
func NewSolvers(rules *game.Rules) *Solvers {
	return SolversOf(solver.NewTables(rules, retro.Options{}), minimax.Options{})
}

// SolversOf returns solvers that use the given tables, and search within a budget.
func SolversOf(tables *solver.Tables, budget minimax.Options) *Solvers {
	return &Solvers{tables.Referee.Rules(), tables.Referee, tables, solver.All(tables, budget), budget}
}

// Restart returns solvers that share the tables of s, and have empty memos.
func (s *Solvers) Restart(budget minimax.Options) *Solvers { return SolversOf(s.Tables, budget) }

// ampleMemory is several times what a search takes for all positions of three men.
const ampleMemory = 512 << 20

func isCramped(memory int64) bool { return 0 < memory && memory < ampleMemory }

// MayGiveUp reports whether a search is entitled to leave a position unknown.
// Without a budget, it must decide every position of three men.
func (s *Solvers) MayGiveUp(p game.Position) bool {
	return s.budget.MaxPlies > 0 || s.budget.MaxNodes > 0 || isCramped(s.budget.Memory) || p.Len() > exhaustiveMen
}

// CompareValues compares every solver's value with the tables'. It returns the
// value, which is unknown if a search gave up. The error is a [*Disagreement].
func (s *Solvers) CompareValues(ctx context.Context, p game.Position) (game.Value, error) {
	first := s.All[0]
	stored, errStored := first.Solve(ctx, p)
	agreed := stored
	for _, other := range s.All[1:] {
		switch found, err := other.Solve(ctx, p); {
		case errStored == nil && err == nil && found.Result == game.Unknown && s.MayGiveUp(p):
			agreed = found
		case errStored != nil || err != nil || found != stored:
			return found, s.disagreement(Value, p, AnswerOf(first.Name(), stored, errStored), AnswerOf(other.Name(), found, err))
		}
	}
	return agreed, nil
}

// CompareSuccessors compares the tables' value with [Solvers.Implied].
func (s *Solvers) CompareSuccessors(ctx context.Context, p game.Position) error {
	stored, errStored := s.Tables.Probe(ctx, p)
	implied, _, errImplied := s.Implied(ctx, p)
	if errStored != nil || errImplied != nil || stored != implied {
		return s.disagreement(Value, p, AnswerOf(solver.Retro, stored, errStored), AnswerOf(Oracle, implied, errImplied))
	}
	return nil
}

// Implied returns the value that follows from the referee's moves and the tables'
// values after them, and the first best move, if there is any.
func (s *Solvers) Implied(ctx context.Context, p game.Position) (game.Value, game.Move, error) {
	choices, err := solver.Rank(s.Referee, p, solver.ProbeOf(ctx, s.Tables))
	switch {
	case err != nil:
		return game.Value{}, game.Move{}, err
	case len(choices) > 0:
		return choices[0].Value, choices[0].Move, nil
	}
	return game.Value{Result: s.Referee.Outcome(p).Result}, game.Move{}, nil
}

// BestLine returns p and the positions of best play after it, by the tables. It
// is just p for a draw, and where the tables contradict themselves.
func (s *Solvers) BestLine(ctx context.Context, p game.Position) []game.Position {
	choices, _ := solver.BestLine(s.Referee, p, solver.ProbeOf(ctx, s.Tables))
	line := []game.Position{p}
	for _, c := range choices {
		line = append(line, c.Next)
	}
	return line
}
