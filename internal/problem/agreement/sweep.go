package agreement

import (
	"context"
	"iter"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/minimax"
)

const sheetsBatch = 1 << 6 // layouts that a goroutine compares at a time

const notLegal = "not a legal position"

// compareSwept compares the tables with minimax's sweep at every position: a sheet
// at a time, and one by one where there is a right to castle or capture en passant.
func (r *endingRun) compareSwept(ctx context.Context, m metric, progress func(done, total int)) error {
	layouts := slices.Collect(positions.Layouts(r.referee.Rules(), r.material, newRandom()))
	found, err := inBatches(ctx, layouts, sheetsBatch, progress, func(ctx context.Context, batch []game.Layout, c *Comparison) error {
		for _, at := range batch {
			if err := r.sweeps[m.sweep].compareSheet(ctx, m.tables, at, c); err != nil {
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
	return r.sweeps[m.sweep].compareEach(ctx, m.tables, slices.Values(r.castling), &m.castling.Values)
}

// A sheetProbe is a solver's values for every placement of the kings.
type sheetProbe func(context.Context, *game.BitSheet, game.Layout) error

// A rival is another source of the values that some tables have.
type rival struct {
	name   string
	sheet  sheetProbe
	value  func(context.Context, game.Position) (game.Value, error)
	expect func(stored game.Value) game.Value // what it should make of a value
}

func unchanged(stored game.Value) game.Value { return stored }

// sweepOf returns a sweep as the rival of tables of distance to mate or, with the clock, of DTZ.
func sweepOf(rules *game.Rules, options minimax.SweepOptions) rival {
	sweep := minimax.NewSweep(rules, options)
	r := rival{solver.Minimax, sweep.SolveSheet, sweep.Solve, unchanged}
	if options.Clock {
		r.expect = func(dtz game.Value) game.Value { return underClock(rules, dtz, 0) }
	}
	return r
}

// compareSheet also holds the two to one opinion on which positions are legal.
func (r rival) compareSheet(ctx context.Context, tables *solver.Tables, at game.Layout, c *Comparison) error {
	var stored, found game.BitSheet
	if err := r.sheet(ctx, &found, at); err != nil {
		return err
	}
	if err := tables.ProbeSheet(ctx, &stored, at); err != nil {
		return err
	}
	for white := range game.Square(64) {
		for black := range game.Square(64) {
			want, got := stored.Value(white, black), found.Value(white, black)
			if want.Result == game.Unknown && got.Result == game.Unknown {
				continue
			}
			if c.Compared++; r.expect(want) != got {
				p, _ := positions.PlaceKings(at, white, black) // zero if a king shares its square
				c.disagree(r.disagreement(tables, p, want, got))
			}
		}
	}
	return r.compareEach(ctx, tables, positions.EnPassantIn(tables.Referee, at), c)
}

func (r rival) compareEach(ctx context.Context, tables *solver.Tables, positions iter.Seq[game.Position], c *Comparison) error {
	for p := range positions {
		got, err := r.value(ctx, p)
		if err != nil {
			return err
		}
		want, err := tables.Probe(ctx, p)
		if err != nil {
			return err
		}
		if c.Compared++; r.expect(want) != got {
			c.disagree(r.disagreement(tables, p, want, got))
		}
	}
	return nil
}

// sheetsAround is all the sheets of three men, or of two penned pawns.
const sheetsAround = 200

// compareAround compares p, and some sheets of its material.
func (r rival) compareAround(ctx context.Context, tables *solver.Tables, p game.Position) error {
	var c Comparison
	err := r.compareEach(ctx, tables, slices.Values([]game.Position{p}), &c)
	sheets := 0
	for at := range positions.Layouts(tables.Referee.Rules(), p.Material(), newRandom()) {
		if sheets++; sheets > sheetsAround || err != nil || !c.agree() {
			break
		}
		err = r.compareSheet(ctx, tables, at, &c)
	}
	if err != nil || c.agree() {
		return err
	}
	return c.Disagreement
}

func (r rival) disagreement(tables *solver.Tables, p game.Position, stored, found game.Value) *Disagreement {
	answer := func(name string, v game.Value) Answer {
		if v.Result == game.Unknown {
			return Answer{name, notLegal}
		}
		return AnswerOf(name, v, nil)
	}
	return disagreementAt(tables.Referee.Rules(), p, answer(solver.Retro, stored), answer(r.name, found))
}

// disagreementAt returns a disagreement on the value of p, which may be zero.
func disagreementAt(rules *game.Rules, p game.Position, answers ...Answer) *Disagreement {
	d := &Disagreement{Topic: Value, Position: p, Answers: answers}
	if p.Len() > 0 {
		d.FEN = rules.FEN(p)
	}
	return d
}
