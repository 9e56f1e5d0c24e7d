package retro

import (
	"sync"

	"github.com/crosscheck/crosscheck/game"
)

// A pieceSet is the pieces of some rules, each spelt out when first needed.
type pieceSet struct {
	rules *game.Rules
	dtz   bool // distances count to the next reset of the clock, not to mate

	pieces    [2]['Z' - 'A' + 1]func() *piece
	mirrored  ['Z' - 'A' + 1]func() bool // Black's piece is White's, turned around
	castlers  map[game.Square]func() *piece
	kingGoals [2]uint64
}

var colors = [...]game.Color{game.White, game.Black}

func newPieceSet(rules *game.Rules, dtz bool) *pieceSet {
	ps := &pieceSet{rules: rules, dtz: dtz, castlers: map[game.Square]func() *piece{}}
	for _, color := range colors {
		for _, kind := range rules.Kinds() {
			if p, ok := rules.Piece(color, kind); ok {
				ps.pieces[color][kind-'A'] = sync.OnceValue(func() *piece { return newPiece(color, kind, p, dtz) })
			}
		}
		for _, way := range rules.Castlings(color) {
			ps.castlers[way.RookFrom] = sync.OnceValue(func() *piece { return ps.piece(color, way.Rook).withRight(way) })
		}
		king, _ := rules.Piece(color, game.King) // all rules have one
		ps.kingGoals[color] = uint64(king.Goal)
	}
	for _, kind := range rules.Kinds() {
		white, black := ps.pieces[game.White][kind-'A'], ps.pieces[game.Black][kind-'A']
		ps.mirrored[kind-'A'] = sync.OnceValue(func() bool {
			return white != nil && black != nil && white().mapsTo(black(), halfTurn)
		})
	}
	return ps
}

// piece returns a kind that the rules have, other than the king.
func (ps *pieceSet) piece(color game.Color, kind game.Kind) *piece {
	return ps.pieces[color][kind-'A']()
}

// pieceOf returns the piece of a man other than a king, given the squares of the
// rooks that may castle.
func (ps *pieceSet) pieceOf(man game.Man, castling game.SquareSet) *piece {
	if castling.Has(man.Square) {
		return ps.castlers[man.Square]()
	}
	return ps.piece(man.Color, man.Kind)
}

// treatsColorsAlike reports whether Black's king and men of some kinds are
// White's, turned around.
func (ps *pieceSet) treatsColorsAlike(kinds []game.Kind) bool {
	for _, kind := range kinds {
		if !ps.mirrored[kind-'A']() {
			return false
		}
	}
	return halfTurn.squares(ps.kingGoals[game.White]) == ps.kingGoals[game.Black]
}

// must returns a value that was built from parts known to be valid.
func must[T any](value T, err error) T {
	if err != nil {
		panic("retro: " + err.Error())
	}
	return value
}
