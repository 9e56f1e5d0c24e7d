package solver

import (
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
	"github.com/crosscheck/crosscheck/retro"
)

// Tables are retro's tables for one set of rules, with the referee that proves
// them. They are a [Solver], and safe for concurrent use.
type Tables struct {
	*retro.Tablebase
	Referee *oracle.Referee

	proofs proofs
}

// NewTables returns tables that are built, or loaded, as they are needed.
func NewTables(rules *game.Rules, options retro.Options) *Tables {
	return &Tables{Tablebase: retro.New(rules, options), Referee: oracle.New(rules)}
}

// Name returns [Retro].
func (*Tables) Name() string { return Retro }
