package oracle

import (
	"cmp"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
)

// A Flaw is a position at which a table cannot be true. Either Stored differs
// from Implied, and the wrong entry is this one or a successor's; or Implied is
// unknown, because the probe failed here or gave no win, draw or loss with a
// possible distance; or the position is illegal, and has a value.
type Flaw struct {
	Position game.Position
	Stored   game.Value // what the table says
	Implied  game.Value // what its successors, or the end of the game, say
	Err      error      // the probe's error, if it gave one

	// Illegal says that the position is not legal, and so should have no value.
	// Position is zero if a king shares its square with another man.
	Illegal bool

	// Mirror, if not zero, is a mirror image of Position that must have the same
	// value. Implied is then what the table and the successors say of Mirror.
	Mirror game.Position

	rules *game.Rules
	men   string // names the position if Position cannot
}

func (f *Flaw) Error() string {
	rules := f.rules
	if rules == nil {
		rules = game.Chess()
	}
	fen := cmp.Or(f.men, rules.FEN(f.Position))
	switch {
	case f.Illegal:
		return fmt.Sprintf("%s: the table says %v, but the position is illegal", fen, f.Stored)
	case f.Err != nil:
		return fmt.Sprintf("%s: the table cannot be probed: %v", fen, f.Err)
	case f.Stored == game.Value{}:
		return fmt.Sprintf("%s: the table has no value", fen)
	case f.Implied.Result == game.Unknown:
		return fmt.Sprintf("%s: the table has a malformed value: result %v, plies %d", fen, f.Stored.Result, f.Stored.Plies)
	case f.Mirror != game.Position{}:
		return fmt.Sprintf("%s: the table says %v, but %v for its mirror image %s", fen, f.Stored, f.Implied, rules.FEN(f.Mirror))
	}
	return fmt.Sprintf("%s: the table says %v, but the moves imply %v", fen, f.Stored, f.Implied)
}

// Unwrap returns the probe's error.
func (f *Flaw) Unwrap() error { return f.Err }
