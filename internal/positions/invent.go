package positions

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// InventMen returns four men that may join the kings.
func InventMen(s *Source, rules *game.Rules) []game.Man {
	men, choices := make([]game.Man, game.MaxMen-2), extras(rules)
	for i := range men {
		men[i] = Pick(s, choices...)
	}
	return men
}

// WithKings returns the material of up to four men and the kings.
func WithKings(men ...game.Man) game.Material {
	m, err := game.NewMaterial(append(slices.Clip(men), game.Man{Color: game.White, Kind: game.King}, game.Man{Color: game.Black, Kind: game.King})...)
	if err != nil {
		panic(err)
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

// Invent returns a legal position of m, without an en passant right. Each byte places
// one man, on another square if he cannot stand on that one. A king that must not be in
// check moves on, and Invent fails only if no square is safe for him.
func Invent(s *Source, referee *oracle.Referee, m game.Material) (game.Position, bool) {
	turn, men := game.Color(s.Choose(2)), m.Men()
	var taken game.SquareSet
	for i, man := range men {
		piece, _ := referee.Rules().Piece(man.Color, man.Kind)
		free, square := piece.Squares&^taken, game.Square(s.Choose(64))
		if free == 0 {
			return game.Position{}, false
		}
		if !free.Has(square) {
			others := slices.Collect(free.All())
			square = others[int(square)%len(others)]
		}
		men[i].Square, taken = square, taken|1<<square
	}
	waiting := &men[slices.IndexFunc(men, func(m game.Man) bool { return m.Kind == game.King && m.Color != turn })]
	for range 64 {
		if p, ok := Place(referee, turn, men); ok {
			return p, true
		}
		waiting.Square = (waiting.Square + 1) % 64
	}
	return game.Position{}, false
}

// Place returns the position of the men, if it is legal.
func Place(referee *oracle.Referee, turn game.Color, men []game.Man) (game.Position, bool) {
	p, err := game.NewPosition(turn, men...)
	return p, err == nil && referee.Legal(p) == nil
}

// MenBytes returns what [InventMen] turns into a list that starts with the men.
func MenBytes(rules *game.Rules, men []game.Man) []byte {
	data := make([]byte, game.MaxMen-2)
	for i, man := range men {
		data[i] = byte(slices.Index(extras(rules), game.Man{Color: man.Color, Kind: man.Kind}))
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
	if s := s.Take(3); s.Choose(2) == 1 {
		p = crowded(s, referee, p)
	}
	if s := s.Take(6); s.Choose(2) == 1 {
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

// Pinning may put the king of the side to move and an enemy rider on one line, with a man
// between them. That is the one who can be captured en passant, if any can.
func Pinning(s *Source, referee *oracle.Referee, p game.Position) game.Position {
	men := slices.Collect(p.Men())
	last, passed := p.EnPassant()
	wanted, shield, near, far := s.Choose(2) == 1, Pick(s, men...).Square, 1+s.Choose(3), 1+s.Choose(3)
	if passed {
		shield = last.To
	}
	rider, ride, ok := pickStep(s, referee.Rules(), men, p.Turn().Other(), func(step game.Step) bool { return step.Captures && step.Range > 1 })
	if !wanted || !ok {
		return p
	}
	king := &men[slices.IndexFunc(men, func(m game.Man) bool { return m.Kind == game.King && m.Color == p.Turn() })]
	rider.Square, king.Square = shifted(shield, times(ride.Leap, -far)), shifted(shield, times(ride.Leap, near))
	q, ok := Place(referee, p.Turn(), men)
	if q = q.WithEnPassant(last); !ok || referee.Legal(q) != nil {
		return p
	}
	return q
}

// shifted wraps around at the edges of the board.
func shifted(s game.Square, by game.Offset) game.Square {
	return game.SquareAt((s.File()+by.Files)&7, (s.Rank()+by.Ranks)&7)
}
