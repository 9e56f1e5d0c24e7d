package verify

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/internal/report/label"
)

// An EndingReport says what was compared in an ending, and what came of it.
type EndingReport struct {
	Material string `json:"material"`
	label.Rules
	SubEndings []string `json:"sub_endings"`

	// Exhaustive is false if all but the table checker saw only a sample.
	Exhaustive bool `json:"exhaustive"`

	// White and Black count the positions by the side to move. They are nil
	// unless the table is proved.
	White *Counts `json:"white,omitempty"`
	Black *Counts `json:"black,omitempty"`

	Table   Comparison `json:"table"`   // retro's tables, against the table checker
	Values  Comparison `json:"values"`  // retro's values, against minimax's
	Moves   Comparison `json:"moves"`   // both solvers' moves, against the referee's
	Library Comparison `json:"library"` // the moves of all three, against the chess library's

	Seconds Seconds `json:"seconds"`
}

// Agree reports whether no comparison found a disagreement.
func (r *EndingReport) Agree() bool {
	return r.Table.Disagreement == nil && r.Values.Disagreement == nil &&
		r.Moves.Disagreement == nil && r.Library.Disagreement == nil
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
	Partial      []Reason      `json:"partial,omitempty"` // compared, but only the king's moves
	Skipped      []Reason      `json:"skipped,omitempty"`
	Disagreement *Disagreement `json:"disagreement,omitempty"`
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
