package positions

import (
	"math/rand/v2"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// Random draws so many placements of m, and returns the distinct legal positions
// among them. Unlike [Sample] it asks no table, so a wrong one cannot hide a position.
func Random(referee *oracle.Referee, m game.Material, random *rand.Rand, draws int) (drawn []game.Position) {
	men := m.Men()
	seen := make(map[game.Position]bool)
	for range draws {
		for i := range men {
			men[i].Square = game.Square(random.IntN(64))
		}
		if p, ok := Place(referee, game.Color(random.IntN(2)), men); ok && !seen[p] {
			drawn, seen[p] = append(drawn, p), true
		}
	}
	return drawn
}

// AppendPassed adds the positions with an en passant right that follow from the
// given ones in one ply. Random placements have no such right.
func AppendPassed(referee *oracle.Referee, list []game.Position) ([]game.Position, error) {
	for _, p := range list {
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
				list = append(list, next)
			}
		}
	}
	return list, nil
}
