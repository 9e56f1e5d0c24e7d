package game

import "slices"

// A Category is the outcome of best play under the limit on moves, as the side to
// move sees it.
type Category uint8

// The categories. A cursed win and a blessed loss are those that the limit turns
// into draws.
const (
	CategoryUnknown Category = iota
	CategoryWin
	CategoryCursedWin
	CategoryDraw
	CategoryBlessedLoss
	CategoryLoss
)

// String returns "win", "cursed-win", "draw", "blessed-loss", "loss" or "unknown".
func (c Category) String() string {
	if c > CategoryLoss {
		c = CategoryUnknown
	}
	return [...]string{"unknown", "win", "cursed-win", "draw", "blessed-loss", "loss"}[c]
}

// MoveLimit returns the number of plies on the clock that draws the game, unless
// the last of them ends it: 100 in chess, and 0 if there is no limit. The clock is
// reset by a capture, a promotion, and a quiet move by a [Step] with Zeroing.
func (r *Rules) MoveLimit() int { return r.moveLimit }

// RepetitionLimit returns how many times a position must stand to draw the game: 3 in
// chess, and 0 if no repetition does.
func (r *Rules) RepetitionLimit() int { return r.repetitions }

// DrawsByRepetition reports whether the game is drawn when a position stands for so
// many times.
func (r *Rules) DrawsByRepetition(times int) bool { return r.repetitions > 0 && times >= r.repetitions }

// Category returns the outcome of a position with clock plies on the clock. The
// Plies of dtz are its distance to the next reset of the clock, or to the end of
// the game.
func (r *Rules) Category(dtz Value, clock int) Category {
	inTime := r.moveLimit == 0 || dtz.Plies == 0 || clock <= r.moveLimit-dtz.Plies
	switch {
	case dtz.Result == Draw:
		return CategoryDraw
	case dtz.Result == Win && inTime:
		return CategoryWin
	case dtz.Result == Win:
		return CategoryCursedWin
	case dtz.Result == Loss && inTime:
		return CategoryLoss
	case dtz.Result == Loss:
		return CategoryBlessedLoss
	}
	return CategoryUnknown
}

// withZeroing marks the quiet moves that cannot be stepped back, as
// Fairy-Stockfish judges it: on an empty board, and by no Initial step. A ride of
// which only a part can be stepped back becomes one step for each distance.
func withZeroing(steps []Step) []Step {
	quiet := leapsOf(steps, func(s Step) bool { return s.Moves && !s.Initial })
	var marked []Step
	for _, step := range steps {
		leaps := step.byDistance()
		for i := range leaps {
			leaps[i].Zeroing = step.Moves && !quiet[leaps[i].Leap.times(-1)]
		}
		step.Zeroing = leaps[0].Zeroing
		if slices.ContainsFunc(leaps, func(leap Step) bool { return leap.Zeroing != step.Zeroing }) {
			marked = append(marked, leaps...)
		} else {
			marked = append(marked, step)
		}
	}
	return marked
}

// byDistance returns single leaps that together make the same moves as s.
func (s Step) byDistance() []Step {
	var leaps []Step
	var path []Offset
	for n := range s.Range {
		start := s.Leap.times(n)
		for _, via := range s.Via {
			path = append(path, Offset{start.Files + via.Files, start.Ranks + via.Ranks})
		}
		leap := s
		leap.Leap, leap.Range, leap.Via = s.Leap.times(n+1), 1, slices.Clone(path)
		leaps, path = append(leaps, leap), append(path, leap.Leap)
	}
	return leaps
}
