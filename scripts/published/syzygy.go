package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/retro"
)

// syzygyStats are the statistics that Syzygy's generator gives of one ending.
type syzygyStats struct {
	Material     string
	White, Black syzygySide
	Longest      []syzygyLongest
}

type syzygySide struct {
	Win, Draw, Loss int64
	CursedWin       int64 `json:"cursed_win"`
	BlessedLoss     int64 `json:"blessed_loss"`

	// Up to the limit of 100 plies, and only for up to five men.
	WinByDTZ  map[int]int64 `json:"win_by_dtz"`
	LossByDTZ map[int]int64 `json:"loss_by_dtz"`
}

// A syzygyLongest is a position of the longest DTZ among one side's wins or cursed
// wins, with either side to move.
type syzygyLongest struct {
	Winner string
	Cursed bool
	DTZ    int
	FEN    string
}

// checkResults needs no DTZ, and so takes the mate table.
func (s *syzygyStats) checkResults(a *audit, table *retro.Table, m game.Material) error {
	for turn, want := range sides(s.White, s.Black) {
		counts, err := countAsSyzygy(table, m, turn)
		if err != nil {
			return err
		}
		ours := counts.byCategory()
		expect(a,
			[3]int64{ours[game.CategoryWin] + ours[game.CategoryCursedWin], ours[game.CategoryDraw], ours[game.CategoryLoss] + ours[game.CategoryBlessedLoss]},
			[3]int64{want.Win + want.CursedWin, want.Draw, want.Loss + want.BlessedLoss},
			"Syzygy's wins, draws and losses, %v to move", turn)
	}
	return nil
}

func (s *syzygyStats) checkDTZ(a *audit, table *retro.Table, m game.Material) error {
	longest := map[outcome]int{}
	for turn, want := range sides(s.White, s.Black) {
		counts, err := countAsSyzygy(table, m, turn)
		if err != nil {
			return err
		}
		want.check(a, counts, turn, m.Len() <= 5)
		for value := range counts {
			if value.Result != game.Draw {
				o := outcomeOf(turn, value)
				longest[o] = max(longest[o], value.Plies)
			}
		}
	}
	expect(a, len(longest), len(s.Longest), "kinds of win")
	for _, want := range s.Longest {
		p, value, err := probeFEN(table, want.FEN)
		if err != nil {
			return err
		}
		o := outcome{want.Winner, want.Cursed}
		expect(a, outcomeOf(p.Turn(), value), o, "%s", want.FEN)
		if !want.Cursed {
			expect(a, longest[o], want.DTZ, "longest DTZ of %v", o)
			expect(a, value.Plies, want.DTZ, "DTZ of %s", want.FEN)
		} else if longest[o] != want.DTZ || value.Plies != want.DTZ {
			a.notes = append(a.notes, fmt.Sprintf("longest DTZ of %v: %d here; Syzygy's is %d, in %s, which has %d here",
				o, longest[o], want.DTZ, want.FEN, value.Plies))
		}
	}
	return nil
}

func (want syzygySide) check(a *audit, counts histogram, turn game.Color, hasHistogram bool) {
	ours := counts.byCategory()
	// These are in the order of the categories.
	for i, published := range []int64{want.Win, want.CursedWin, want.Draw, want.BlessedLoss, want.Loss} {
		category := game.CategoryWin + game.Category(i)
		expect(a, ours[category], published, "%v, %v to move", category, turn)
	}
	for dtz := 0; hasHistogram && dtz <= game.Chess().MoveLimit(); dtz++ {
		expect(a,
			[2]int64{counts[game.Value{Result: game.Win, Plies: dtz}], counts[game.Value{Result: game.Loss, Plies: dtz}]},
			[2]int64{want.WinByDTZ[dtz], want.LossByDTZ[dtz]},
			"wins and losses at DTZ %d, %v to move", dtz, turn)
	}
}

// An outcome says who wins, whoever is to move.
type outcome struct {
	winner string // "white", "black" or "nobody"
	cursed bool
}

func outcomeOf(turn game.Color, dtz game.Value) outcome {
	switch dtz.Result {
	case game.Draw:
		return outcome{winner: "nobody"}
	case game.Loss:
		turn = turn.Other()
	}
	category := game.Chess().Category(dtz, 0)
	return outcome{strings.ToLower(turn.String()), slices.Contains([]game.Category{game.CategoryCursedWin, game.CategoryBlessedLoss}, category)}
}

func (o outcome) String() string {
	if o.cursed {
		return "a cursed win for " + o.winner
	}
	return "a win for " + o.winner
}
