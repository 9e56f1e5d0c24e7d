package solver

import (
	"context"
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// BestLine returns best play from p to the end of the game. It is empty for a
// draw, and stops short where the probe's answers are unknown. Values that
// contradict each other are an error.
func BestLine(r *oracle.Referee, p game.Position, probe Probe) ([]Choice, error) {
	finder := lineFinder{referee: r, probe: probe, costly: func(game.Position) bool { return false }}
	return finder.from(p)
}

// BestLine returns the line of [BestLine], and reads less of a packed table for it.
func (t *Tables) BestLine(ctx context.Context, p game.Position) ([]Choice, error) {
	finder := lineFinder{referee: t.Referee, probe: ProbeOf(ctx, t), costly: t.Derives}
	return finder.from(p)
}

// A lineFinder follows best play. Before it asks for a costly value, it looks for a reply
// that shows the move to be wrong.
type lineFinder struct {
	referee *oracle.Referee
	probe   Probe
	costly  func(game.Position) bool
	killers []game.Move // the replies that have done so, the latest last
}

func (f *lineFinder) from(p game.Position) ([]Choice, error) {
	if err := f.referee.Legal(p); err != nil {
		return nil, err
	}
	v, err := f.probe(p)
	if err != nil {
		return nil, err
	}
	var line []Choice
	for (v.Result == game.Win || v.Result == game.Loss) && v.Plies > 0 {
		c, err := f.keep(p, v)
		if err != nil {
			return nil, err
		}
		if c.Value != v {
			break
		}
		line = append(line, c)
		p, v = c.Next, c.NextValue()
	}
	return line, nil
}

// keep returns the first move that keeps p's value v, or the zero Choice if the
// probe does not know that move's value.
func (f *lineFinder) keep(p game.Position, v game.Value) (Choice, error) {
	unknown := false
	probe := func(next game.Position) (game.Value, error) {
		return f.valueUnlessAbove(next, Choice{Value: v}.NextValue())
	}
	for _, m := range f.referee.Moves(p) {
		c, err := Choose(f.referee, p, m, probe)
		if err != nil || c.Value == v {
			return c, err
		}
		unknown = unknown || c.Value.Result == game.Unknown
	}
	if unknown {
		return Choice{}, nil
	}
	return Choice{}, fmt.Errorf("%s is given as a %v, but no move leads to that", f.referee.Rules().FEN(p), v)
}

// valueUnlessAbove returns the value of p, or that of any move which is better than bound.
func (f *lineFinder) valueUnlessAbove(p game.Position, bound game.Value) (game.Value, error) {
	if !f.costly(p) {
		return f.probe(p)
	}
	moves := f.referee.Moves(p)
	slices.SortStableFunc(moves, func(a, b game.Move) int { return slices.Index(f.killers, b) - slices.Index(f.killers, a) })
	for _, m := range moves {
		c, err := Choose(f.referee, p, m, f.probe)
		if err != nil || compareValues(c.Value, bound) < 0 {
			f.killers = append(slices.DeleteFunc(f.killers, func(k game.Move) bool { return k == m }), m)
			return c.Value, err
		}
	}
	return f.probe(p)
}
