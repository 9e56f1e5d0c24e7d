package minimax

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"sync"

	"github.com/crosscheck/crosscheck/game"
)

// sweepMen is the most men in a position of a [Sweep].
const sweepMen = 4

// A Sweep searches forward from all the positions of an ending at once, one ply
// deeper each round. It is for those who want all their values: it has no budget,
// and takes seconds over an ending of four men even if asked for one position.
//
// A Sweep remembers every ending that it has searched, in 10 MiB for four men
// without pawns and 25 MiB with them. It uses all cores, and is safe for
// concurrent use.
type Sweep struct {
	rules       *ruleset
	hasClock    bool
	colorsAlike bool
	quiet       [64]*quietMoves // by code

	mu     sync.Mutex
	slices map[men]*slice
}

// NewSweep returns a sweep whose values are those of [Solver.Solve].
func NewSweep(rules *game.Rules) *Sweep {
	s := &Sweep{rules: newRuleset(rules), colorsAlike: colorsAlike(rules), slices: make(map[men]*slice)}
	for c, p := range s.rules.pieces {
		if p != nil {
			s.quiet[c] = quietMovesOf(p)
		}
	}
	return s
}

// NewClockSweep returns a sweep whose values are those of [Solver.SolveClock] with
// the clock at zero.
func NewClockSweep(rules *game.Rules) *Sweep {
	s := NewSweep(rules)
	s.hasClock = true
	return s
}

// SolveSheet fills sheet with the values of the positions of a layout.
//
// The error is that of ctx, or wraps [game.ErrIllegal], or wraps
// [errors.ErrUnsupported] if the layout is one for a [Solver]: it has more than
// four men or castling rights, or a man that can return to a square is open to
// capture en passant or, under a clock, resets it.
func (s *Sweep) SolveSheet(ctx context.Context, sheet *game.BitSheet, layout game.Layout) error {
	k, occupied, err := s.layoutKey(layout)
	if err != nil {
		return err
	}
	r := s.newReader(ctx)
	v, err := r.view(k.men)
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
			if s.hasClock && s.rules.afterReset(found) == draw {
				found = draw
			}
			if err := store(sheet, white, black, found); err != nil {
				return err
			}
		}
	}
	return nil
}

// layoutKey returns the key of a layout, with both kings on a1.
func (s *Sweep) layoutKey(layout game.Layout) (k key, occupied game.SquareSet, err error) {
	if firstSlot+len(layout.Men) > sweepMen || layout.Castling != 0 {
		return k, 0, fmt.Errorf("%w: a sweep takes up to %d men, and no castling rights", errors.ErrUnsupported, sweepMen)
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

// A reader is one goroutine's access to the scores of a sweep. It searches the
// slices that it finds missing.
type reader struct {
	*Sweep
	ctx   context.Context
	known map[men]*slice // spares it the sweep's lock
}

func (s *Sweep) newReader(ctx context.Context) *reader { return &reader{s, ctx, make(map[men]*slice)} }

// score returns the score of a legal position.
func (r *reader) score(k key) (score, error) {
	if k.hasPass() { // it has no place in a slice, but its successors do
		b := board{rules: r.rules}
		b.load(k)
		return r.best(b.appendMoves(nil))
	}
	v, err := r.view(k.men.sorted())
	if err != nil {
		return draw, err
	}
	return v.at(k.men.square(0), k.men.square(1)), nil
}

// best returns the score of the best of some moves, or lost if there are none.
func (r *reader) best(moves []move) (score, error) {
	best := lost
	for _, m := range moves {
		next, err := r.score(m.next)
		if err != nil {
			return draw, err
		}
		if r.hasClock && m.resets {
			next = r.rules.afterReset(next)
		}
		best = max(best, next.earlier())
	}
	return best, nil
}

// A view is the part of a slice where only the kings' squares vary.
type view struct {
	slice   *slice
	scores  []score
	others  int // the squares of the other free men, as in a cell's number
	swapped bool
	mirrors mirrors
}

// view finds the slice of some sorted men, whatever the squares of the kings.
func (r *reader) view(m men) (v view, err error) {
	if r.colorsAlike {
		if swapped := m.colorsSwapped(); swapped.material() < m.material() {
			m, v.swapped = swapped, true
		}
	}
	for slot := firstSlot; m.has(slot); slot++ {
		if r.quiet[m.code(slot)].oneWay {
			v.mirrors = r.rules.mirrorsFor(m).folding(m.square(slot))
			m = m.reflected(v.mirrors)
			break
		}
	}
	name := m &^ (kingsMask | turnMask)
	for slot := firstSlot; m.has(slot); slot++ {
		if !r.quiet[m.code(slot)].oneWay {
			v.others = v.others<<fieldBits | int(m.square(slot))
			name = name.withSquare(slot, 0)
		}
	}
	if v.slice, err = r.slice(name); err != nil {
		return v, err
	}
	v.scores = v.slice.scores[m.turn()]
	return v, nil
}

// material returns the codes of the men, and nothing else.
func (m men) material() men { return m & 0xfc0_fc0_fc0_fc0_000 }

func (v *view) at(white, black game.Square) score {
	if v.swapped {
		white, black = mirrorRanks.reflectSquare(black), mirrorRanks.reflectSquare(white)
	}
	white, black = v.mirrors.reflectSquare(white), v.mirrors.reflectSquare(black)
	return v.scores[v.slice.cell(white, int(black)<<(v.slice.rowBits-fieldBits)|v.others)]
}

// slice returns a slice once it has been searched. No move leads back to the
// slice that it left, so the slices' locks are never taken in a circle.
func (r *reader) slice(name men) (*slice, error) {
	if s := r.known[name]; s != nil {
		return s, nil
	}
	r.mu.Lock()
	s := r.slices[name]
	if s == nil {
		s = newSlice(r.Sweep, name)
		r.slices[name] = s
	}
	r.mu.Unlock()

	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.searched {
		if err := s.search(r.ctx); err != nil {
			return nil, err
		}
		s.searched = true
	}
	r.known[name] = s
	return s, nil
}
