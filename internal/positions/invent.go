package positions

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// InventMaterial returns an ending of least to most men.
func InventMaterial(s *Source, rules *game.Rules, least, most int) game.Material {
	men := []game.Man{{Color: game.White, Kind: game.King}, {Color: game.Black, Kind: game.King}}
	choices := extras(rules)
	for range least - len(men) + s.Choose(most-least+1) {
		men = append(men, Pick(s, choices...))
	}
	m, err := game.NewMaterial(men...)
	if err != nil {
		panic(err) // most is more than game.MaxMen
	}
	return m
}

// extras lists the men that may join the kings. The last kind, which is the pawn
// if there is one, has the most rules, and so comes first and as often as all
// the others together.
func extras(rules *game.Rules) []game.Man {
	kinds := rules.Kinds()
	last := len(kinds) - 1
	var men []game.Man
	for _, kind := range append(slices.Repeat(kinds[last:], max(last, 1)), kinds[:last]...) {
		men = append(men, game.Man{Color: game.White, Kind: kind}, game.Man{Color: game.Black, Kind: kind})
	}
	return men
}

// Invent returns a legal position of m, without an en passant right. If the
// squares that s gives are not legal, it strides on through all placements, and
// it fails only if a great many are not.
func Invent(s *Source, referee *oracle.Referee, m game.Material) (game.Position, bool) {
	const (
		stride   = 0x9e3779b9 // odd, so that no placement comes twice
		attempts = 1 << 16
	)
	men := m.Men()
	placement := uint64(s.Choose(2))
	for i := range men {
		placement |= uint64(s.Choose(64)) << (1 + 6*i)
	}
	for range attempts {
		for i := range men {
			men[i].Square = game.Square(placement >> (1 + 6*i) & 63)
		}
		if p, ok := Place(referee, game.Color(placement&1), men); ok {
			return p, true
		}
		placement += stride
	}
	return game.Position{}, false
}

// Place returns the position of the men, if it is legal.
func Place(referee *oracle.Referee, turn game.Color, men []game.Man) (game.Position, bool) {
	p, err := game.NewPosition(turn, men...)
	return p, err == nil && referee.Legal(p) == nil
}

// MaterialBytes returns what [InventMaterial], with a least of three men, turns into m.
func MaterialBytes(rules *game.Rules, m game.Material) []byte {
	data := []byte{byte(m.Len() - 3)}
	for _, man := range m.Men() {
		if man.Kind != game.King {
			data = append(data, byte(slices.Index(extras(rules), man)))
		}
	}
	return data
}

// PositionBytes returns what [Invent] turns into p, if p is legal.
func PositionBytes(p game.Position) []byte {
	data := []byte{byte(p.Turn())}
	for man := range p.Men() {
		data = append(data, byte(man.Square))
	}
	return data
}

// Nearby returns p with one man on a neighbouring square, or p itself if that is
// not legal. A memo that p has spoilt is likely to show it there.
func Nearby(s *Source, referee *oracle.Referee, p game.Position) game.Position {
	men := slices.Collect(p.Men())
	man := &men[s.Choose(len(men))]
	man.Square = shifted(man.Square, game.Offset{Files: s.Choose(3) - 1, Ranks: s.Choose(3) - 1})
	if q, ok := Place(referee, Pick(s, game.White, game.Black), men); ok {
		return q
	}
	return p
}

// Interacting may bring the men of p to where they bear on each other: close together,
// or into a position with an en passant right.
func Interacting(s *Source, referee *oracle.Referee, p game.Position) game.Position {
	if s.Choose(2) == 1 {
		p = crowded(s, referee, p)
	}
	if s.Choose(2) == 1 {
		p = passing(s, referee, p)
	}
	return p
}

// crowded returns p with its men drawn into a corner of 4 by 4 squares, which may
// be anywhere, or p itself if that is not legal. There they block and pin.
func crowded(s *Source, referee *oracle.Referee, p game.Position) game.Position {
	file, rank := s.Choose(5), s.Choose(5)
	men := slices.Collect(p.Men())
	for i, man := range men {
		men[i].Square = game.SquareAt(file+man.Square.File()%4, rank+man.Square.Rank()%4)
	}
	if q, ok := Place(referee, p.Turn(), men); ok {
		return q
	}
	return p
}

// shifted wraps around at the edges of the board.
func shifted(s game.Square, by game.Offset) game.Square {
	return game.SquareAt((s.File()+by.Files)&7, (s.Rank()+by.Ranks)&7)
}
