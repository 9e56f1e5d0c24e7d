package minimax

import "github.com/crosscheck/crosscheck/game"

// A score is a value on one scale, the higher the better for the side to move:
// quick losses, slow losses, the draw, slow wins, quick wins.
type score int16

const (
	draw score = 0
	won  score = 30_000 // a win in 0 plies
	lost score = -won

	// longestPlies is the longest distance that a score can hold.
	longestPlies = int(won) - 1
)

func winIn(plies int) score { return won - score(plies) }

func lossIn(plies int) score { return lost + score(plies) }

// scoreOf returns the score of a game that has ended.
func scoreOf(r game.Result) score {
	switch r {
	case game.Win:
		return won
	case game.Loss:
		return lost
	}
	return draw
}

// plies returns the distance of a win or a loss.
func (s score) plies() int { return int(won - max(s, -s)) }

func (s score) value() game.Value {
	switch {
	case s > draw:
		return game.Value{Result: game.Win, Plies: s.plies()}
	case s < draw:
		return game.Value{Result: game.Loss, Plies: s.plies()}
	}
	return game.Value{Result: game.Draw}
}

// earlier returns the score of the move that leads to a position of score s.
func (s score) earlier() score {
	switch {
	case s > draw:
		return 1 - s
	case s < draw:
		return -1 - s
	}
	return draw
}

// refutation returns the least score with which the opponent keeps a move below
// s, which is not the draw.
func (s score) refutation() score {
	if s > draw {
		return -s
	}
	return 2 - s
}

// Bounds enclose the score of a position. They hold however it is reached.
type bounds struct {
	lower, upper score
}

func exactly(s score) bounds { return bounds{s, s} }

// settle reports whether b tells if the score is at least target.
func (b bounds) settle(target score) bool { return b.lower >= target || b.upper < target }

// earlier returns the bounds of the move that leads to a position with bounds b.
// "No mate within n plies" never runs off the scale into "no mate".
func (b bounds) earlier() bounds {
	e := bounds{b.upper.earlier(), b.lower.earlier()}
	if b.upper == winIn(longestPlies) {
		e.lower = lossIn(longestPlies)
	}
	if b.lower == lossIn(longestPlies) {
		e.upper = winIn(longestPlies)
	}
	return e
}

// and returns what b and other say together.
func (b bounds) and(other bounds) bounds {
	return bounds{max(b.lower, other.lower), min(b.upper, other.upper)}
}
