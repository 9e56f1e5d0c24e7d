package compare

import "github.com/crosscheck/crosscheck/game"

// An Outcome says who wins, whoever is to move.
type Outcome uint8

// The outcomes.
const (
	WhiteWins Outcome = iota
	Draw
	BlackWins
	outcomes
)

var turns = [...]game.Color{game.White, game.Black}

func outcomeOf(turn game.Color, result game.Result) Outcome {
	switch {
	case result == game.Draw:
		return Draw
	case (result == game.Win) == (turn == game.White):
		return WhiteWins
	}
	return BlackWins
}

// MarshalText returns "white_wins", "draw" or "black_wins".
func (o Outcome) MarshalText() ([]byte, error) {
	return []byte([...]string{"white_wins", "draw", "black_wins"}[o]), nil
}

// noun names n positions with this outcome.
func (o Outcome) noun(n int64) string {
	if n == 1 {
		return [...]string{"win for White", "draw", "win for Black"}[o]
	}
	return [...]string{"wins for White", "draws", "wins for Black"}[o]
}
