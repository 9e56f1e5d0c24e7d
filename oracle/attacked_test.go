package oracle_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// drawn returns the board whose top ranks are given, from rank 8 down.
func drawn(ranks ...string) game.Board {
	var b game.Board
	for i, rank := range ranks {
		copy(b[(7-i)*8:], strings.ReplaceAll(rank, ".", "\x00"))
	}
	return b
}

func TestAttacked(t *testing.T) {
	tests := []struct {
		name  string
		board game.Board
		want  game.Attacked
	}{
		{"empty", drawn(), game.Attacked{}},
		{"friends do not count", drawn("QQ......", "......rr"), game.Attacked{}},
		{"a rook attacks a bishop, but not back", drawn("R......b"), game.Attacked{Black: 1}},
		{"a bishop attacks a rook, but not back", drawn("R.......", ".b......"), game.Attacked{White: 1}},
		{"a slider stops at the first man", drawn("Q.n.n..."), game.Attacked{Black: 1}},
		{"a friend shields an enemy", drawn("RB.....n"), game.Attacked{}},
		{"a knight jumps", drawn("NB......", "BBr....."), game.Attacked{White: 1, Black: 1}},
		{"two attackers count once", drawn("R..n...R"), game.Attacked{Black: 1}},
		{"lines do not wrap round", drawn("b.......", ".......Q"), game.Attacked{}},
		{"more moves than the library has room for", drawn(
			"QQQQQQQQ", "Q......Q", "Q......Q", "Q......Q", "Q......Q", "Q......Q", "Q......Q", "QQQQQQQb"),
			game.Attacked{White: 1, Black: 1}},
	}
	for _, test := range tests {
		if got := oracle.Attacked(test.board); got != test.want {
			t.Errorf("%s: Attacked = %+v, want %+v", test.name, got, test.want)
		}
		if got, err := oracle.LibraryAttacked(test.board); got != test.want || err != nil {
			t.Errorf("%s: LibraryAttacked = %+v, %v, want %+v", test.name, got, err, test.want)
		}
	}
}

func TestAttackedAgreesWithLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for men := range 128 {
		var b game.Board
		for range men {
			b[random.IntN(64)] = "QRBNqrbn"[random.IntN(8)]
		}
		want, err := oracle.LibraryAttacked(b)
		if got := oracle.Attacked(b); got != want || err != nil {
			t.Fatalf("Attacked = %+v, but the library says %+v, %v\n%v", got, want, err, b)
		}
	}
}

func TestLibraryAttackedRefusesOtherLetters(t *testing.T) {
	for _, letter := range []string{"K", "p", "\xff"} {
		if _, err := oracle.LibraryAttacked(drawn(letter)); err == nil {
			t.Errorf("LibraryAttacked accepts %q", letter)
		}
	}
}
