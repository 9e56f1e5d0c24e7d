package solver

import (
	"sync"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
	"github.com/crosscheck/crosscheck/retro"
)

// Tables are retro's tables for one set of rules, with the referee that proves
// them. They are safe for concurrent use.
type Tables struct {
	*retro.Tablebase
	Referee *oracle.Referee

	// Reprove, if set before the first use, has every table proved again, even if
	// a proof is stored beside it.
	Reprove bool

	options retro.Options
	metric  metric
	proofs  proofs
	dtz     func() *Tables
}

// A metric says what a table's distances are to.
type metric string

const (
	dtm metric = "dtm" // the end of the game
	dtz metric = "dtz" // the next reset of the clock
)

// NewTables returns tables that are built, or loaded, as they are needed.
func NewTables(rules *game.Rules, options retro.Options) *Tables {
	t := &Tables{Tablebase: retro.New(rules, options), Referee: oracle.New(rules), options: options, metric: dtm}
	t.dtz = sync.OnceValue(func() *Tables {
		return &Tables{Tablebase: t.Tablebase.DTZ(), Referee: t.Referee, Reprove: t.Reprove, options: options, metric: dtz, dtz: t.dtz}
	})
	return t
}

// DTZ returns the tables whose values, and proofs, are of DTZ. They share the
// memory limit and the folder of t.
func (t *Tables) DTZ() *Tables { return t.dtz() }
