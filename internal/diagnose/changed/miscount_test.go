package changed

import (
	"math/rand/v2"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

func TestRightCountIsTheOracles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for men := range 200 {
		var board game.Board
		for range men {
			board[random.IntN(64)] = "QRBNqrbn"[random.IntN(8)]
		}
		if got, want := Miscount(0).Count(&board), oracle.Attacked(board); got != want {
			t.Fatalf("counted %v, want %v, on\n%v", got, want, board)
		}
	}
}

func TestMiscounts(t *testing.T) {
	// Ra1 and Nd2 attack bb1, which hides bc1. That attacks Nd2, which Ba5 defends.
	board := game.Board{0: 'R', 1: 'b', 2: 'b', 11: 'N', 32: 'B'}
	for s, want := range map[Miscount]game.Attacked{
		0:                 {White: 1, Black: 1},
		SeesThrough:       {White: 1, Black: 2},
		CountsOwnMen:      {White: 2, Black: 1},
		CountsEveryAttack: {White: 1, Black: 2},
		CountsAttackers:   {White: 2, Black: 1},
		MovesKnightAsKing: {White: 1, Black: 2},
	} {
		if got := s.Count(&board); got != want {
			t.Errorf("miscount %d counts %v, want %v", s, got, want)
		}
	}
}
