package agreement

import (
	"context"
	"iter"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/solver"
)

const sheetsBatch = 1 << 6 // layouts that a goroutine compares at a time

const notLegal = "not a legal position"

// compareSwept compares the tables with minimax's sweep at every position: a sheet
// at a time, and one by one where there is a right to castle or capture en passant.
func (r *endingRun) compareSwept(ctx context.Context, m metric, progress func(done, total int)) error {
	layouts := slices.Collect(positions.Layouts(r.referee.Rules(), r.material, newRandom()))
	found, err := inBatches(ctx, layouts, sheetsBatch, progress, func(ctx context.Context, batch []game.Layout, c *Comparison) error {
		for _, at := range batch {
			if err := r.compareSheets(ctx, m, at, c); err != nil {
				return err
			}
			if err := r.compareSweptPositions(ctx, m, positions.EnPassantIn(r.referee, at), c); err != nil {
				return err
			}
		}
		return nil
	})
	for _, c := range found {
		m.checks.Values.add(c)
	}
	if err != nil || r.castling == nil {
		return err
	}
	m.castling.Values = Comparison{}
	return r.compareSweptPositions(ctx, m, slices.Values(r.castling), &m.castling.Values)
}

// compareSheets also holds the two solvers to one opinion on which positions are legal.
func (r *endingRun) compareSheets(ctx context.Context, m metric, at game.Layout, c *Comparison) error {
	var stored, found game.BitSheet
	if err := r.sweeps[m.sweep].SolveSheet(ctx, &found, at); err != nil {
		return err
	}
	if err := m.tables.ProbeSheet(ctx, &stored, at); err != nil {
		return err
	}
	for white := range game.Square(64) {
		for black := range game.Square(64) {
			want, got := stored.Value(white, black), found.Value(white, black)
			if want.Result == game.Unknown && got.Result == game.Unknown {
				continue
			}
			if c.Compared++; m.swept(want) != got {
				p, _ := positions.PlaceKings(at, white, black) // zero if a king shares its square
				c.disagree(r.sweptDisagreement(p, want, got))
			}
		}
	}
	return nil
}

func (r *endingRun) compareSweptPositions(ctx context.Context, m metric, positions iter.Seq[game.Position], c *Comparison) error {
	for p := range positions {
		got, err := r.sweeps[m.sweep].Solve(ctx, p)
		if err != nil {
			return err
		}
		want, err := m.tables.Probe(ctx, p)
		if err != nil {
			return err
		}
		if c.Compared++; m.swept(want) != got {
			c.disagree(r.sweptDisagreement(p, want, got))
		}
	}
	return nil
}

func (r *endingRun) sweptDisagreement(p game.Position, stored, found game.Value) *Disagreement {
	answer := func(name string, v game.Value) Answer {
		if v.Result == game.Unknown {
			return Answer{name, notLegal}
		}
		return AnswerOf(name, v, nil)
	}
	return r.disagreementAt(p, answer(solver.Retro, stored), answer(solver.Minimax, found))
}

// disagreementAt returns a disagreement on the value of p, which may be zero.
func (r *endingRun) disagreementAt(p game.Position, answers ...Answer) *Disagreement {
	d := &Disagreement{Topic: Value, Position: p, Answers: answers}
	if p.Len() > 0 {
		d.FEN = r.referee.Rules().FEN(p)
	}
	return d
}
