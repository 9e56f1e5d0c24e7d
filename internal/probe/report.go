package probe

import (
	"context"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/internal/solver"
)

// A Report is the answer to a query.
type Report struct {
	Rules    *game.Rules
	Position game.Position
	Clock    int
	Count    game.Count
	Value    game.Value
	Timing   *Timing         // nil unless it was asked for, or a limit may matter
	Moves    []Move          // best first; none once the game is over
	Line     []report.Choice // the quickest win against the best defence
	Reason   string          // a sentence on a draw or a finished game, or empty
}

// A Move is a legal move and what comes of it.
type Move struct {
	report.Choice
	Timing *Timing // as for the position
}

// probes give the values for each part of a report.
type probes struct {
	value, line, moves, reason report.Probe

	tables *solver.Tables // if they alone give the line
}

func (ask probes) bestLine(ctx context.Context, q Query) ([]report.Choice, error) {
	if ask.tables == nil {
		return report.BestLine(q.referee, q.Position, ask.line)
	}
	line, err := ask.tables.BestLine(ctx, q.Position)
	return report.Line(q.referee, q.Position, line), err
}

func newReport(ctx context.Context, q Query, ask probes) (Report, error) {
	r := Report{Rules: q.referee.Rules(), Position: q.Position, Clock: q.Clock, Count: q.Count}
	var err error
	if r.Value, err = ask.value(q.Position); err != nil {
		return Report{}, err
	}
	if r.Reason = whyOver(q); r.Reason != "" {
		return r, nil
	}
	if r.Value.Plies > 0 {
		if r.Line, err = ask.bestLine(ctx, q); err != nil {
			return Report{}, err
		}
	}
	choices, err := report.Rank(q.referee, q.Position, ask.moves)
	if err != nil {
		return Report{}, err
	}
	for _, c := range choices {
		r.Moves = append(r.Moves, Move{Choice: c})
	}
	if r.Value.Result == game.Draw && r.Moves[0].Value.Result == game.Draw {
		if r.Reason, err = report.WhyDraw(q.referee, q.Position, ask.reason); err != nil {
			return Report{}, err
		}
	}
	return r, nil
}

// whyOver says how the game has ended, if it has.
func whyOver(q Query) string {
	switch times := q.occurrences(); {
	case !q.referee.Rules().DrawsByRepetition(times):
		return report.WhyOver(q.referee, q.Position)
	case times == 3:
		return "The position has stood three times."
	default:
		return fmt.Sprintf("The position has stood %d times.", times)
	}
}
