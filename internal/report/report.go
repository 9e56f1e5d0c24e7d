// Package report shows a position as the commands do: its board, its moves in
// SAN from best to worst, its best line, or why it is a draw. The moves are the
// referee's, and the values those of any solver.
package report

import (
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/oracle"
)

// A Probe gives the value of a legal position.
type Probe = solver.Probe

// A Choice is a legal move, what comes of it, and its SAN.
type Choice struct {
	solver.Choice
	SAN string
}

// Rank is [solver.Rank] with each move's SAN.
func Rank(r *oracle.Referee, p game.Position, probe Probe) ([]Choice, error) {
	ranked, err := solver.Rank(r, p, probe)
	var choices []Choice
	for _, c := range ranked {
		choices = append(choices, Choice{c, notation.LegalSAN(r, p, c.Move, c.Next)})
	}
	return choices, err
}

// BestLine is [solver.BestLine] with each move's SAN.
func BestLine(r *oracle.Referee, p game.Position, probe Probe) ([]Choice, error) {
	best, err := solver.BestLine(r, p, probe)
	return Line(r, p, best), err
}

// Line adds its SAN to each move of a line from p.
func Line(r *oracle.Referee, p game.Position, moves []solver.Choice) (line []Choice) {
	for _, c := range moves {
		line, p = append(line, Choice{c, notation.LegalSAN(r, p, c.Move, c.Next)}), c.Next
	}
	return line
}

// SANs returns the SAN of each choice. The result is never nil, so that it is a
// list in JSON.
func SANs(choices []Choice) []string {
	sans := make([]string, len(choices))
	for i, c := range choices {
		sans[i] = c.SAN
	}
	return sans
}

// Label returns rules, which may be nil, as reports name them.
func Label(rules *game.Rules) harness.Rules {
	if rules == nil {
		return harness.Rules{}
	}
	return harness.Rules{Name: rules.Name(), Redefined: rules.Redefined(), Ignored: rules.Ignored(), Text: rules.String()}
}

// CountedLabel is [Label] for a report that honours a countingRule, and so ignores nothing.
func CountedLabel(rules *game.Rules) harness.Rules {
	label := harness.Rules{Name: rules.Name(), Redefined: rules.Redefined(), Text: rules.Name()}
	if label.Redefined {
		label.Text += " (redefined)"
	}
	return label
}
