package game

// A Layout is all of a position but the squares of the kings. It stands for the
// 4,096 positions that differ only in those.
type Layout struct {
	Turn      Color
	Men       []Man     // all but the kings, in any order
	EnPassant Move      // as for [Position.WithEnPassant]
	Castling  SquareSet // as for [Position.WithCastling]
}

// A KingSet is a set of placements of the two kings: for each square of the
// white king, the squares of the black one.
type KingSet [64]SquareSet

// A BitSheet holds the values of the positions of a [Layout], a bit of each at a
// time. An illegal position is in none of its sets.
//
// Where the kings stand so that the layout's rights cannot exist, or so that its
// capture en passant is not legal, the sheet may hold anything.
type BitSheet struct {
	Wins, Draws, Losses KingSet

	// Plies[i] holds the wins and losses whose distance has bit i set, for i
	// below Bits. The rest of Plies means nothing.
	Plies [12]KingSet
	Bits  int
}

// Value returns the value for one placement of the kings, and the zero value if
// the position is illegal.
func (s *BitSheet) Value(white, black Square) Value {
	var v Value
	switch {
	case s.Wins[white].Has(black):
		v.Result = Win
	case s.Losses[white].Has(black):
		v.Result = Loss
	case s.Draws[white].Has(black):
		v.Result = Draw
	}
	for i := range s.Bits {
		v.Plies |= int(s.Plies[i][white]>>black&1) << i
	}
	return v
}
