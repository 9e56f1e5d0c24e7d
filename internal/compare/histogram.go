package compare

import (
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
)

// A histogram shows how far one ending's wins are from the end. The histograms of
// a page share their scales.
type histogram struct {
	Label    string
	Totals   []count
	Bars     []bar
	Peak     string // the number that a bar of full height stands for
	Farthest int    // the plies at the right edge
}

// A bar counts the wins of each side within a range of plies.
type bar struct {
	Plies                    string
	White, Black             string
	WhiteHeight, BlackHeight float64 // in percent
}

// A distribution counts an ending's positions by outcome and plies.
type distribution [outcomes]map[int]int64

func (e *ending) distribution() (d distribution, longest int) {
	for o := range d {
		d[o] = map[int]int64{}
	}
	for _, turn := range turns {
		s := e.table.Summary(turn)
		longest = max(longest, s.Longest)
		d[Draw][0] += s.Draws
		for _, b := range s.Histogram {
			d[outcomeOf(turn, game.Win)][b.Plies] += b.Wins
			d[outcomeOf(turn, game.Loss)][b.Plies] += b.Losses
		}
	}
	return d, longest
}

// sum counts the positions with an outcome in n distances from first on.
func (d distribution) sum(o Outcome, first, n int) (total int64) {
	for plies := first; plies < first+n; plies++ {
		total += d[o][plies]
	}
	return total
}

// histograms returns one histogram for each of the rules.
func (r *Report) histograms() (histograms [2]histogram) {
	longest := 0
	var distributions [2]distribution
	for i, e := range r.endings {
		d, plies := e.distribution()
		distributions[i], longest = d, max(longest, plies)
	}
	// A bar spans whole moves: odd and even plies are different sides' turns.
	const maxBars = 40
	span := 2 * (longest/(2*maxBars) + 1)
	var peak int64
	for _, d := range distributions {
		for first := 0; first <= longest; first += span {
			peak = max(peak, d.sum(WhiteWins, first, span)+d.sum(BlackWins, first, span))
		}
	}
	height := func(n int64) float64 { return 100 * float64(n) / float64(peak) }
	for i, d := range distributions {
		h := histogram{Label: r.labels()[i], Peak: harness.Number(peak)}
		for o := range outcomes {
			n := d.sum(o, 0, longest+1)
			h.Totals = append(h.Totals, count{harness.Number(n), o.noun(n)})
		}
		for first := 0; first <= longest && peak > 0; first += span {
			white, black := d.sum(WhiteWins, first, span), d.sum(BlackWins, first, span)
			h.Farthest = first + span - 1
			plies := fmt.Sprintf("%d–%d", first, h.Farthest)
			h.Bars = append(h.Bars, bar{plies, harness.Number(white), harness.Number(black), height(white), height(black)})
		}
		histograms[i] = h
	}
	return histograms
}
