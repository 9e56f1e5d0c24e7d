package probe

import (
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A Timing is what the limits on moves, the clock's and the count's, make of a position or of a move.
type Timing struct {
	Category game.Category
	DTZ      *int // nil if the solver could not tell
}

// String returns a phrase such as "cursed-win, DTZ 47".
func (t Timing) String() string {
	if t.DTZ == nil || t.Category == game.CategoryDraw {
		return t.Category.String()
	}
	return fmt.Sprintf("%v, DTZ %d", t.Category, *t.DTZ)
}

// A timer judges a position, given its value without a clock, which is not a draw.
type timer func(q Query, value game.Value) (Timing, error)

// timeByMate is all that a value says: the limit cannot spoil a game that ends in time.
func timeByMate(q Query, value game.Value) Timing {
	if category := q.referee.Rules().Category(value, q.Clock); inTime(category) {
		return Timing{Category: category}
	}
	return Timing{}
}

func inTime(c game.Category) bool { return c == game.CategoryWin || c == game.CategoryLoss }

// time adds the timing of the position and of every move. Unless always is set, it
// adds only those that the limit may spoil.
func (r *Report) time(q Query, judge timer, always bool) error {
	limit := r.Rules.MoveLimit()
	mayPass := func(v game.Value) bool { return limit > 0 && v.Result != game.Unknown && q.Clock > limit-v.Plies }
	if always = always || mayPass(r.Value); always {
		timing, err := judge.position(q, r.Value)
		if err != nil {
			return err
		}
		r.Timing = &timing
	}
	for i, m := range r.Moves {
		if always || mayPass(m.Value) {
			timing, err := judge.move(q, m)
			if err != nil {
				return err
			}
			r.Moves[i].Timing = &timing
		}
	}
	return nil
}

func (judge timer) position(q Query, value game.Value) (Timing, error) {
	if value.Result == game.Draw {
		return Timing{game.CategoryDraw, new(0)}, nil
	}
	return judge(q, value)
}

// move returns the timing for the side that moves, counting this ply.
func (judge timer) move(q Query, m Move) (Timing, error) {
	next := q.after(m.Move, m.Next)
	after, err := judge.position(next, m.NextValue())
	if err != nil || after.Category == game.CategoryDraw || after.Category == game.CategoryUnknown {
		return after, err
	}
	rules := q.referee.Rules()
	// Given what follows, the move is as good as one that resets the clock: a
	// distance of one ply if the rest is in time, and one past the limit if not.
	judged := game.Value{Result: game.Win, Plies: 1}
	if after.Category == game.CategoryWin || after.Category == game.CategoryCursedWin {
		judged.Result = game.Loss
	}
	if !inTime(after.Category) {
		judged.Plies += rules.MoveLimit()
	}
	timing := Timing{Category: rules.Category(judged, q.Clock)}
	switch {
	case next.Clock == 0:
		timing.DTZ = &judged.Plies
	case after.DTZ != nil:
		timing.DTZ = new(*after.DTZ + 1)
	}
	return timing, nil
}

// sortByTiming puts the moves, which must all have a timing, from best to worst
// under the limit. Equal moves keep their order.
func sortByTiming(moves []Move) {
	order := []game.Category{
		game.CategoryWin, game.CategoryCursedWin, game.CategoryDraw,
		game.CategoryUnknown, game.CategoryBlessedLoss, game.CategoryLoss,
	}
	slices.SortStableFunc(moves, func(a, b Move) int {
		s, t := a.Timing, b.Timing
		switch {
		case s.Category != t.Category:
			return slices.Index(order, s.Category) - slices.Index(order, t.Category)
		case s.DTZ == nil && t.DTZ == nil:
			return 0
		case s.DTZ == nil:
			return 1
		case t.DTZ == nil:
			return -1
		case s.Category == game.CategoryWin, s.Category == game.CategoryCursedWin:
			return *s.DTZ - *t.DTZ
		}
		return *t.DTZ - *s.DTZ
	})
}
