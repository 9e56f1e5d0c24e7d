package agreement

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/report"
)

// Print writes the report for a person.
func (r *EndingReport) Print(w io.Writer) {
	fmt.Fprintf(w, "%s under the rules %s", r.Material, r.Rules)
	if len(r.SubEndings) > 0 {
		fmt.Fprintf(w, ", with %s", subEndingsText(r.SubEndings))
	}
	fmt.Fprintln(w)
	for turn, c := range []*Counts{r.White, r.Black} {
		if c != nil {
			fmt.Fprintf(w, "  %v to move: %s\n", game.Color(turn), countsText(c))
		}
	}
	r.Checks.print(w, "  ")
	for _, part := range []struct {
		title  string
		checks *Checks
	}{{"With a right to castle", r.Castling}, {"Distance to zeroing", r.DTZ}, {"Distance to zeroing, with a right to castle", r.CastlingDTZ}} {
		if part.checks != nil {
			fmt.Fprintf(w, "  %s:\n", part.title)
			part.checks.print(w, "    ")
		}
	}
	fmt.Fprintf(w, "  Time: retro %.3f s; then side by side, minimax %.2f s, checker %.2f s, moves %.2f s\n\n",
		r.Seconds.Retro, r.Seconds.Minimax, r.Seconds.Checker, r.Seconds.Moves)
}

func (c *Checks) print(w io.Writer, indent string) {
	var text strings.Builder
	c.Values.print(&text, "Values, retro against minimax")
	c.Table.print(&text, "Tables, retro against the checker")
	if c.Moves != nil {
		c.Moves.print(&text, "Moves, both against the referee")
		c.Library.print(&text, "Moves, all three against the library")
	}
	printIndented(w, indent, text.String())
}

func countsText(c *Counts) string {
	text := fmt.Sprintf("%s positions, %s won, %s drawn, %s lost",
		harness.Number(c.Win+c.Draw+c.Loss), harness.Number(c.Win), harness.Number(c.Draw), harness.Number(c.Loss))
	if c.Longest > 1 {
		text += fmt.Sprintf("; longest mate %d plies", c.Longest)
	} else if c.Longest == 1 {
		text += "; longest mate 1 ply"
	}
	return text
}

func subEndingsText(names []string) string {
	const fitsLine = 6
	if len(names) > fitsLine {
		return fmt.Sprintf("%d sub-endings", len(names))
	}
	return strings.Join(names, ", ")
}

func (c *Comparison) print(w io.Writer, title string) {
	which := "positions"
	if c.Sampled {
		which = "sampled positions"
	}
	switch {
	case c.Disagreement == nil && c.Compared == 0:
		fmt.Fprintf(w, "%s: none compared\n", title)
	case c.Disagreement == nil:
		fmt.Fprintf(w, "%s: %s %s agree\n", title, harness.Number(c.Compared), which)
	case c.Compared == 0 || c.Disagreement.FEN == "":
		fmt.Fprintf(w, "%s: they DISAGREE\n", title)
	default:
		fmt.Fprintf(w, "%s: %s of %s %s DISAGREE\n", title, harness.Number(c.Wrong), harness.Number(c.Compared), which)
	}
	if r := c.Reach; r != nil {
		fmt.Fprintf(w, "  draws proved: %d; distances reached, in plies: %s; not reached: %s\n", r.Draws, rangesText(r.Plies), rangesText(r.Missed))
	}
	for _, reason := range c.Partial {
		fmt.Fprintf(w, "  %s of them in the king's moves only: %s\n", harness.Number(reason.Positions), reason.Why)
	}
	for _, reason := range c.Skipped {
		fmt.Fprintf(w, "  %s skipped: %s\n", harness.Number(reason.Positions), reason.Why)
	}
	switch d := c.Disagreement; {
	case d == nil:
	case d.FEN == "":
		printIndented(w, "  ", answersText(d.Answers))
	default:
		printIndented(w, "  ", report.Diagram(d.Position)+d.FEN+"\n"+answersText(d.Answers))
	}
}

// rangesText words ascending numbers, as in "0-3, 5".
func rangesText(numbers []int) string {
	var ranges []string
	for len(numbers) > 0 {
		n := 1
		for n < len(numbers) && numbers[n] == numbers[0]+n {
			n++
		}
		text := strconv.Itoa(numbers[0])
		if n > 1 {
			text += "-" + strconv.Itoa(numbers[n-1])
		}
		ranges, numbers = append(ranges, text), numbers[n:]
	}
	return cmp.Or(strings.Join(ranges, ", "), "none")
}

// Print writes the report for a person.
func (r *AttacksReport) Print(w io.Writer) {
	fmt.Fprintf(w, "attacks, all %s pairs with w + b <= 64\n", harness.Number(r.Pairs))
	if r.Agree() {
		fmt.Fprintf(w, "  %s possible, %s impossible; the referee and the library counted every board\n",
			harness.Number(r.Possible), harness.Number(r.Impossible))
	}
	for _, s := range r.Strategies {
		fmt.Fprintf(w, "  %s: %s built, %s refuted, in %.2f s\n", s.Name, harness.Number(s.Built), harness.Number(s.Refuted), s.Seconds)
		if s.Skipped > 0 {
			fmt.Fprintf(w, "    %s skipped: %s\n", harness.Number(s.Skipped), s.WhySkipped)
		}
	}
	if d := r.Disagreement; d != nil {
		fmt.Fprintf(w, "  They DISAGREE on the pair %s\n", d.Pair)
		printIndented(w, "    ", d.Board+answersText(d.Answers))
	}
	fmt.Fprintln(w)
}

func answersText(answers []Answer) string {
	var text strings.Builder
	for _, answer := range answers {
		fmt.Fprintf(&text, "%s: %s\n", answer.Solver, answer.Text)
	}
	return text.String()
}

func printIndented(w io.Writer, indent, text string) {
	for line := range strings.Lines(text) {
		fmt.Fprint(w, indent, line)
	}
}
