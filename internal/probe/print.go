package probe

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/report"
)

// MarshalJSON gives the report's fields as docs/reference.md lists them.
func (r Report) MarshalJSON() ([]byte, error) {
	type move struct {
		SAN    string `json:"san"`
		UCI    string `json:"uci"`
		Result string `json:"result"`
		Plies  int    `json:"plies"`
		FEN    string `json:"fen"`
		timingFields
	}
	moves := make([]move, len(r.Moves))
	for i, c := range r.Moves {
		moves[i] = move{c.SAN, c.Move.String(), c.Value.Result.String(), c.Value.Plies, r.Rules.FEN(c.Next), fieldsOf(c.Timing)}
	}
	return json.Marshal(struct {
		FEN string `json:"fen"`
		harness.Rules
		Result string `json:"result"`
		Plies  int    `json:"plies"`
		timingFields
		Moves []move   `json:"moves"`
		Line  []string `json:"line"`
	}{r.Rules.FEN(r.Position), report.CountedLabel(r.Rules), r.Value.Result.String(), r.Value.Plies, fieldsOf(r.Timing), moves, report.SANs(r.Line)})
}

// timingFields are the JSON fields of a timing, and are all left out if it is nil.
type timingFields struct {
	DTZ      *int   `json:"dtz,omitempty"`
	Category string `json:"category,omitempty"`
}

func fieldsOf(t *Timing) timingFields {
	if t == nil {
		return timingFields{}
	}
	return timingFields{t.DTZ, t.Category.String()}
}

// Print writes the report as text.
func (r Report) Print(w io.Writer) {
	fmt.Fprintln(w, report.Diagram(r.Position))
	printField(w, "FEN", r.Rules.FEN(r.Position))
	printField(w, "Rules", report.CountedLabel(r.Rules).Text)
	printField(w, "Result", fmt.Sprintf("%v to move: %v", r.Position.Turn(), r.Value))
	if r.Timing != nil {
		printField(w, "Clock", fmt.Sprintf("%s: %v", r.clock(), r.Timing))
	}
	if r.Reason != "" {
		printField(w, "Why", r.Reason)
	}
	printField(w, "Moves", r.moveRows()...)
	printField(w, "Line", r.lineRows()...)
}

// printField prints rows beside a name, or nothing if there are none.
func printField(w io.Writer, name string, rows ...string) {
	for _, row := range rows {
		fmt.Fprintf(w, "%-7s %s\n", name, row)
		name = ""
	}
}

func (r Report) clock() string {
	var limits []string
	if limit := r.Rules.MoveLimit(); limit > 0 {
		limits = append(limits, fmt.Sprintf("%d of %d plies", r.Clock, limit))
	}
	if r.Count.Started() {
		limits = append(limits, fmt.Sprintf("count at %d of %d plies", r.Count.Plies, r.Count.Limit))
	} else if r.Rules.Counts() {
		limits = append(limits, "count not started")
	}
	return cmp.Or(strings.Join(limits, ", "), "no limit")
}

func (r Report) moveRows() []string {
	sanWidth, valueWidth := 0, 0
	for _, m := range r.Moves {
		sanWidth, valueWidth = max(sanWidth, len(m.SAN)), max(valueWidth, len(m.Value.String()))
	}
	rows := make([]string, len(r.Moves))
	for i, m := range r.Moves {
		rows[i] = fmt.Sprintf("%-*s  %v", sanWidth, m.SAN, m.Value)
		if m.Timing != nil && m.Value.Result != game.Draw {
			rows[i] = fmt.Sprintf("%-*s  %v", sanWidth+2+valueWidth, rows[i], m.Timing)
		}
	}
	return rows
}

// lineRows numbers the moves of the best line, five to a row.
func (r Report) lineRows() []string {
	var moves []string
	for i, c := range r.Line {
		switch ply := i + int(r.Position.Turn()); {
		case ply%2 == 0:
			moves = append(moves, fmt.Sprintf("%d. %s", ply/2+1, c.SAN))
		case i == 0:
			moves = append(moves, "1... "+c.SAN)
		default:
			moves[len(moves)-1] += " " + c.SAN
		}
	}
	if len(r.Line) < r.Value.Plies {
		moves = append(moves, "(the rest is out of budget)")
	}
	var rows []string
	for row := range slices.Chunk(moves, 5) {
		rows = append(rows, strings.Join(row, " "))
	}
	return rows
}
