package oracle

import (
	"context"
	"math/bits"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A prover checks positions one by one against their successors.
type prover struct {
	probe func(game.Position) (game.Value, error)

	// While the waiting side stands still, most moves lead to positions that
	// differ only in the squares of the moving side. memo keeps those moves'
	// scores, indexed by these squares, so that the table is probed about twice
	// a position rather than once a move.
	memo    []score
	waiting int      // the number of that side's men, who take the first slots
	moves   [64]move // a buffer

	findings // in the current part
}

type findings struct {
	tally     Tally // of the positions without an en passant right
	enPassant int64
}

// provePart checks every legal position of a part.
func (p *prover) provePart(ctx context.Context, b board) (_ findings, err error) {
	p.findings = findings{}
	p.waiting = slices.IndexFunc(b.men(), func(m man) bool { return m.color == b.turn })
	size := 1 << (6 * (b.count - p.waiting))
	p.memo = slices.Grow(p.memo[:0], size)[:size]
	b.arrange(1, p.waiting, func() bool {
		clear(p.memo)
		return b.arrange(p.waiting, b.count, func() bool {
			if !b.legal() {
				return true
			}
			if err = p.prove(&b); err == nil {
				err = p.proveEnPassant(&b)
			}
			if err == nil {
				err = ctx.Err()
			}
			return err == nil
		})
	})
	return p.findings, err
}

// proveEnPassant checks b with each en passant right that it could have.
func (p *prover) proveEnPassant(b *board) error {
	for _, m := range b.men() {
		if m.color == b.turn {
			continue
		}
		for from := range (m.opens[m.square] &^ b.occupied).All() {
			if !m.reachFrom(from, b.occupied&^only(m.square)).moves.Has(m.square) {
				continue
			}
			if with := *b; with.offerEnPassant(game.Move{From: from, To: m.square}) {
				if err := p.prove(&with); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// prove checks that the value stored for b is the one that its moves imply.
func (p *prover) prove(b *board) error {
	stored, err := p.lookUp(b)
	if err != nil {
		return err
	}
	implied, err := p.implied(b)
	if err != nil {
		return err
	}
	if stored != implied {
		return &Flaw{Position: b.position(), Stored: stored, Implied: implied, rules: b.referee.rules}
	}
	if b.last == (game.Move{}) {
		p.tally.count(stored)
	} else {
		p.enPassant++
	}
	return nil
}

// implied returns the value of b's best move, or of the game's end.
func (p *prover) implied(b *board) (game.Value, error) {
	best := illegal
	for slot, m := range b.men() {
		if m.color == b.turn {
			s, err := p.bestOf(b, slot)
			if err != nil {
				return game.Value{}, err
			}
			best = max(best, s)
		}
	}
	switch {
	case best != illegal:
		return best.value(), nil
	case b.checker(b.turn) != nil:
		return game.Value{Result: game.Loss}, nil
	}
	return game.Value{Result: b.referee.rules.Stalemate()}, nil
}

// bestOf returns the score of the best move by the man in a slot.
func (p *prover) bestOf(b *board, slot int) (best score, err error) {
	m := b.slots[slot]
	ends := b.ends(m)
	plain := ends.moves &^ m.PromotionZone &^ m.opening[m.square]
	ends.moves &^= plain

	for _, special := range b.appendMoves(p.moves[:0], slot, ends) {
		s, err := p.score(b, special)
		if err != nil {
			return 0, err
		}
		best = max(best, s)
	}

	index := 0 // b's own in the memo; a plain move changes one group of six bits
	for _, mover := range b.men()[p.waiting:] {
		index = index<<6 | int(mover.square)
	}
	memo, unit := p.memo, 1<<(6*(b.count-1-slot))
	for ; plain != 0; plain &= plain - 1 {
		to := game.Square(bits.TrailingZeros64(uint64(plain)))
		s := &memo[index^int(m.square^to)*unit]
		if *s == unscored {
			if *s, err = p.score(b, move{Move: game.Move{From: m.square, To: to}, slot: uint8(slot), victim: to}); err != nil {
				return 0, err
			}
		}
		best = max(best, *s)
	}
	return best, nil
}

// score returns what m is worth to the side that makes it.
func (p *prover) score(b *board, m move) (score, error) {
	next, legal := b.play(m)
	if !legal {
		return illegal, nil
	}
	reply, err := p.lookUp(&next)
	switch reply.Result {
	case game.Loss:
		return winNow - score(reply.Plies+1), err
	case game.Win:
		return lossNow + score(reply.Plies+1), err
	}
	return drawn, err
}

// lookUp returns the value stored for b, or a flaw if it has none.
func (p *prover) lookUp(b *board) (game.Value, error) {
	position := b.position()
	v, err := p.probe(position)
	decisive := (v.Result == game.Win || v.Result == game.Loss) && 0 <= v.Plies && v.Plies <= maxPlies
	if err != nil || !decisive && v != (game.Value{Result: game.Draw}) {
		return game.Value{}, &Flaw{Position: position, Stored: v, Err: err, rules: b.referee.rules}
	}
	return v, nil
}

// A score ranks moves, the best highest: quick wins, slow wins, draws, slow
// losses, quick losses, and last the illegal.
type score int32

const (
	maxPlies = 1_000_000

	unscored score = 0
	illegal  score = 1
	lossNow  score = 2 // plus the plies
	drawn          = lossNow + maxPlies + 2
	winNow         = drawn + maxPlies + 2 // minus the plies
)

func (s score) value() game.Value {
	switch {
	case s > drawn:
		return game.Value{Result: game.Win, Plies: int(winNow - s)}
	case s < drawn:
		return game.Value{Result: game.Loss, Plies: int(s - lossNow)}
	}
	return game.Value{Result: game.Draw}
}
