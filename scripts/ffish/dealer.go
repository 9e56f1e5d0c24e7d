package main

import (
	"math/rand/v2"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// A testCase is the position that some moves lead to.
type testCase struct {
	start, end game.Position
	moves      []game.Move
}

// A dealer makes short random games that favour en passant.
type dealer struct {
	referee      *oracle.Referee
	random       *rand.Rand
	kinds, pawns []game.Kind
}

func newDealer(rules *game.Rules, random *rand.Rand) *dealer {
	d := &dealer{referee: oracle.New(rules), random: random, kinds: rules.Kinds()}
	for _, kind := range d.kinds {
		if piece, _ := rules.Piece(game.White, kind); piece.InitialZone != 0 {
			d.pawns = append(d.pawns, kind)
		}
	}
	return d
}

// cases returns every position of some games, reached by its moves. One with an
// en passant right also comes as a start, so that the engine reads our FEN of it.
func (d *dealer) cases(games int) []testCase {
	const plies = 3
	var cases []testCase
	for range games {
		start := d.position()
		c := testCase{start: start, end: start}
		cases = append(cases, c)
		for range plies {
			move, next, ok := d.move(c.end)
			if !ok {
				break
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
	kinds := d.kinds
	if len(d.pawns) > 0 && d.random.IntN(2) == 0 {
		kinds = d.pawns
	}
	square := func() game.Square { return game.Square(d.random.IntN(64)) }
	color := func() game.Color { return game.Color(d.random.IntN(2)) }
	for {
		men := []game.Man{{Color: game.White, Kind: game.King, Square: square()}, {Color: game.Black, Kind: game.King, Square: square()}}
		// The others keep to three files, where they meet more often.
		left := d.random.IntN(6)
		for len(men) < game.MaxMen && len(kinds) > 0 {
			at := game.SquareAt(left+d.random.IntN(3), d.random.IntN(8))
			men = append(men, game.Man{Color: color(), Kind: kinds[d.random.IntN(len(kinds))], Square: at})
		}
		if p, err := game.NewPosition(color(), men...); err == nil && d.referee.Legal(p) == nil {
			return p
		}
	}
}

// move picks a legal move: one that allows en passant if there is any, and just
// after such a move, a capture.
func (d *dealer) move(p game.Position) (move game.Move, next game.Position, ok bool) {
	_, mayCapture := p.EnPassant()
	moves := d.referee.Moves(p)
	d.random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	for _, move = range moves {
		next, _ = d.referee.Play(p, move) // the move is the referee's own
		if _, allows := next.EnPassant(); allows || mayCapture && next.Len() < p.Len() {
			break
		}
	}
	return move, next, len(moves) > 0
}

func countEnPassant(cases []testCase) int {
	n := 0
	for _, c := range cases {
		if _, ok := c.end.EnPassant(); ok {
			n++
		}
	}
	return n
}
