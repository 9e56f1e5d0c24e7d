package agreement

import (
	"math/rand/v2"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// castlingKept is the size of a sample of the positions with a right to castle.
const castlingKept = 20_000

// newRandom returns the same numbers every time, so that reports can be repeated.
func newRandom() *rand.Rand { return rand.New(rand.NewPCG(1, 1)) }

// castlingPositions returns the positions of m with a right to castle: all of them
// up to four men, and else a sample.
func castlingPositions(referee *oracle.Referee, m game.Material) (kept []game.Position) {
	random, seen := newRandom(), 0
	for p := range referee.CastlingPositions(m) {
		if seen++; len(kept) < castlingKept || m.Len() <= sweptMen {
			kept = append(kept, p)
		} else if i := random.IntN(seen); i < len(kept) {
			kept[i] = p
		}
	}
	return kept
}

// randomPositions draws so many placements of m, and returns the distinct legal
// positions among them. It asks no table, so a wrong one cannot hide a position.
func randomPositions(referee *oracle.Referee, m game.Material, draws int) []game.Position {
	random := newRandom()
	men := m.Men()
	var positions []game.Position
	seen := make(map[game.Position]bool)
	for range draws {
		for i := range men {
			men[i].Square = game.Square(random.IntN(64))
		}
		p, err := game.NewPosition(game.Color(random.IntN(2)), men...)
		if err == nil && !seen[p] && referee.Legal(p) == nil {
			positions, seen[p] = append(positions, p), true
		}
	}
	return positions
}

// withEnPassant adds the positions with an en passant right that follow from
// the given ones in one ply.
func withEnPassant(referee *oracle.Referee, positions []game.Position) ([]game.Position, error) {
	for _, p := range positions {
		for _, m := range referee.Moves(p) {
			man, _ := p.At(m.From)
			if piece, _ := referee.Rules().Piece(man.Color, man.Kind); !piece.InitialZone.Has(m.From) {
				continue
			}
			next, err := referee.Play(p, m)
			if err != nil {
				return nil, err
			}
			if _, ok := next.EnPassant(); ok {
				positions = append(positions, next)
			}
		}
	}
	return positions, nil
}
