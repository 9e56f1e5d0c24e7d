package game

// A Game is any game in which two players move in turn and see everything. A state S
// holds all that decides the play from there on, and equal states are the same. Play that
// never ends is a draw. The solvers call the functions from one goroutine at a time.
type Game[S comparable] struct {
	// Moves returns the state after each move, where the game is not over. A player with
	// no move loses. The solvers only read the slice, and only until the next call.
	Moves func(S) []S

	// Over returns the result for the player to move, or [Unknown] if play goes on. It
	// may be nil.
	Over func(S) Result
}
