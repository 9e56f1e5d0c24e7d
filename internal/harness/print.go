package harness

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

// NoFinding stands in the place of a diagnosis that names no mistake.
const NoFinding = "no mistake was found that gives these answers"

// Print writes the report for a person.
func (r Report) Print(w io.Writer) {
	r.PrintAs(w, fmt.Sprintf("all %s answers are right", Number(r.Checked)))
}

// PrintAs is Print, with other words for a test that was passed.
func (r Report) PrintAs(w io.Writer, passed string) {
	title := r.Rules.Title(r.Problem)
	switch {
	case r.Failure == nil:
		fmt.Fprintf(w, "%s: %s, in %s\n", title, passed, Count(r.Runs, "run"))
	case r.Wrong > 0:
		fmt.Fprintf(w, "%s: %s, %s wrong of %s checked\n\n", title, r.Kind, Number(r.Wrong), Number(r.Checked))
	case r.Checked > 0:
		fmt.Fprintf(w, "%s: %s, after %s\n\n", title, r.Kind, Count(r.Checked, "right answer"))
	default:
		fmt.Fprintf(w, "%s: %s\n\n", title, r.Kind)
	}
	if r.Failure != nil {
		r.printFailure(w)
	}
	field(w, "Note", r.Notes...)
}

func (r Report) printFailure(w io.Writer) {
	field(w, "Order", r.Order)
	if r.Root != nil {
		field(w, "Root", r.Root.Query, r.Root.Contradiction)
		if r.Case == nil || r.Case.Board != r.Root.Board {
			field(w, "", r.Root.Board)
		}
	}
	if r.Roots != nil {
		field(w, "Roots", Number(*r.Roots)+" of "+Count(r.Wrong, "wrong answer"))
		fmt.Fprintln(w)
	}
	if r.Kind != WrongAnswer {
		field(w, "Cause", r.Cause)
	}
	field(w, "Input", r.inputRows()...)
	if r.Case != nil {
		r.printCase(w)
	}
	if len(r.Findings) == 0 && r.Wrong > 0 {
		field(w, "Diagnosis", NoFinding)
	}
	field(w, "Diagnosis", r.Findings...)
	if len(r.Findings) == 0 {
		field(w, "In common", r.Common...)
	}
	field(w, "Stderr", r.Stderr)
	field(w, "Record", r.Record)
	if r.Replay == "" {
		field(w, "Replay", "the input is long: keep it with --record DIR, or take it from --json")
	} else {
		// An argument may hold a newline, which must not be indented.
		fmt.Fprintf(w, fieldFormat, "Replay", r.Replay)
	}
}

func (f *Failure) inputRows() []string {
	if f.Queries <= ShortInput {
		return []string{f.Input}
	}
	const shown = 3
	rows := strings.SplitN(f.Input, "\n", shown+1)
	rows[shown] = fmt.Sprintf("(%s in all)", Count(f.Queries, "case"))
	return rows
}

func (f *Failure) printCase(w io.Writer) {
	c := f.Case
	if f.Queries > 1 {
		field(w, "Case", c.Query)
	}
	field(w, "Expected", c.Expected)
	field(w, "Given", c.Given)
	field(w, "Board", c.Board)
	field(w, "FEN", c.FEN)
	field(w, "Why", c.Why)
	const pliesPerRow = 14
	field(w, "Line", Map(slices.Collect(slices.Chunk(c.Line, pliesPerRow)), func(row []string) string {
		return strings.Join(row, " ")
	})...)
	field(w, "A solution", c.RightBoard)
	field(w, "Graphviz", c.Graphviz)
}

const fieldFormat = "%-11s %s\n"

// field prints a label beside the lines of some texts, if they have any.
func field(w io.Writer, label string, texts ...string) {
	for _, text := range texts {
		for line := range strings.Lines(text) {
			fmt.Fprintf(w, fieldFormat, label, strings.TrimSuffix(line, "\n"))
			label = ""
		}
	}
}
