package kpk

import (
	"context"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/retro"
)

// A memo holds answers in two bits each, so that all fit in the processor's cache.
type memo [contest.Placements / 4]contest.Answer

func (m *memo) at(p contest.Placement) contest.Answer { return m[p/4] >> (p % 4 * 2) & 3 }

func (m *memo) add(p contest.Placement, answer contest.Answer) { m[p/4] |= answer << (p % 4 * 2) }

// addSide adds a table's answers for one side to move. The two sides share no byte.
func (m *memo) addSide(ctx context.Context, tables *retro.Tablebase, turn game.Color) error {
	var sheet game.BitSheet
	sets := [...]*game.KingSet{game.Win: &sheet.Wins, game.Draw: &sheet.Draws, game.Loss: &sheet.Losses}
	for pawn := range game.Square(64) {
		at := game.Layout{Turn: turn, Men: []game.Man{{Color: game.White, Kind: game.Pawn, Square: pawn}}}
		if err := tables.ProbeSheet(ctx, &sheet, at); err != nil {
			return err
		}
		for _, result := range [...]game.Result{game.Win, game.Draw, game.Loss} {
			answer := contest.Verdicts(turn)[result]
			for white, blacks := range sets[result] {
				for black := range blacks.All() {
					m.add(contest.Place(turn, pawn, game.Square(white), black), answer)
				}
			}
		}
	}
	return nil
}
