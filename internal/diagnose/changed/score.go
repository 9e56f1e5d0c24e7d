package changed

import "github.com/crosscheck/crosscheck/game"

// A Score is a value for the side to move, coded so that greater is better.
type Score int16

const (
	Unset   Score = 0
	Illegal Score = 1
	Lost    Score = 2 // in no plies
	Drawn   Score = 1 << 13
	Won           = 2*Drawn - Lost // in no plies

	maxPlies = int(Drawn-Lost) - 2
)

func ScoreOf(v game.Value) Score {
	switch v.Result {
	case game.Win:
		return Won.In(v.Plies)
	case game.Loss:
		return Lost.In(v.Plies)
	case game.Draw:
		return Drawn
	}
	return Illegal
}

// Value is the inverse of ScoreOf.
func (s Score) Value() game.Value {
	switch {
	case s < Lost:
		return game.Value{}
	case s < Drawn:
		return game.Value{Result: game.Loss, Plies: s.Plies()}
	case s > Drawn:
		return game.Value{Result: game.Win, Plies: s.Plies()}
	}
	return game.Value{Result: game.Draw}
}

// Decided reports whether s is a win or a loss.
func (s Score) Decided() bool { return s >= Lost && s != Drawn }

func (s Score) Plies() int {
	if !s.Decided() {
		return 0
	}
	return int(min(s-Lost, Won-s))
}

// In returns the same result at another distance.
func (s Score) In(plies int) Score {
	switch distance := Score(min(max(plies, 0), maxPlies)); {
	case !s.Decided():
		return s
	case s > Drawn:
		return Won - distance
	default:
		return Lost + distance
	}
}

// opposite returns the score as the other side sees it.
func (s Score) opposite() Score {
	if !s.Decided() {
		return s
	}
	return 2*Drawn - s
}

// before returns what a move is worth that leads to a position with the score.
func (s Score) before() Score {
	switch {
	case !s.Decided():
		return s
	case s > Drawn:
		return 2*Drawn - s + 1
	}
	return 2*Drawn - s - 1
}

// An Outcome is a result that does not depend on who is to move.
type Outcome uint8

const (
	Draw Outcome = iota
	WhiteWins
	BlackWins
)

var outcomes = []Outcome{Draw, WhiteWins, BlackWins}

func OutcomeOf(s Score, turn game.Color) Outcome {
	switch {
	case !s.Decided():
		return Draw
	case s > Drawn == (turn == game.White):
		return WhiteWins
	}
	return BlackWins
}

// Score returns the outcome, in no plies, as a side sees it.
func (o Outcome) Score(side game.Color) Score {
	switch {
	case o == Draw:
		return Drawn
	case o == WhiteWins == (side == game.White):
		return Won
	}
	return Lost
}

func (o Outcome) String() string {
	return [...]string{"a draw", "a win for White", "a win for Black"}[o]
}

// LongestOf returns the greatest distance among some scores.
func LongestOf(scores []Score) (plies int) {
	for _, s := range scores {
		plies = max(plies, s.Plies())
	}
	return plies
}
