package game

import "fmt"

// A Result is the outcome of best play, as the side to move sees it.
type Result uint8

// The results. Unknown means that a solver ran out of budget, or was not asked.
const (
	Unknown Result = iota
	Win
	Draw
	Loss
)

// String returns "win", "draw", "loss" or "unknown".
func (r Result) String() string {
	switch r {
	case Win:
		return "win"
	case Draw:
		return "draw"
	case Loss:
		return "loss"
	}
	return "unknown"
}

// A Value is a result and its distance: the plies to the end of the game when
// the winner hurries and the loser delays. A checkmated side has a loss in 0.
// Plies is 0 for a draw and for an unknown result.
type Value struct {
	Result Result
	Plies  int
}

// String returns a phrase such as "win in 11 plies" or "draw".
func (v Value) String() string {
	switch {
	case v.Result != Win && v.Result != Loss:
		return v.Result.String()
	case v.Plies == 1:
		return fmt.Sprintf("%v in 1 ply", v.Result)
	}
	return fmt.Sprintf("%v in %d plies", v.Result, v.Plies)
}
