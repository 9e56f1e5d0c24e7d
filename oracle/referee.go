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
	if err := r.rules.Validate(p); err != nil {
		return err
	}
	b, _ := r.board(p)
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
	b, ok := r.board(p)
	return ok && b.checker(b.turn) != nil
}

// Moves returns the legal moves of p, which must be legal: man by man, and each
// man's from a1 to h8, with castling after the king's other moves. There are none
// once the game is over.
func (r *Referee) Moves(p game.Position) []game.Move {
	b, ok := r.board(p)
	if !ok {
		return nil
	}
	legal := b.moves()
	moves := make([]game.Move, len(legal))
	for i, m := range legal {
		moves[i] = m.Move
	}
	return moves
}

// Play returns the position after m, or an error if p or m is not legal. The
// result has an en passant right only if a legal move uses it.
func (r *Referee) Play(p game.Position, m game.Move) (game.Position, error) {
	if err := r.Legal(p); err != nil {
		return game.Position{}, err
	}
	b, _ := r.board(p)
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
	b, ok := r.board(p)
	if !ok {
		return false
	}
	candidate, ok := b.find(m)
	return ok && b.resetsClock(candidate)
}

// find returns the candidate that is written as m.
func (b *board) find(m game.Move) (move, bool) {
	for _, candidate := range b.candidates(make([]move, 0, 64)) {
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
func (r *Referee) board(p game.Position) (board, bool) {
	b := board{referee: r, count: p.Len(), turn: p.Turn(), castling: p.Castling()}
	for i := range b.count {
		m := p.Man(i)
		b.slots[i] = man{r.pieces[m.Color][m.Kind], m.Square}
		b.occupied |= only(m.Square)
	}
	if last, ok := p.EnPassant(); ok {
		b.last = last
	}
	return b, b.complete()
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
