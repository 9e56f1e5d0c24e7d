package construct

import (
	"math/bits"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/game"
)

// boardOf reads men such as "Qa1 nb3".
func boardOf(t testing.TB, men string) (board game.Board) {
	t.Helper()
	for man := range strings.FieldsSeq(men) {
		square, err := game.ParseSquare(man[1:])
		if err != nil {
			t.Fatal(err)
		}
		board[square] = man[0]
	}
	return board
}

func TestCounts(t *testing.T) {
	for _, test := range []struct {
		why, men string
		want     game.Attacked
	}{
		{"empty board", "", pair(0, 0)},
		{"friends do not count", "Qa1 Qa2 Nb3", pair(0, 0)},
		{"longest diagonals", "Ba1 nh8 Nh1 ba8", pair(1, 1)},
		{"longest lines", "Ra1 ba8 bh1", pair(0, 2)},
		{"longest lines, backwards", "rh8 Ba8 Bh1", pair(2, 0)},
		{"a friend blocks", "Ra1 Ba4 na8", pair(0, 0)},
		{"an enemy blocks", "Ra1 na4 na8", pair(0, 1)},
		{"attacked twice, counted once", "Ra1 Rh8 na8", pair(0, 1)},
		{"a knight leaps", "Nb1 Bb2 Rc2 nd2 rc3", pair(2, 2)},
		{"a queen does not", "Qb1 nc3", pair(1, 0)},
		{"no wrapping", "Qh4 na5 na4 na6", pair(0, 1)},
		{"no wrapping for knights", "Nh4 ra7 rb6 rb2 ra3 ra5", pair(0, 0)},
		{"a queen's eight lines", "Qd4 nd8 nh8 nh4 ng1 nd1 na1 na4 na7", pair(0, 8)},
		{"a knight's eight leaps", "nd4 Rb3 Rb5 Rc2 Rc6 Re2 Re6 Rf3 Rf5", pair(8, 0)},
		{"other letters are empty squares", "Ra1 Ka4 pa5 na8", pair(0, 1)},
	} {
		board := boardOf(t, test.men)
		if got := Attacked(board); got != test.want {
			t.Errorf("%s: bitboards count %v, want %v", test.why, got, test.want)
		}
		if got, err := AttackedBySAT(board); got != test.want || err != nil {
			t.Errorf("%s: the encoding counts %v, %v; want %v", test.why, got, err, test.want)
		}
	}
}

// mirrorImages returns a board's eight rotations and reflections.
func mirrorImages(board game.Board) (images [8]game.Board) {
	for i := range images {
		for square, letter := range board {
			file, rank := square%8^7*(i&1), square/8^7*(i>>1&1)
			if i&4 != 0 {
				file, rank = rank, file
			}
			images[i][game.SquareAt(file, rank)] = letter
		}
	}
	return images
}

// A refutation is only a proof if every board has an image that the formula allows.
func TestBreakingSymmetryKeepsAnImageOfEachBoard(t *testing.T) {
	e := encode(allKinds)
	e.breakSymmetry()
	random := rand.New(rand.NewPCG(1, 2))
	boards, allowed := 40, 0
	if testing.Short() {
		boards = 3
	}
	for range boards {
		var board game.Board
		for square := range board {
			board[square] = "QRBNqrbn\x00"[random.IntN(9)]
		}
		before := allowed
		for _, image := range mirrorImages(board) {
			if e.given(e.facts(image)).Solve() == satisfiable {
				allowed++
			}
		}
		if allowed == before {
			t.Errorf("every image is ruled out of\n%v", board)
		}
	}
	if allowed > boards*8/2 {
		t.Errorf("%d of %d images are allowed; most should be ruled out", allowed, boards*8)
	}
}

func TestTotalizerForcesTheCountOfEveryInput(t *testing.T) {
	const size = 7
	var f cnf
	var inputs []literal
	for range size {
		inputs = append(inputs, f.variable())
	}
	sum := f.count(inputs)
	for set := range uint(1 << size) {
		var facts []literal
		for i, input := range inputs {
			facts = append(facts, is(input, set>>i&1 != 0))
		}
		for n := range size + 1 {
			allowed := f.given(append(sum.equals(n), facts...)).Solve() == satisfiable
			if allowed != (n == bits.OnesCount(set)) {
				t.Fatalf("inputs %07b: a count of %d is allowed: %t", set, n, allowed)
			}
		}
	}
}

func BenchmarkAttacked(b *testing.B) {
	var l layout
	l.put(0x00ff_0f00_1234_5678, white, queen)
	l.put(0x7700_f0f0_0000_0000, black, knight)
	for b.Loop() {
		l.attacked()
	}
}
