package oracle

import (
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/crosscheck/crosscheck/game"
)

// A Referee knows what one set of rules allows. It is safe for concurrent use.
type Referee struct {
	rules  *game.Rules
	pieces [2][256]*piece // by colour and kind

	twinsFound sync.Once
	twins      map[*piece]*piece // the men of chess that move alike
}

// New returns a referee for rules.
func New(rules *game.Rules) *Referee {
	r := &Referee{rules: rules}
	for _, color := range []game.Color{game.White, game.Black} {
		for _, kind := range append([]game.Kind{game.King}, rules.Kinds()...) {
			if rule, ok := rules.Piece(color, kind); ok {
				r.pieces[color][kind] = newPiece(color, kind, rule)
			}
		}
	}
	return r
}

// Rules returns the rules that r plays by.
func (r *Referee) Rules() *game.Rules { return r.rules }

// Legal returns nil if p is legal, and otherwise an error that gives the cause
// and wraps [game.ErrIllegal].
func (r *Referee) Legal(p game.Position) error {
	var b board
	return r.admit(&b, p)
}

// admit sets up p on an empty board, unless it is illegal.
func (r *Referee) admit(b *board, p game.Position) error {
	if err := r.rules.Validate(p); err != nil {
		return err
	}
	b.setUp(r, p)
	waiting := p.Turn().Other()
	switch m := b.checker(waiting); {
	case m == nil:
		return nil
	case m.kind == game.King:
		return fmt.Errorf("%w: the kings are next to each other", game.ErrIllegal)
	default:
		return fmt.Errorf("%w: %v is in check from %v, but it is %v's move", game.ErrIllegal, waiting, m.square, p.Turn())
	}
}

// InCheck reports whether the side to move is in check.
func (r *Referee) InCheck(p game.Position) bool {
	var b board
	return b.setUp(r, p) && b.checker(b.turn) != nil
}

// Checkers returns the squares of the men that attack a side's king. The position need
// not be legal.
func (r *Referee) Checkers(p game.Position, side game.Color) (squares game.SquareSet) {
	var b board
	if !b.setUp(r, p) {
		return 0
	}
	king := b.king(side)
	for _, m := range b.men() {
		if m.color != side && m.attacks(king, b.occupied) {
			squares |= only(m.square)
		}
	}
	return squares
}

// Moves returns the legal moves of p, which must be legal: man by man, and each
// man's from a1 to h8, with castling after the king's other moves. There are none
// once the game is over.
func (r *Referee) Moves(p game.Position) []game.Move {
	var b board
	if !b.setUp(r, p) {
		return nil
	}
	legal := b.moves(make([]move, 0, 64))
	moves := make([]game.Move, len(legal))
	for i, m := range legal {
		moves[i] = m.Move
	}
	return moves
}

// Play returns the position after m, or an error if p or m is not legal. The
// result has an en passant right only if a legal move uses it.
func (r *Referee) Play(p game.Position, m game.Move) (game.Position, error) {
	var b board
	if err := r.admit(&b, p); err != nil {
		return game.Position{}, err
	}
	if candidate, ok := b.find(m); ok {
		if next, legal := b.play(candidate); legal {
			return next.position(), nil
		}
	}
	return game.Position{}, fmt.Errorf("%v is not a legal move in %s", m, r.rules.FEN(p))
}

// ResetsClock reports whether m, a legal move in p, starts the count of
// [game.Rules.MoveLimit] anew: in chess, whether it is a capture or a pawn's move.
func (r *Referee) ResetsClock(p game.Position, m game.Move) bool {
	var b board
	if !b.setUp(r, p) {
		return false
	}
	candidate, ok := b.find(m)
	return ok && b.resetsClock(candidate)
}

// find returns the candidate that is written as m.
func (b *board) find(m game.Move) (move, bool) {
	slot := b.slotAt(m.From)
	if slot < 0 || b.slots[slot].color != b.turn || b.claimed().Over() {
		return move{}, false
	}
	for _, candidate := range b.appendCastlings(b.appendMoves(make([]move, 0, 32), slot, b.ends(b.slots[slot])), slot) {
		if candidate.Move == m {
			return candidate, true
		}
	}
	return move{}, false
}

// Positions yields every legal position of m that has no right to castle or to
// capture en passant, once: White to move and then Black, each in the order of the
// men's squares. It yields none if the rules lack one of m's kinds.
func (r *Referee) Positions(m game.Material) iter.Seq[game.Position] {
	return func(yield func(game.Position) bool) {
		for _, turn := range []game.Color{game.White, game.Black} {
			b, ok := r.unplaced(turn, m.Men())
			if !ok || !b.arrange(0, b.count, func() bool { return !b.legal() || yield(b.position()) }) {
				return
			}
		}
	}
}

// board returns p as a board, unless it has no men or one that the rules lack.
func (r *Referee) board(p game.Position) (b board, ok bool) {
	ok = b.setUp(r, p)
	return b, ok
}

// setUp is [Referee.board] in place, since a board is large.
func (b *board) setUp(r *Referee, p game.Position) bool {
	b.referee, b.count, b.turn, b.castling = r, p.Len(), p.Turn(), p.Castling()
	for i := range b.count {
		m := p.Man(i)
		b.slots[i] = man{r.pieces[m.Color][m.Kind], m.Square}
		b.occupied |= only(m.Square)
	}
	if last, ok := p.EnPassant(); ok {
		b.last = last
	}
	return b.complete()
}

// unplaced returns a board whose men have yet to be given squares, unless there
// are none or the rules lack one.
func (r *Referee) unplaced(turn game.Color, men []game.Man) (board, bool) {
	b := board{referee: r, count: len(men), turn: turn}
	for i, m := range men {
		b.slots[i].piece = r.pieces[m.Color][m.Kind]
	}
	return b, b.complete()
}

func (b *board) complete() bool {
	return b.count > 0 && !slices.ContainsFunc(b.men(), func(m man) bool { return m.piece == nil })
}
