package solver

import (
	"context"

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

// Solve looks p up. Tables know nothing of repetition, so after a history in which
// a position has stood twice, a win or a loss is unknown.
func (t *Tables) Solve(ctx context.Context, p game.Position, history ...game.Position) (game.Value, error) {
	value, err := t.Probe(ctx, p)
	if value.Result != game.Draw && Repeats(p, history) {
		return game.Value{}, err
	}
	return value, err
}

// Repeats reports whether any position of a game has stood more than once. Until
// one has, the history changes no value.
func Repeats(p game.Position, history []game.Position) bool {
	if len(history) == 0 {
		return false
	}
	seen := map[game.Position]bool{p: true}
	for _, earlier := range history {
		seen[earlier] = true
	}
	return len(seen) <= len(history)
}
