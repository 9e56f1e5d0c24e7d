package minimax

import (
	"context"

	"github.com/crosscheck/crosscheck/game"
)

// A reader is one goroutine's access to the scores of a sweep. It searches the
// slices that it finds missing.
type reader struct {
	*Sweep
	ctx   context.Context
	known map[key]*slice // spares it the sweep's lock
}

func (s *Sweep) newReader(ctx context.Context) *reader { return &reader{s, ctx, make(map[key]*slice)} }

// score returns the score of a legal position.
func (r *reader) score(k key) (score, error) {
	if k.hasPass() { // it has no place in a slice, but its successors do
		b := board{rules: r.rules}
		b.load(k)
		return r.best(b.appendMoves(nil))
	}
	v, err := r.view(k.sorted())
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
		if r.options.Clock && m.resets {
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

// view finds the slice of a sorted key, whatever the squares of the kings and any
// right to capture en passant.
func (r *reader) view(k key) (v view, err error) {
	if k.rights &^= passMask; k.rights == 0 {
		k.men, v.swapped, v.mirrors = r.canonical(k.men)
	}
	name := key{k.men &^ (kingsMask | turnMask), k.rights}
	for slot := firstSlot; k.men.has(slot); slot++ {
		if mayCastle := r.rules.forfeits[squareOf(k.men.square(slot))]&k.rights != 0; !mayCastle && !r.quiet[k.men.code(slot)].oneWay {
			v.others = v.others<<fieldBits | int(k.men.square(slot))
			name.men = name.men.withSquare(slot, anywhere)
		}
	}
	if v.slice, err = r.slice(name); err != nil {
		return v, err
	}
	v.scores = v.slice.scores[k.turn()]
	return v, nil
}

// canonical swaps the colours and reflects the one-way men, so that slices which
// are images of each other have one name.
func (s *Sweep) canonical(m men) (image men, swapped bool, in mirrors) {
	if s.colorsAlike {
		if twin := m.colorsSwapped(); twin.material() < m.material() {
			m, swapped = twin, true
		}
	}
	for slot := firstSlot; m.has(slot); slot++ {
		if s.quiet[m.code(slot)].oneWay {
			in = s.rules.mirrorsFor(m).folding(m.square(slot))
			break
		}
	}
	return m.reflected(in), swapped, in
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
func (r *reader) slice(name key) (*slice, error) {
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
