package oracle

import (
	"context"
	"math/bits"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A prover checks positions one by one against their successors.
type prover struct {
	probe   func(game.Position) (game.Value, error)
	options CheckOptions

	// While the other men stand still, most moves lead to positions that differ
	// only in the squares of the men in the last slots, who are to move. memo keeps
	// those moves' scores, indexed by these squares, so that the table is probed
	// about twice a position rather than once a move.
	memo  []score
	still int      // the number of the other men
	moves [64]move // a buffer

	findings // in the current part
}

// memoMen is the most men whose squares index a prover's memo.
const memoMen = 4

// provePart checks every position of a part.
func (p *prover) provePart(ctx context.Context, b board, placed int) (_ findings, err error) {
	p.findings = findings{}
	p.still = max(b.count-memoMen, slices.IndexFunc(b.men(), func(m man) bool { return m.color == b.turn }))
	size := 1 << (6 * (b.count - p.still))
	p.memo = slices.Grow(p.memo[:0], size)[:size]
	b.arrange(placed, p.still, func() bool {
		clear(p.memo)
		return b.arrange(p.still, b.count, func() bool {
			if err = p.provePlacement(&b); err == nil {
				err = ctx.Err()
			}
			return err == nil
		})
	})
	return p.findings, err
}

// provePlacement checks b, which has no rights, with all that it could have.
func (p *prover) provePlacement(b *board) error {
	if err := p.proveRights(b); err != nil || !p.options.Castling {
		return err
	}
	for rights := range subsets(b.rooksAtHome() & b.rightsOfKings()) {
		with := *b
		with.castling = rights
		if err := p.proveRights(&with); err != nil {
			return err
		}
	}
	return nil
}

// proveIllegal checks that b has no value, if the options ask for that.
func (p *prover) proveIllegal(b *board) error {
	if p.options.Illegal {
		if v, err := p.probe(b.position()); err == nil && v != (game.Value{}) {
			return &Flaw{Position: b.position(), Stored: v, Illegal: true, rules: b.referee.rules}
		}
	}
	return nil
}

// proveRights checks b with its castling rights, and each en passant right that it
// could have.
func (p *prover) proveRights(b *board) error {
	if !b.legal() {
		return p.proveIllegal(b)
	}
	if err := p.prove(b); err != nil {
		return err
	}
	for _, last := range b.openings(nil) {
		if with := *b; with.offerEnPassant(last) {
			if err := p.prove(&with); err != nil {
				return err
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
	switch {
	case b.last != game.Move{}:
		p.enPassant++
	case b.castling != 0:
		p.castling++
	default:
		p.tally.count(stored)
	}
	return nil
}

// implied returns the value of b's best move, or of the game's end.
func (p *prover) implied(b *board) (game.Value, error) {
	if outcome := b.claimed(); outcome.Over() {
		return game.Value{Result: outcome.Result}, nil
	}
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
	var plain game.SquareSet // the moves whose scores the memo may keep
	if slot >= p.still && b.castling == 0 {
		plain = ends.moves &^ m.PromotionZone &^ m.opening[m.square]
	}
	if p.options.DTZ {
		plain &^= m.zeroing[m.square]
	}
	ends.moves &^= plain

	for _, special := range b.appendCastlings(b.appendMoves(p.moves[:0], slot, ends), slot) {
		s, err := p.score(b, special)
		if err != nil {
			return 0, err
		}
		best = max(best, s)
	}

	if plain == 0 {
		return best, nil
	}
	index := 0 // b's own in the memo; a plain move changes one group of six bits
	for _, mover := range b.men()[p.still:] {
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
	if p.options.DTZ && b.resetsClock(m) {
		if limit := b.referee.rules.MoveLimit(); reply.Plies > limit {
			reply.Plies = limit // too late already, which no reset can mend
		} else {
			reply.Plies = 0
		}
	}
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
