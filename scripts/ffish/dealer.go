package main

import (
	"math/rand/v2"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// A testCase is the position that some moves lead to.
type testCase struct {
	start, end        game.Position
	startClock, clock int
	moves             []game.Move
}

// A dealer makes short random games that favour en passant, castling, the limit on
// moves, and the end of the game.
type dealer struct {
	referee      *oracle.Referee
	random       *rand.Rand
	kinds, pawns []game.Kind
}

func newDealer(referee *oracle.Referee, random *rand.Rand) *dealer {
	d := &dealer{referee: referee, random: random, kinds: referee.Rules().Kinds()}
	for _, kind := range d.kinds {
		if piece, _ := referee.Rules().Piece(game.White, kind); piece.InitialZone|piece.PromotionZone != 0 {
			d.pawns = append(d.pawns, kind)
		}
	}
	return d
}

func (d *dealer) oneIn(n int) bool { return d.random.IntN(n) == 0 }

// cases returns every position of some games, reached by its moves. One with an
// en passant right also comes as a start, so that the engine reads our FEN of it.
func (d *dealer) cases(games int) []testCase {
	const plies = 3
	var cases []testCase
	for range games {
		start, clock := d.position(), 0
		if d.oneIn(4) {
			clock = max(0, d.referee.Rules().MoveLimit()-2)
		}
		c := testCase{start: start, end: start, startClock: clock, clock: clock}
		cases = append(cases, c)
		for range plies {
			move, next, ok := d.move(c.end)
			if !ok {
				break
			}
			if c.clock++; d.referee.ResetsClock(c.end, move) {
				c.clock = 0
			}
			c.moves, c.end = append(slices.Clip(c.moves), move), next
			cases = append(cases, c)
			if _, ok := next.EnPassant(); ok {
				cases = append(cases, testCase{start: next, end: next})
			}
		}
	}
	return cases
}

func (d *dealer) position() game.Position {
	kinds, size := d.kinds, min(game.MaxMen, 3+d.random.IntN(game.MaxMen))
	if len(d.pawns) > 0 && d.oneIn(2) {
		kinds = d.pawns
	}
	color := func() game.Color { return game.Color(d.random.IntN(2)) }
	for {
		men, rights := d.kings()
		// The others keep to three files, where they meet more often.
		left := d.random.IntN(6)
		for len(men) < size && len(kinds) > 0 {
			at := game.SquareAt(left+d.random.IntN(3), d.random.IntN(8))
			men = append(men, game.Man{Color: color(), Kind: kinds[d.random.IntN(len(kinds))], Square: at})
		}
		if p, err := game.NewPosition(color(), men...); err == nil && d.referee.Legal(p.WithCastling(rights)) == nil {
			return p.WithCastling(rights)
		}
	}
}

// kings places the kings: anywhere, in a corner, or at home with a rook that may
// castle.
func (d *dealer) kings() (men []game.Man, rights game.SquareSet) {
	for c := range game.Black + 1 {
		at := game.Square(d.random.IntN(64))
		if ways := d.referee.Rules().Castlings(c); len(ways) > 0 && d.oneIn(8) {
			way := ways[d.random.IntN(len(ways))]
			at, rights = way.KingFrom, rights|1<<way.RookFrom
			men = append(men, game.Man{Color: c, Kind: way.Rook, Square: way.RookFrom})
		} else if d.oneIn(4) {
			at = game.SquareAt(7*d.random.IntN(2), 7*d.random.IntN(2))
		}
		men = append(men, game.Man{Color: c, Kind: game.King, Square: at})
	}
	return men, rights
}

// move picks a legal move: one that allows en passant if there is any, and just
// after such a move, a capture. Half the time, one that ends the game does as well.
func (d *dealer) move(p game.Position) (move game.Move, next game.Position, ok bool) {
	_, mayCapture := p.EnPassant()
	mayEnd := d.oneIn(2)
	moves := d.referee.Moves(p)
	d.random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	for _, move = range moves {
		next, _ = d.referee.Play(p, move) // the move is the referee's own
		if _, allows := next.EnPassant(); allows || mayCapture && next.Len() < p.Len() || mayEnd && d.referee.Outcome(next).Over() {
			break
		}
	}
	return move, next, len(moves) > 0
}
