package contest

import (
	"fmt"

	"github.com/crosscheck/crosscheck/game"
)

// A Placement numbers a kpk position whose men are on different squares. It is
// far cheaper to make than a [game.Position], and can index a table.
type Placement uint32

// Placements is more than any Placement.
const Placements = 2 * 64 * 64 * 64

// Place returns the placement of three men, whether or not they share a square. The
// black king's square is its lowest digit, in base 64.
func Place(turn game.Color, pawn, whiteKing, blackKing game.Square) Placement {
	return Placement(turn)<<18 | Placement(pawn)<<12 | Placement(whiteKing)<<6 | Placement(blackKing)
}

// placeApart is [Place] for men that must be on different squares.
func placeApart(turn game.Color, pawn, whiteKing, blackKing game.Square) (Placement, error) {
	switch {
	case pawn == whiteKing || pawn == blackKing:
		return 0, fmt.Errorf("two men stand on %v", pawn)
	case whiteKing == blackKing:
		return 0, fmt.Errorf("two men stand on %v", whiteKing)
	}
	return Place(turn, pawn, whiteKing, blackKing), nil
}

// Position returns the position that p numbers.
func (p Placement) Position() game.Position {
	position, _ := game.NewPosition(game.Color(p>>18), // only men on one square could fail
		game.Man{Color: game.White, Kind: game.King, Square: game.Square(p >> 6 % 64)},
		game.Man{Color: game.White, Kind: game.Pawn, Square: game.Square(p >> 12 % 64)},
		game.Man{Color: game.Black, Kind: game.King, Square: game.Square(p % 64)})
	return position
}

// PlacementOf returns the placement of p, which must be of [Material].
func PlacementOf(p game.Position) Placement {
	return Place(p.Turn(), p.Man(1).Square, p.Man(0).Square, p.Man(2).Square)
}

// Append appends p in contest notation.
func (p Placement) Append(text []byte) []byte {
	for _, square := range [...]Placement{p >> 6, p >> 12, p} {
		text = append(text, 'a'+byte(square%8), '1'+byte(square/8%8), ' ')
	}
	return append(text, "wb"[p>>18])
}

// String returns p in contest notation.
func (p Placement) String() string { return string(p.Append(make([]byte, 0, positionWidth))) }
