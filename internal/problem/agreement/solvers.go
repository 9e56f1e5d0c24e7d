package agreement

import (
	"cmp"
	"context"
	"iter"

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
	sweeps [2]rival // without the clock and with it; see [Solvers.sweep]
	// sweepMemory, unless it is zero, has Confirm sweep in so many bytes.
	sweepMemory int64
	proved      game.Material // the last that Confirm has had proved
}

// NewSolvers returns solvers that have solved nothing yet.
func NewSolvers(rules *game.Rules) *Solvers {
	return SolversOf(solver.NewTables(rules, retro.Options{}), minimax.Options{})
}

// SolversOf returns solvers that use the given tables, and search within a budget.
func SolversOf(tables *solver.Tables, budget minimax.Options) *Solvers {
	return &Solvers{Rules: tables.Referee.Rules(), Referee: tables.Referee, Tables: tables, All: solver.All(tables, budget), budget: budget}
}

// Restart returns solvers that share the tables of s, and have empty memos.
func (s *Solvers) Restart(budget minimax.Options) *Solvers { return SolversOf(s.Tables, budget) }

// sweep returns the sweep with the clock or without, which keeps its memo.
func (s *Solvers) sweep(clock bool) rival {
	r := &s.sweeps[0]
	if clock {
		r = &s.sweeps[withClock]
	}
	if r.value == nil {
		*r = sweepOf(s.Rules, minimax.SweepOptions{Clock: clock, Memory: s.sweepMemory})
	}
	return *r
}

// ampleMemory is several times what a search takes for all positions of three men.
const ampleMemory = 512 << 20

func isCramped(memory int64) bool { return 0 < memory && memory < ampleMemory }

// mayGiveUp reports whether a search is entitled to leave a query unknown. Without a
// budget, it must decide every position of three men.
func (s *Solvers) mayGiveUp(q Query) bool {
	return s.budget.MaxPlies > 0 || s.budget.MaxNodes > 0 || isCramped(s.budget.Memory) || q.Position.Len() > exhaustiveMen
}

// A statement is the value that one solver gives.
type statement struct {
	*solver.Solver
	value  game.Value
	err    error
	gaveUp bool // as it was entitled to
}

// ask yields the statement of each solver that can answer a query for a value.
func (s *Solvers) ask(ctx context.Context, q Query) iter.Seq[statement] {
	return func(yield func(statement) bool) {
		for i := range s.All {
			each := &s.All[i]
			said := statement{Solver: each}
			switch {
			case q.Topic == Clock && each.SolveClock != nil:
				said.value, said.err = each.SolveClock(ctx, q.Position, q.Clock)
			case q.Topic == Value && len(q.History) > 0 && each.SolveAfter != nil:
				said.value, said.err = each.SolveAfter(ctx, q.Position, q.History...)
			case q.Topic == Value && len(q.History) == 0 && each.Solve != nil:
				said.value, said.err = each.Solve(ctx, q.Position)
			default:
				continue
			}
			said.gaveUp = said.err == nil && said.value.Result == game.Unknown && each.Searches && s.mayGiveUp(q)
			if !yield(said) {
				return
			}
		}
	}
}

// fits reports whether the statement agrees with a value, as far as it goes.
func (said statement) fits(v game.Value) bool {
	return said.err == nil && said.value.Result == v.Result && (!said.Distances || said.value.Plies == v.Plies)
}

func (said statement) answer() Answer { return AnswerOf(said.Name, said.value, said.err) }

// CompareValues holds every solver to the tables. It returns the value, which is unknown
// if a search gave up. The error is a [*Disagreement], or a [solver.Mishap].
func (s *Solvers) CompareValues(ctx context.Context, p game.Position) (game.Value, error) {
	stored, err := s.Tables.Probe(ctx, p)
	if err != nil {
		return stored, cmp.Or(solver.Mishap(err), s.disagreement(Value, p, AnswerOf(solver.Retro, stored, err)))
	}
	decided, err := s.compareWith(ctx, Query{Position: p}, stored)
	if err == nil && !decided {
		return game.Value{}, nil
	}
	return stored, err
}

// CompareSuccessors compares the tables' value with [Solvers.Implied].
func (s *Solvers) CompareSuccessors(ctx context.Context, p game.Position) error {
	stored, errStored := s.Tables.Probe(ctx, p)
	implied, _, errImplied := s.Implied(ctx, p)
	if err := solver.Mishap(errStored, errImplied); err != nil {
		return err
	}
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

// compareWith holds every solver to the tables' answer to q, and reports whether all have
// decided it. The error is a [*Disagreement], or a [solver.Mishap].
func (s *Solvers) compareWith(ctx context.Context, q Query, stored game.Value) (decided bool, err error) {
	want := stored
	if q.Topic == Clock {
		want = underClock(s.Rules, stored, q.Clock)
	}
	decided = true
	for said := range s.ask(ctx, q) {
		switch {
		case solver.Mishap(said.err) != nil:
			return false, said.err
		case said.gaveUp:
			decided = false
		case said.fits(want):
		case q.Topic == Clock:
			return false, s.disagreement(Clock, q.Position, clockAnswer(s.Rules, stored, q.Clock), said.answer())
		default:
			return false, s.disagreement(Value, q.Position, AnswerOf(solver.Retro, stored, nil), said.answer())
		}
	}
	return decided, nil
}
