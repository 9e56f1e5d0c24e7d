package game

// A Color is White or Black.
type Color uint8

// The two sides.
const (
	White Color = iota
	Black
)

// Other returns the opposing side.
func (c Color) Other() Color { return c ^ 1 }

func (c Color) String() string {
	if c == White {
		return "White"
	}
	return "Black"
}

// A Kind is a man's letter, from 'A' to 'Z'. The [Rules] say how it moves.
type Kind byte

// The kinds of standard chess. Only King means the same under all rules.
const (
	King   Kind = 'K'
	Queen  Kind = 'Q'
	Rook   Kind = 'R'
	Bishop Kind = 'B'
	Knight Kind = 'N'
	Pawn   Kind = 'P'
)

func (k Kind) String() string { return string(rune(k)) }

// kindOrder is the order in which a side's men are listed.
const kindOrder = "KQRBNACDEFGHIJLMOSTUVWXYZP"

// kindPlaces gives a kind's place in kindOrder, counted from 1, and 0 for a
// byte that is no kind.
var kindPlaces = func() (places [256]uint8) {
	for i := range len(kindOrder) {
		places[kindOrder[i]] = uint8(i + 1)
	}
	return places
}()

// kindsByPlace is the inverse of kindPlaces.
var kindsByPlace = func() (kinds [32]Kind) {
	copy(kinds[1:], []Kind(kindOrder))
	return kinds
}()

// A Man is a piece or pawn on the board.
type Man struct {
	Color  Color
	Kind   Kind
	Square Square
}

// Letter returns the man's letter in FEN: a capital for White.
func (m Man) Letter() byte {
	if m.Color == Black {
		return byte(m.Kind) + 'a' - 'A'
	}
	return byte(m.Kind)
}
