package agreement

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/internal/harness"
)

// An EndingReport says what was compared in an ending, and what came of it.
type EndingReport struct {
	Material string `json:"material"`
	harness.Rules
	SubEndings []string `json:"sub_endings"`

	// Exhaustive is false if minimax saw only a sample of the ending.
	Exhaustive bool `json:"exhaustive"`

	// White and Black count the positions by the side to move. They are nil
	// unless the table is proved.
	White *Counts `json:"white,omitempty"`
	Black *Counts `json:"black,omitempty"`

	Checks
	Castling    *Checks `json:"castling,omitempty"` // of the positions with a right to castle, if any
	DTZ         *Checks `json:"dtz,omitempty"`      // of the distances to zeroing, if asked for
	CastlingDTZ *Checks `json:"castling_dtz,omitempty"`

	Seconds Seconds `json:"seconds"`
}

// Agree reports whether no comparison found a disagreement.
func (r *EndingReport) Agree() bool {
	return r.Checks.agree() && r.Castling.agree() && r.DTZ.agree() && r.CastlingDTZ.agree()
}

// Checks are the comparisons of some positions.
type Checks struct {
	Table  Comparison `json:"table"`  // retro's tables, against the table checker
	Values Comparison `json:"values"` // retro's values, against minimax's

	// Moves are not compared again for DTZ.
	Moves   *Comparison `json:"moves,omitempty"`   // both solvers' moves, against the referee's
	Library *Comparison `json:"library,omitempty"` // the moves of all three, against the chess library's
}

func (c *Checks) agree() bool {
	return c == nil || c.Table.agree() && c.Values.agree() && c.Moves.agree() && c.Library.agree()
}

// Counts are positions by their result for the side to move.
type Counts struct {
	Win     int64 `json:"win"`
	Draw    int64 `json:"draw"`
	Loss    int64 `json:"loss"`
	Longest int   `json:"longest"` // in plies
}

func (c Counts) String() string {
	return fmt.Sprintf("%d wins, %d draws, %d losses, longest %d plies", c.Win, c.Draw, c.Loss, c.Longest)
}

// Seconds are the times that passed while each strategy ran. All but Retro run
// side by side.
type Seconds struct {
	Retro   float64 `json:"retro"`
	Minimax float64 `json:"minimax"`
	Checker float64 `json:"checker"`
	Moves   float64 `json:"moves"`
}

// A Comparison counts positions, and keeps the first disagreement among them.
type Comparison struct {
	Compared     int64         `json:"compared"`
	Wrong        int64         `json:"wrong"`
	Sampled      bool          `json:"sampled,omitempty"`
	Reach        *Reach        `json:"reach,omitempty"`   // of a sample of values
	Partial      []Reason      `json:"partial,omitempty"` // compared, but only the king's moves
	Skipped      []Reason      `json:"skipped,omitempty"`
	Disagreement *Disagreement `json:"disagreement,omitempty"`
}

func (c *Comparison) agree() bool { return c == nil || c.Disagreement == nil }

// A Reach says how far the search got in a sample of values.
type Reach struct {
	Plies  []int `json:"plies"`        // the distances at which it decided a win or a loss
	Missed []int `json:"missed_plies"` // the other distances in the sample
	Draws  int   `json:"draws"`        // those that it proved
}

// A Reason says why so many positions were not fully compared.
type Reason struct {
	Why       string `json:"reason"`
	Positions int64  `json:"positions"`
}

// count counts a position, given the error of a comparison there. It returns the
// error if that is not a disagreement.
func (c *Comparison) count(err error) error {
	c.Compared++
	if d, ok := errors.AsType[*Disagreement](err); ok {
		c.disagree(d)
		return nil
	}
	return err
}

func (c *Comparison) disagree(d *Disagreement) {
	c.Wrong++
	c.Disagreement = cmp.Or(c.Disagreement, d)
}

// add counts a comparison that came after c.
func (c *Comparison) add(later Comparison) {
	c.Compared += later.Compared
	c.Wrong += later.Wrong
	c.Partial = withReasons(c.Partial, later.Partial...)
	c.Skipped = withReasons(c.Skipped, later.Skipped...)
	if c.Disagreement == nil {
		c.Disagreement = later.Disagreement
	}
}

func (c *Comparison) skip(why string, positions int64) {
	c.Skipped = withReasons(c.Skipped, Reason{why, positions})
}

func withReasons(reasons []Reason, more ...Reason) []Reason {
	for _, m := range more {
		if i := slices.IndexFunc(reasons, func(r Reason) bool { return r.Why == m.Why }); i >= 0 {
			reasons[i].Positions += m.Positions
		} else {
			reasons = append(reasons, m)
		}
	}
	return reasons
}
