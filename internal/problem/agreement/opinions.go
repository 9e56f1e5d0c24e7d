package agreement

import (
	"cmp"
	"context"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/oracle"
)

// Opinions puts the queries of a record to every solver, to the referee and to the chess
// library, and holds each answer to the record's.
func (s *Solvers) Opinions(ctx context.Context, queries []Query) (opinions []harness.Opinion, _ error) {
	for _, q := range queries {
		ask := s.valueOpinions
		if q.Topic == Moves {
			ask = s.moveOpinions
		}
		found, err := ask(ctx, q)
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
		for _, o := range found {
			o.Query = s.text(q)
			opinions = append(opinions, o)
		}
	}
	return opinions, nil
}

func (s *Solvers) text(q Query) string {
	if q.Text != "" {
		return q.Text
	}
	return s.Rules.FEN(q.Position)
}

func statusOf(agrees, gaveUp bool) harness.Status {
	switch {
	case gaveUp:
		return harness.Unknown
	case agrees:
		return harness.Agree
	}
	return harness.Disagree
}

func (s *Solvers) moveOpinions(_ context.Context, q Query) ([]harness.Opinion, error) {
	lists, right := s.listMoves(q.Position), sorted(slices.Clone(q.Moves))
	if library, err := s.Referee.LibraryMoves(q.Position); err == nil && library.Scope == oracle.AllMoves {
		lists = append(lists, moveList{Library, sorted(library.Moves), nil})
	}
	return harness.Map(lists, func(l moveList) harness.Opinion {
		status := statusOf(l.err == nil && slices.Equal(l.moves, right), false)
		return harness.Opinion{Solver: l.solver, Given: AnswerOf(l.solver, l, l.err).Text, Right: notation.MoveList(right), Status: status}
	}), nil
}

func (s *Solvers) valueOpinions(ctx context.Context, q Query) (opinions []harness.Opinion, mishap error) {
	// A table that cannot be built, as for lack of memory, is no wrong answer.
	if _, err := s.Tables.Table(ctx, q.Position.Material()); err != nil {
		return nil, err
	}
	add := func(said statement, right game.Value) {
		mishap = solver.Mishap(mishap, said.err)
		o := harness.Opinion{Solver: said.Name, Given: said.answer().Text, Right: s.word(q, right), Status: statusOf(said.fits(right), said.gaveUp)}
		if said.err == nil {
			o.Given = s.word(q, said.value)
		}
		opinions = append(opinions, o)
	}
	witness := func(name string, v game.Value, err error) {
		add(statement{&solver.Solver{Name: name, Distances: true}, v, err, name == Recount && err == nil && v.Result == game.Unknown}, q.Right)
	}
	asked, right := s, q.Right
	switch {
	case q.Topic == Clock:
		dtz, err := s.Tables.DTZ().Probe(ctx, q.Position)
		witness(solver.Retro, dtz, err)
		asked, right = s.Restart(confirmingBudget), underClock(s.Rules, q.Right, q.Clock)
	case len(q.History) > 0:
		counted, _, err := s.Recount(ctx, q.Position, q.History)
		witness(Recount, counted, err)
	default:
		stored, err := s.Tables.Probe(ctx, q.Position)
		witness(solver.Retro, stored, err)
		implied, _, err := s.Implied(ctx, q.Position)
		witness(Oracle, implied, err)
	}
	for said := range asked.ask(ctx, q) {
		if said.Name != solver.Retro {
			add(said, right)
		}
	}
	return opinions, mishap
}

// word returns an answer to q as its records have it.
func (s *Solvers) word(q Query, v game.Value) string {
	if q.Topic != Clock || v.Result == game.Draw || v.Result == game.Unknown {
		return v.String()
	}
	return notation.CategoryWithDTZ(s.Rules.Category(v, q.Clock), v.Plies)
}
