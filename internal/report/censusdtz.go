package report

import (
	"context"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/solver"
)

// Zeroing is what the limit on moves makes of a side's positions, with the clock at
// zero. The side's wins and losses include the cursed and the blessed ones.
type Zeroing struct {
	CursedWin    int64    `json:"cursed_win"`
	BlessedLoss  int64    `json:"blessed_loss"`
	LongestDTZ   int      `json:"longest_dtz"`
	DTZFEN       string   `json:"dtz_fen,omitempty"`
	DTZHistogram []Bucket `json:"dtz_histogram,omitempty"`
}

// AddDTZ builds the tables of the distance to zeroing for some reports, and adds
// their counts.
func AddDTZ(ctx context.Context, tables *solver.Tables, reports []Census) error {
	rules := tables.Referee.Rules()
	materials := make([]game.Material, len(reports))
	for i, r := range reports {
		materials[i] = r.material
	}
	counted, err := TakeCensus(ctx, rules, tables.DTZ(), materials)
	for i, dtz := range counted {
		reports[i].White.Zeroing, reports[i].Black.Zeroing = newZeroing(rules, dtz.White), newZeroing(rules, dtz.Black)
	}
	return err
}

func newZeroing(rules *game.Rules, dtz Side) *Zeroing {
	z := &Zeroing{LongestDTZ: dtz.Longest, DTZFEN: dtz.FEN, DTZHistogram: dtz.Histogram}
	for _, b := range dtz.Histogram {
		if rules.Category(game.Value{Result: game.Win, Plies: b.Plies}, 0) == game.CategoryCursedWin {
			z.CursedWin += b.Win
			z.BlessedLoss += b.Loss
		}
	}
	return z
}
