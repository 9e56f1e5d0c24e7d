package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
)

const (
	maxBars  = 20 // a longer histogram puts several distances in each bar
	barWidth = 30
)

// PrintCensus writes reports for people to read.
func PrintCensus(w io.Writer, reports []Census) {
	for i, r := range reports {
		if i > 0 {
			fmt.Fprintln(w)
		}
		sides := [...]Side{game.White: r.White, game.Black: r.Black}
		fmt.Fprintf(w, "%s under the rules %s", r.Material, r.Rules)
		if r.Proved {
			fmt.Fprint(w, ", proved")
		}
		fmt.Fprint(w, "\n\n")
		printCounts(w, sides)
		fmt.Fprintln(w)
		for turn, s := range sides {
			fmt.Fprintf(w, "Longest, %v to move: %s\n", game.Color(turn), s.longest())
		}
		for turn, s := range sides {
			if s.Zeroing != nil && len(s.DTZHistogram) > 0 {
				fmt.Fprintf(w, "Longest DTZ, %v to move: %d, %s\n", game.Color(turn), s.LongestDTZ, s.DTZFEN)
			}
		}
		printHistogram(w, r)
	}
	if len(reports) > 0 && len(reports[0].Unread) > 0 {
		fmt.Fprint(w, "\nThe proof is of Crosscheck's own tables. These files in the folder are not Crosscheck's,\nand were never read:\n")
		for _, name := range reports[0].Unread {
			fmt.Fprintf(w, "  %q\n", name)
		}
	}
}

func printCounts(w io.Writer, sides [2]Side) {
	fmt.Fprintf(w, "%-7s %13s %13s %13s", "to move", "wins", "draws", "losses")
	if sides[0].Zeroing != nil {
		fmt.Fprintf(w, " %14s %14s", "cursed wins", "blessed losses")
	}
	for turn, s := range sides {
		fmt.Fprintf(w, "\n%-7v %13s %13s %13s", game.Color(turn), harness.Number(s.Win), harness.Number(s.Draw), harness.Number(s.Loss))
		if s.Zeroing != nil {
			fmt.Fprintf(w, " %14s %14s", harness.Number(s.CursedWin), harness.Number(s.BlessedLoss))
		}
	}
	fmt.Fprintln(w)
}

func (s Side) longest() string {
	if len(s.Histogram) == 0 {
		return "none, as every position is a draw"
	}
	value := game.Value{Result: game.Loss, Plies: s.Longest}
	if s.Histogram[len(s.Histogram)-1].Win > 0 {
		value.Result = game.Win
	}
	return fmt.Sprintf("%v, %s", value, s.FEN)
}

// printHistogram counts by the winner, whichever side is to move.
func printHistogram(w io.Writer, r Census) {
	if len(r.White.Histogram)+len(r.Black.Histogram) == 0 {
		return
	}
	longest := max(r.White.Longest, r.Black.Longest)
	span := longest/maxBars + 1
	bars := make([][2]int64, longest/span+1)
	var tallest int64
	for turn, s := range [...]Side{r.White, r.Black} {
		for _, b := range s.Histogram {
			bar := &bars[b.Plies/span]
			bar[turn] += b.Win
			bar[game.Color(turn).Other()] += b.Loss
			tallest = max(tallest, bar[game.White]+bar[game.Black])
		}
	}
	fmt.Fprintf(w, "\n%7s %13s %13s\n", "plies", "White wins", "Black wins")
	for i, bar := range bars {
		plies := fmt.Sprint(i * span)
		if last := min((i+1)*span-1, longest); last > i*span {
			plies += fmt.Sprint("-", last)
		}
		length := ((bar[game.White]+bar[game.Black])*barWidth + tallest - 1) / tallest
		line := fmt.Sprintf("%7s %13s %13s  %s",
			plies, harness.Number(bar[game.White]), harness.Number(bar[game.Black]), strings.Repeat("#", int(length)))
		fmt.Fprintln(w, strings.TrimRight(line, " "))
	}
}
