package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/retro"
)

// A histogram counts positions by their value.
type histogram map[game.Value]int64

func (h histogram) byCategory() map[game.Category]int64 {
	counts := map[game.Category]int64{}
	for value, n := range h {
		counts[game.Chess().Category(value, 0)] += n
	}
	return counts
}

// countAsSyzygy restates a table's counts. Syzygy tells like men apart, and counts
// as one the positions that a symmetry of the board joins: two with pawns, and eight
// without. By Burnside's lemma, a position that a reflection leaves alone must
// first be counted again.
func countAsSyzygy(table *retro.Table, m game.Material, turn game.Color) (histogram, error) {
	summary := table.Summary(turn)
	counts := histogram{{Result: game.Draw}: summary.Draws}
	for _, b := range summary.Histogram {
		counts[game.Value{Result: game.Win, Plies: b.Plies}] = b.Wins
		counts[game.Value{Result: game.Loss, Plies: b.Plies}] = b.Losses
	}
	men, symmetries := m.Men(), int64(2)
	if !slices.ContainsFunc(men, func(man game.Man) bool { return man.Kind == game.Pawn }) {
		symmetries = 8
		for p := range onLongDiagonals(turn, men) {
			if value, err := table.Probe(p); err == nil {
				counts[value]++
			} else if !errors.Is(err, game.ErrIllegal) {
				return nil, err
			}
		}
	}
	for value, n := range counts {
		switch n *= orderings(men); {
		case n == 0:
			delete(counts, value)
		case n%symmetries != 0:
			return nil, fmt.Errorf("the positions of %v that are a %v, %v to move, are not symmetric", m, value, turn)
		default:
			counts[value] = n / symmetries
		}
	}
	return counts, nil
}

// orderings counts the ways to swap like men, who must be next to each other.
func orderings(men []game.Man) int64 {
	ways := 1
	for i, man := range men {
		ways *= i - slices.Index(men, man) + 1
	}
	return int64(ways)
}

// onLongDiagonals returns the placements that have all the men on one long diagonal.
func onLongDiagonals(turn game.Color, men []game.Man) map[game.Position]bool {
	found := map[game.Position]bool{}
	men = slices.Clone(men)
	for _, flip := range []int{0, 7} {
		for code := range 1 << (3 * len(men)) {
			for i := range men {
				file := code >> (3 * i) & 7
				men[i].Square = game.SquareAt(file, file^flip)
			}
			if p, err := game.NewPosition(turn, men...); err == nil {
				found[p] = true
			}
		}
	}
	return found
}
