package probe

import (
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/report"
)

// A Report is the answer to a query.
type Report struct {
	Rules    *game.Rules
	Position game.Position
	Value    game.Value
	Moves    []report.Choice // best first; none once the game is over
	Line     []report.Choice // best play, for a win or a loss
	Reason   string          // a sentence on a draw or a finished game, or empty
}

// probes give the values for each part of a report.
type probes struct {
	value, line, moves, reason report.Probe
}

func newReport(q Query, ask probes) (Report, error) {
	r := Report{Rules: q.referee.Rules(), Position: q.position}
	var err error
	if r.Value, err = ask.value(q.position); err != nil {
		return Report{}, err
	}
	if r.Reason = whyOver(q); r.Reason != "" {
		return r, nil
	}
	if r.Value.Plies > 0 {
		if r.Line, err = report.BestLine(q.referee, q.position, ask.line); err != nil {
			return Report{}, err
		}
	}
	if r.Moves, err = report.Rank(q.referee, q.position, ask.moves); err != nil {
		return Report{}, err
	}
	if r.Value.Result == game.Draw && r.Moves[0].Value.Result == game.Draw {
		if r.Reason, err = report.WhyDraw(q.referee, q.position, ask.reason); err != nil {
			return Report{}, err
		}
	}
	return r, nil
}

// whyOver says how the game has ended, if it has.
func whyOver(q Query) string {
	switch {
	case q.occurrences() >= 3:
		return "The position has stood three times."
	case len(q.referee.Moves(q.position)) > 0:
		return ""
	case q.referee.InCheck(q.position):
		return q.position.Turn().String() + " is checkmated."
	}
	return q.position.Turn().String() + " is stalemated."
}
