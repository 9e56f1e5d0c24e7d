package compare

import (
	"fmt"
	"io"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/report"
)

// A count is a line of the summary.
type count struct {
	Number, Label string
}

// labels returns names for the two rules that tell them apart.
func (r *Report) labels() [2]string {
	a, b := r.endings[0].rules.String(), r.endings[1].rules.String()
	if a == b {
		return [2]string{a + " (A)", b + " (B)"}
	}
	return [2]string{a, b}
}

// legalCounts says under which rules the positions are legal.
func (r *Report) legalCounts() []count {
	labels := r.labels()
	return []count{
		{harness.Number(r.Common), "legal under both"},
		{harness.Number(r.OnlyA), "legal only under " + labels[0]},
		{harness.Number(r.OnlyB), "legal only under " + labels[1]},
	}
}

// changeCounts says what becomes of the positions that are legal under both.
func (r *Report) changeCounts() []count {
	var counts []count
	for _, c := range r.Changes {
		counts = append(counts, c.count())
	}
	if len(counts) == 0 {
		counts = append(counts, count{"0", "results change"})
	}
	return append(counts,
		count{harness.Number(r.Faster), "wins get shorter"},
		count{harness.Number(r.Slower), "wins get longer"})
}

func (c Change) count() count {
	verb := " become "
	if c.Count == 1 {
		verb = " becomes a "
	}
	return count{harness.Number(c.Count), c.From.noun(c.Count) + verb + c.To.noun(c.Count)}
}

// A titledExample is an example and the words for its place among a change's.
type titledExample struct {
	title string
	Example
}

func (c Change) examples() []titledExample {
	what := fmt.Sprintf(" %s that becomes a %s", c.From.noun(1), c.To.noun(1))
	if c.Simplest.position == c.Deepest.position {
		return []titledExample{{"A" + what, c.Simplest}}
	}
	return []titledExample{{"The simplest" + what, c.Simplest}, {"The deepest" + what, c.Deepest}}
}

// verdict returns a phrase such as "White wins in 11 plies".
func (p Play) verdict() string {
	winner := "White"
	if p.outcome == BlackWins {
		winner = "Black"
	}
	switch {
	case p.outcome == Draw:
		return "Draw"
	case p.Plies == 0:
		return winner + " has won"
	case p.Plies == 1:
		return winner + " wins in 1 ply"
	}
	return fmt.Sprintf("%s wins in %d plies", winner, p.Plies)
}

// Print writes the report as text.
func (r *Report) Print(w io.Writer) {
	labels := r.labels()
	fmt.Fprintf(w, "%s, from the rules %s to %s\n", r.Material, labels[0], labels[1])
	width := len(harness.Number(r.Common+r.OnlyA+r.OnlyB)) + 2
	for _, counts := range [][]count{r.legalCounts(), r.changeCounts()} {
		fmt.Fprintln(w)
		for _, c := range counts {
			fmt.Fprintf(w, "%*s %s\n", width, c.Number, c.Label)
		}
	}
	for _, change := range r.Changes {
		for _, e := range change.examples() {
			fmt.Fprintf(w, "\n%s:\n\n%s\n%s (%v to move)\n", e.title, report.Diagram(e.position), e.FEN, e.position.Turn())
			for i, play := range []Play{e.A, e.B} {
				fmt.Fprintf(w, "%s: %s.\n", labels[i], play.verdict())
				printWrapped(w, numbered(e.position.Turn(), play.Line))
				printWrapped(w, strings.Fields(play.Why))
			}
		}
	}
}

// numbered puts move numbers on a line.
func numbered(first game.Color, line []string) []string {
	words := make([]string, len(line))
	for i, san := range line {
		switch ply := i + int(first); {
		case ply%2 == 0:
			words[i] = fmt.Sprintf("%d. %s", ply/2+1, san)
		case i == 0:
			words[i] = "1... " + san
		default:
			words[i] = san
		}
	}
	return words
}

// printWrapped prints words in indented lines that fit a terminal.
func printWrapped(w io.Writer, words []string) {
	const width = 78
	for len(words) > 0 {
		line := "  " + words[0]
		for words = words[1:]; len(words) > 0 && len(line)+1+len(words[0]) <= width; words = words[1:] {
			line += " " + words[0]
		}
		fmt.Fprintln(w, line)
	}
}
