package game

import (
	"slices"
)

// CountedCategory returns the outcome under the countingRule alone of a position of an
// ending, given its distance to mate. A capture or a promotion may start the count anew, and
// the result is [CategoryUnknown] if the outcome depends on when one comes.
func (r *Rules) CountedCategory(p Position, c Count, mate Value) Category {
	inTime, late := CategoryWin, CategoryCursedWin
	switch mate.Result {
	case Unknown:
		return CategoryUnknown
	case Draw:
		return CategoryDraw
	case Loss:
		inTime, late = CategoryLoss, CategoryBlessedLoss
	}
	if !r.Counts() {
		return inTime
	}
	if _, someDrawn := r.countDown(p, c, mate.Plies, func(a, b Count) bool { return a.left() < b.left() }); !someDrawn {
		return inTime
	}
	if someLast, _ := r.countDown(p, c, mate.Plies, func(a, b Count) bool { return a.left() > b.left() }); !someLast {
		return late
	}
	return CategoryUnknown
}

// countDown follows every game of so many plies from p, as if any man could be taken or
// promote at any time. It reports whether one lasts, and whether the count draws one. Of
// the counts that two games have with the same men, it keeps the preferred.
func (r *Rules) countDown(p Position, c Count, plies int, prefer func(a, b Count) bool) (someLast, someDrawn bool) {
	type stage struct {
		material Material
		started  bool
	}
	games, mover := map[stage]Count{{p.Material(), c.Started()}: c}, p.Turn()
	for range plies {
		next := map[stage]Count{}
		for at, c := range games {
			if c.Passed() {
				someDrawn = true
				continue
			}
			men := at.material.Men()
			for _, after := range r.menAfterAMove(men, mover) {
				material, _ := NewMaterial(after...) // they have their kings, and are no more than before
				c := r.advance(c, mover, men, after)
				if other, ok := next[stage{material, c.Started()}]; !ok || prefer(c, other) {
					next[stage{material, c.Started()}] = c
				}
			}
		}
		games, mover = next, mover.Other()
	}
	return len(games) > 0, someDrawn
}

// menAfterAMove returns the men with each capture or none, and each promotion or none.
func (r *Rules) menAfterAMove(men []Man, mover Color) [][]Man {
	promoted := [][]Man{men}
	for i, man := range men {
		for _, kind := range r.piece(man.Color, man.Kind).Promotions {
			if man.Color == mover {
				promoted = append(promoted, slices.Replace(slices.Clone(men), i, i+1, Man{Color: mover, Kind: kind}))
			}
		}
	}
	after := slices.Clone(promoted)
	for _, men := range promoted {
		for i, man := range men {
			if man.Color != mover && man.Kind != King {
				after = append(after, slices.Delete(slices.Clone(men), i, i+1))
			}
		}
	}
	return after
}
