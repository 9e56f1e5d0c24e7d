package construct

import "fmt"

// A Strategy is a way of looking for a board.
type Strategy int

const (
	// Combined anneals for a fixed number of steps, and then turns to SAT.
	Combined Strategy = iota
	// Anneal restarts until it finds a board or its context ends. It refutes only
	// a pair that asks for more men than there are squares.
	Anneal
	// SAT decides every pair, given the time.
	SAT
)

// String returns "combined", "anneal" or "sat".
func (s Strategy) String() string {
	switch s {
	case Combined:
		return "combined"
	case Anneal:
		return "anneal"
	case SAT:
		return "sat"
	}
	return fmt.Sprintf("Strategy(%d)", int(s))
}
