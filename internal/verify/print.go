package verify

import (
	"fmt"
	"io"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/internal/report/phrase"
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
	which := "sampled positions"
	if r.Exhaustive {
		which = "positions"
	}
	printComparison(w, "Values, retro against minimax", which, r.Values)
	printComparison(w, "Tables, retro against the checker", "positions", r.Table)
	printComparison(w, "Moves, both against the referee", which, r.Moves)
	printComparison(w, "Moves, all three against the library", which, r.Library)
	fmt.Fprintf(w, "  Time: retro %.3f s; then side by side, minimax %.2f s, checker %.2f s, moves %.2f s\n\n",
		r.Seconds.Retro, r.Seconds.Minimax, r.Seconds.Checker, r.Seconds.Moves)
}

func countsText(c *Counts) string {
	text := fmt.Sprintf("%s positions, %s won, %s drawn, %s lost",
		phrase.Number(c.Win+c.Draw+c.Loss), phrase.Number(c.Win), phrase.Number(c.Draw), phrase.Number(c.Loss))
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

func printComparison(w io.Writer, title, which string, c Comparison) {
	switch {
	case c.Disagreement == nil && c.Compared == 0:
		fmt.Fprintf(w, "  %s: none compared\n", title)
	case c.Disagreement == nil:
		fmt.Fprintf(w, "  %s: %s %s agree\n", title, phrase.Number(c.Compared), which)
	case c.Compared == 0 || c.Disagreement.FEN == "":
		fmt.Fprintf(w, "  %s: they DISAGREE\n", title)
	default:
		fmt.Fprintf(w, "  %s: %s of %s %s DISAGREE\n", title, phrase.Number(c.Wrong), phrase.Number(c.Compared), which)
	}
	for _, reason := range c.Partial {
		fmt.Fprintf(w, "    %s of them in the king's moves only: %s\n", phrase.Number(reason.Positions), reason.Why)
	}
	for _, reason := range c.Skipped {
		fmt.Fprintf(w, "    %s skipped: %s\n", phrase.Number(reason.Positions), reason.Why)
	}
	switch d := c.Disagreement; {
	case d == nil:
	case d.FEN == "":
		printDispute(w, "", d.Answers)
	default:
		printDispute(w, report.Diagram(d.Position)+d.FEN+"\n", d.Answers)
	}
}

// Print writes the report for a person.
func (r *AttacksReport) Print(w io.Writer) {
	fmt.Fprintf(w, "attacks, all %s pairs with w + b <= 64\n", phrase.Number(r.Pairs))
	if r.Agree() {
		fmt.Fprintf(w, "  %s possible, %s impossible; the referee and the library counted every board\n",
			phrase.Number(r.Possible), phrase.Number(r.Impossible))
	}
	for _, s := range r.Strategies {
		fmt.Fprintf(w, "  %s: %s built, %s refuted, in %.2f s\n", s.Name, phrase.Number(s.Built), phrase.Number(s.Refuted), s.Seconds)
		if s.Skipped > 0 {
			fmt.Fprintf(w, "    %s skipped: they have no board, which it cannot prove\n", phrase.Number(s.Skipped))
		}
	}
	if d := r.Disagreement; d != nil {
		fmt.Fprintf(w, "  They DISAGREE on the pair %s\n", d.Pair)
		printDispute(w, d.Board, d.Answers)
	}
	fmt.Fprintln(w)
}

// printDispute writes a board, and who answered what.
func printDispute(w io.Writer, board string, answers []Answer) {
	for line := range strings.Lines(board) {
		fmt.Fprint(w, "    ", line)
	}
	for _, answer := range answers {
		fmt.Fprintf(w, "    %s: %s\n", answer.Solver, answer.Text)
	}
}
