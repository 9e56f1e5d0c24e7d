package probe

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// count adds to the timings what the countingRule makes of the position and of every move.
func (r *Report) count(q Query) {
	var ofMoves []game.Category
	for i, m := range r.Moves {
		next := q.after(m.Move, m.Next)
		counted := opposite(r.Rules.CountedCategory(next.Position, next.Count, m.NextValue()))
		if q.Count.Passed() && m.Value.Result != game.Unknown {
			counted = spoiled(m.Value.Result) // the game was drawn before the move
		}
		r.Moves[i].Timing = withCount(m.Timing, counted, q, m.Value)
		ofMoves = append(ofMoves, counted)
	}
	counted := r.Rules.CountedCategory(q.Position, q.Count, r.Value)
	if counted == game.CategoryUnknown && r.Value.Result != game.Unknown {
		// A count that has yet to start may be certain a ply later.
		counted = bestOf(ofMoves)
	}
	r.Timing = withCount(r.Timing, counted, q, r.Value)
}

// withCount joins the clock's timing, which is nil if the mate comes in time, with the
// count's category.
func withCount(clock *Timing, counted game.Category, q Query, value game.Value) *Timing {
	var joined Timing
	if clock != nil {
		joined = *clock
	}
	switch {
	case value.Result == game.Draw, value.Result == game.Unknown, joined.Category == spoiled(value.Result):
		return clock
	case !inTime(counted):
		joined.Category = counted
	case clock == nil:
		return nil
	default:
		// The line that keeps to the clock may be too long for the count, unless it is the quickest.
		joined.Category = timeByMate(q, value).Category
	}
	return &joined
}

// spoiled returns the category of a result that comes too late.
func spoiled(result game.Result) game.Category {
	switch result {
	case game.Win:
		return game.CategoryCursedWin
	case game.Loss:
		return game.CategoryBlessedLoss
	}
	return game.CategoryDraw
}

// opposite returns a category as the other side sees it.
func opposite(c game.Category) game.Category {
	if c == game.CategoryUnknown {
		return c
	}
	return game.CategoryWin + game.CategoryLoss - c
}

// bestOf returns the category of a position, given those of its moves.
func bestOf(moves []game.Category) game.Category {
	if slices.Contains(moves, game.CategoryWin) {
		return game.CategoryWin
	}
	return slices.Min(moves)
}
