package diagnose

import "github.com/crosscheck/crosscheck/game"

// A score is a value for the side to move, coded so that greater is better.
type score int16

const (
	unset   score = 0
	illegal score = 1
	lost    score = 2 // in no plies
	drawn   score = 1 << 13
	won           = 2*drawn - lost // in no plies

	maxPlies = int(drawn-lost) - 2
)

func scoreOf(v game.Value) score {
	switch v.Result {
	case game.Win:
		return won.in(v.Plies)
	case game.Loss:
		return lost.in(v.Plies)
	case game.Draw:
		return drawn
	}
	return illegal
}

// value is the inverse of scoreOf.
func (s score) value() game.Value {
	switch {
	case s < lost:
		return game.Value{}
	case s < drawn:
		return game.Value{Result: game.Loss, Plies: s.plies()}
	case s > drawn:
		return game.Value{Result: game.Win, Plies: s.plies()}
	}
	return game.Value{Result: game.Draw}
}

// decided reports whether s is a win or a loss.
func (s score) decided() bool { return s >= lost && s != drawn }

func (s score) plies() int {
	if !s.decided() {
		return 0
	}
	return int(min(s-lost, won-s))
}

// in returns the same result at another distance.
func (s score) in(plies int) score {
	switch distance := score(min(max(plies, 0), maxPlies)); {
	case !s.decided():
		return s
	case s > drawn:
		return won - distance
	default:
		return lost + distance
	}
}

// opposite returns the score as the other side sees it.
func (s score) opposite() score {
	if !s.decided() {
		return s
	}
	return 2*drawn - s
}

// before returns what a move is worth that leads to a position with the score.
func (s score) before() score {
	switch {
	case !s.decided():
		return s
	case s > drawn:
		return 2*drawn - s + 1
	}
	return 2*drawn - s - 1
}

// An outcome is a result that does not depend on who is to move.
type outcome uint8

const (
	draw outcome = iota
	whiteWins
	blackWins
)

var outcomes = []outcome{draw, whiteWins, blackWins}

func outcomeOf(s score, turn game.Color) outcome {
	switch {
	case !s.decided():
		return draw
	case s > drawn == (turn == game.White):
		return whiteWins
	}
	return blackWins
}

// score returns the outcome, in no plies, as a side sees it.
func (o outcome) score(side game.Color) score {
	switch {
	case o == draw:
		return drawn
	case o == whiteWins == (side == game.White):
		return won
	}
	return lost
}

func (o outcome) String() string {
	return [...]string{"a draw", "a win for White", "a win for Black"}[o]
}
