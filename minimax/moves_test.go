package minimax_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/minimax"
)

func TestMoves(t *testing.T) {
	const forward, berolina = "customPiece1 = p:fWifnD\npawnTypes = p", "customPiece1 = p:mfFcefWimfnA\npawnTypes = p"
	for _, test := range []struct {
		name, rules, fen string
		from, want       string // the moves of one man, without their first square
	}{
		{"double step", "", "7k/8/8/8/8/8/P7/7K w", "a2", "a3 a4"},
		{"no jump", "", "7k/8/8/8/8/n7/P7/7K w", "a2", ""},
		{"promotions", "", "1n5k/P7/8/8/8/8/8/7K w", "a7", "a8b a8n a8q a8r b8b b8n b8q b8r"},
		{"no promotion to choose", "promotionPieceTypes = -", "7k/P7/8/8/8/8/8/7K w", "a7", ""},
		{"pin", "", "r6k/8/8/8/8/8/N7/K7 w", "a2", ""},
		{"x-ray", "", "r6k/8/8/8/8/8/K7/8 w", "a2", "b1 b2 b3"},
		{"en passant", "", "8/8/7k/8/1pP5/7K/8/8 b - c3", "b4", "b3 c3"},
		{"en passant ends a check", "", "8/8/8/3k4/1pP5/7K/8/8 b - c3", "b4", "c3"},
		{"en passant opens a rank", "", "8/8/8/8/kpP4R/7K/8/8 b - c3", "b4", "b3"},
		{"castling", "", "4k3/8/8/8/8/8/8/R3K2R w KQ", "e1", "c1 d1 d2 e2 f1 f2 g1"},
		{"castling, one right", "", "r3k2r/8/8/8/8/8/8/4K3 b q", "e8", "c8 d7 d8 e7 f7 f8"},
		{"castling out of check", "", "4r1k1/8/8/8/8/8/8/R3K2R w KQ", "e1", "d1 d2 f1 f2"},
		{"castling through and into check", "", "2kr2r1/8/8/8/8/8/8/R3K2R w KQ", "e1", "e2 f1 f2"},
		{"castling past an attack on the rook", "", "1r5k/8/8/8/8/8/8/R3K3 w Q", "e1", "c1 d1 d2 e2 f1 f2"},
		{"castling past a man", "", "7k/8/8/8/8/8/8/RN2K3 w Q", "e1", "d1 d2 e2 f1 f2"},
		{"the game is over", hill, "7k/8/8/8/4K3/8/8/8 b", "h8", ""},
		{"forward pawn checks", forward, "8/8/K7/8/k7/8/P7/8 b", "a4", "b3 b4"},
		{"forward pawn sees through the king", forward, "8/8/8/8/8/1k6/1P6/K7 b", "b3", "a3 a4 c2 c3 c4"},
		{"forward pawn captures two ahead", forward, "7k/8/8/8/n7/8/P7/7K w", "a2", "a3 a4"},
		{"berolina en passant", berolina, "7k/8/8/8/1pP5/8/8/7K b - b3", "b4", "a3 b3 c3"},
		{"nightrider", "customPiece1 = h:NN", "7k/8/8/8/8/1n6/8/H6K w", "a1", "b3 c2 e3 g4"},
		{"blocked leap", "customPiece1 = h:nN", "7k/8/8/8/8/8/n7/H6K w", "a1", "c2"},
		{"two steps to one square", "customPiece1 = h:R2D", "7k/8/8/8/8/8/8/H6K w", "a1", "a2 a3 b1 c1"},
	} {
		t.Run(test.name, func(t *testing.T) {
			rules := variant(t, test.rules)
			moves, err := minimax.New(rules, minimax.Options{}).Moves(parse(t, rules, test.fen))
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, m := range moves {
				if rest, ok := strings.CutPrefix(m.String(), test.from); ok {
					got = append(got, rest)
				}
			}
			slices.Sort(got)
			if got := strings.Join(got, " "); got != test.want {
				t.Errorf("%s: %s goes to %q, want %q", test.fen, test.from, got, test.want)
			}
		})
	}
}
