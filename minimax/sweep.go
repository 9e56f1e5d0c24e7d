package minimax

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/crosscheck/crosscheck/game"
)

// sweepMen is the most men in a position of a [Sweep].
const sweepMen = 4

var errTooManyMen = fmt.Errorf("%w: a sweep takes up to %d men", errors.ErrUnsupported, sweepMen)

// A Sweep searches forward from all the positions of an ending at once, one ply
// deeper each round. It is for those who want all their values: it has no budget,
// and takes seconds over an ending of four men even if asked for one position.
//
// A Sweep remembers every ending that it has searched, in 10 MiB for four men
// without pawns and 25 MiB with them. It uses all cores, and is safe for
// concurrent use.
type Sweep struct {
	spec        *game.Rules
	rules       *ruleset
	options     SweepOptions
	colorsAlike bool
	quiet       [64]*quietMoves // by code

	used   atomic.Int64 // bytes
	mu     sync.Mutex
	slices map[key]*slice
}

// SweepOptions configure a [Sweep].
type SweepOptions struct {
	// Clock makes its values those of [Solver.SolveClock] with the clock at zero.
	// Without it they are those of [Solver.Solve].
	Clock bool

	// Memory limits the bytes of its memo. Zero or less means no limit.
	Memory int64
}

// ErrMemory is the error of a [Sweep] whose memo would outgrow [SweepOptions.Memory].
var ErrMemory = errors.New("the sweep's memo does not fit in its memory")

// NewSweep returns a sweep that has searched nothing yet.
func NewSweep(rules *game.Rules, options SweepOptions) *Sweep {
	s := &Sweep{spec: rules, rules: newRuleset(rules), options: options, colorsAlike: colorsAlike(rules), slices: make(map[key]*slice)}
	for c, p := range s.rules.pieces {
		if p != nil {
			s.quiet[c] = quietMovesOf(p)
		}
	}
	return s
}

// reserve counts bytes against the limit, unless they do not fit.
func (s *Sweep) reserve(bytes int64) error {
	if used := s.used.Add(bytes); s.options.Memory > 0 && used > s.options.Memory {
		s.used.Add(-bytes)
		return ErrMemory
	}
	return nil
}

// Solve returns the value of p for the side to move.
//
// The error is that of ctx or [ErrMemory], or wraps [game.ErrIllegal], or wraps
// [errors.ErrUnsupported] if the position is one for a [Solver]: it has more than
// four men, or a man that can return to a square is open to capture en passant
// or, under a clock, resets it.
func (s *Sweep) Solve(ctx context.Context, p game.Position) (game.Value, error) {
	if p.Len() > sweepMen {
		return game.Value{}, errTooManyMen
	}
	b := board{rules: s.rules}
	k, err := b.admit(s.spec, p)
	if err != nil {
		return game.Value{}, err
	}
	found, err := s.newReader(ctx).score(k)
	if err != nil {
		return game.Value{}, err
	}
	return s.inTime(found).value(), nil
}

// inTime turns a win or a loss into a draw if the clock runs out before it.
func (s *Sweep) inTime(found score) score {
	if s.options.Clock && s.rules.afterReset(found) == draw {
		return draw
	}
	return found
}

// SolveSheet fills sheet with the values of the positions of a layout. The errors
// are those of [Sweep.Solve].
func (s *Sweep) SolveSheet(ctx context.Context, sheet *game.BitSheet, layout game.Layout) error {
	k, occupied, err := s.layoutKey(layout)
	if err != nil {
		return err
	}
	r := s.newReader(ctx)
	v, err := r.view(k)
	if err != nil {
		return err
	}
	*sheet = game.BitSheet{}
	for white := range (^occupied).All() {
		for black := range (^occupied).All() {
			found := v.at(white, black)
			if found != illegal && k.hasPass() {
				k.men = k.men.withSquare(0, white).withSquare(1, black)
				if found, err = r.score(s.rules.settlePass(k)); err != nil {
					return err
				}
			}
			if found == illegal {
				continue
			}
			if err := store(sheet, white, black, s.inTime(found)); err != nil {
				return err
			}
		}
	}
	return nil
}

// layoutKey returns the key of a layout, with both kings on a1.
func (s *Sweep) layoutKey(layout game.Layout) (k key, occupied game.SquareSet, err error) {
	if firstSlot+len(layout.Men) > sweepMen {
		return k, 0, errTooManyMen
	}
	if layout.Turn > game.Black {
		return k, 0, fmt.Errorf("%w: the side to move must be White or Black", game.ErrIllegal)
	}
	k.men = men(layout.Turn) << turnShift
	for i, m := range layout.Men {
		known := m.Color <= game.Black && 'A' <= m.Kind && m.Kind <= 'Z' && m.Kind != game.King
		if !known || s.rules.pieces[codeOf(m.Color, m.Kind)] == nil || m.Square > 63 || occupied.Has(m.Square) {
			return k, 0, fmt.Errorf("%w: man %d of the layout needs a kind of the rules and a square of its own", game.ErrIllegal, i+1)
		}
		k.men = k.men.withSquare(firstSlot+i, m.Square).withCode(firstSlot+i, codeOf(m.Color, m.Kind))
		occupied |= 1 << m.Square
	}
	if last := layout.EnPassant; last.From != last.To {
		passer := func(m game.Man) bool { return m.Square == last.To && m.Color != layout.Turn }
		if last.From > 63 || !slices.ContainsFunc(layout.Men, passer) {
			return k, 0, fmt.Errorf("%w: no man of the layout can just have played %v", game.ErrIllegal, last)
		}
		k.rights = passOf(last.From, last.To)
	}
	rooks := layout.Castling
	for _, c := range s.rules.castlings {
		if rook := (game.Man{Color: c.color, Kind: c.rook, Square: c.rookFrom.public()}); rooks.Has(rook.Square) && slices.Contains(layout.Men, rook) {
			k.rights |= c.right
			rooks &^= 1 << rook.Square
		}
	}
	if rooks != 0 {
		return k, 0, fmt.Errorf("%w: the layout has a right to castle with no rook for it", game.ErrIllegal)
	}
	return k.sorted(), occupied, nil
}

// store enters one value in a sheet.
func store(sheet *game.BitSheet, white, black game.Square, s score) error {
	king := game.SquareSet(1) << black
	switch {
	case s == draw:
		sheet.Draws[white] |= king
		return nil
	case s > draw:
		sheet.Wins[white] |= king
	default:
		sheet.Losses[white] |= king
	}
	plies := uint(s.plies())
	if sheet.Bits = max(sheet.Bits, bits.Len(plies)); sheet.Bits > len(sheet.Plies) {
		return fmt.Errorf("a sheet cannot hold a distance of %d plies", plies)
	}
	for i := range sheet.Bits {
		sheet.Plies[i][white] |= game.SquareSet(plies>>i&1) << black
	}
	return nil
}
