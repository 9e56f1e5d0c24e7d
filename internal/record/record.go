// Package record reads and writes recorded disagreements: small text files that
// each hold an input on which some solver was wrong, and the right answer.
// docs/records.md describes the format.
package record

import "github.com/crosscheck/crosscheck/game"

// A Kind says where a fault came from.
type Kind string

// The kinds of record.
const (
	Found    Kind = "found"    // met in a real solver
	Planted  Kind = "planted"  // put into a solver on purpose
	Reported Kind = "reported" // taken from a public report
)

// A Problem says what a record's queries ask, and in which notation.
type Problem string

// The problems.
const (
	KPK     Problem = "kpk"     // the value of a position in contest notation
	Ending  Problem = "ending"  // the value of a position in FEN
	Attacks Problem = "attacks" // a board for a pair of attack counts
)

// A Record is one failure.
type Record struct {
	Kind    Kind
	Problem Problem
	Rules   *game.Rules // nil for Attacks
	Pieces  string      // Attacks only: the kinds allowed, out of QRBN; "" allows all
	Note    string      // may have several lines
	Rerun   string      // the command that replays it; Save supplies one if it is ""
	Queries []Query     // to be put to one solver, in this order
}

// A Query is one question with its right answer.
type Query struct {
	// For KPK and Ending.
	Position game.Position
	History  []game.Position // Ending only: the positions before it, oldest first
	Right    game.Value      // for the side to move
	Moves    string          // if set, the legal moves are asked for instead; see MoveList

	// For Attacks.
	Pair       game.Attacked
	Impossible bool // no board has these counts

	Answers []Answer // what solvers said at the time, if it is of interest
}

// An Answer is what one solver said, or how it failed, in a line of free text.
type Answer struct {
	Solver string `json:"solver"`
	Text   string `json:"answer"`
}

// A File is a record and the path that it was read from.
type File struct {
	Path string
	Record
}
