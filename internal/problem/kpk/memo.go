package kpk

import (
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/retro"
)

// A memo holds answers in two bits each, so that all fit in the processor's cache.
type memo [contest.Placements / 4]contest.Answer

func (m *memo) at(p contest.Placement) contest.Answer { return m[p/4] >> (p % 4 * 2) & 3 }

func (m *memo) add(p contest.Placement, answer contest.Answer) { m[p/4] |= answer << (p % 4 * 2) }

// addSide adds a table's answers for one side to move. The two sides share no byte.
func (m *memo) addSide(table *retro.Table, turn game.Color) error {
	sheet, answers := new(retro.Sheet), contest.Verdicts(turn)
	for pawn := range game.Square(64) {
		if err := table.ProbeKings(sheet, turn, game.Man{Color: game.White, Kind: game.Pawn, Square: pawn}); err != nil {
			return err
		}
		for white := range game.Square(64) {
			packed, values := m[contest.Place(turn, pawn, white, 0)/4:][:16], &sheet[white]
			for i := range packed {
				packed[i] = answers[values[4*i].Result] | answers[values[4*i+1].Result]<<2 |
					answers[values[4*i+2].Result]<<4 | answers[values[4*i+3].Result]<<6
			}
		}
	}
	return nil
}
