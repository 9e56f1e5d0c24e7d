package positions

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// WithCastling may give p rights to castle. For each, it brings the king home and turns
// one of the other men into the rook. It passes over a right that is not legal.
func WithCastling(s *Source, referee *oracle.Referee, p game.Position) game.Position {
	for color := range game.Color(2) {
		for _, way := range referee.Rules().Castlings(color) {
			if s.Choose(2) == 1 {
				p = withRight(referee, p, color, way)
			}
		}
	}
	return p
}

func withRight(referee *oracle.Referee, p game.Position, color game.Color, way game.Castling) game.Position {
	men := slices.Collect(p.Men())
	last, _ := p.EnPassant()
	rook := slices.IndexFunc(men, func(m game.Man) bool {
		return m.Kind != game.King && !p.Castling().Has(m.Square) && (last == game.Move{} || m.Square != last.To)
	})
	if rook < 0 {
		return p
	}
	king := slices.IndexFunc(men, func(m game.Man) bool { return m.Kind == game.King && m.Color == color })
	men[king].Square, men[rook] = way.KingFrom, game.Man{Color: color, Kind: way.Rook, Square: way.RookFrom}
	q, err := game.NewPosition(p.Turn(), men...)
	if q = q.WithEnPassant(last).WithCastling(p.Castling() | 1<<way.RookFrom); err != nil || referee.Legal(q) != nil {
		return p
	}
	return q
}
