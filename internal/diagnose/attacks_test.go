package diagnose

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/oracle"
)

func TestRightCountIsTheOracles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for men := range 200 {
		var board game.Board
		for range men {
			board[random.IntN(64)] = "QRBNqrbn"[random.IntN(8)]
		}
		if got, want := miscount(0).count(&board), oracle.Attacked(board); got != want {
			t.Fatalf("counted %v, want %v, on\n%v", got, want, board)
		}
	}
}

func TestMiscounts(t *testing.T) {
	// Ra1 and Nd2 attack bb1, which hides bc1. That attacks Nd2, which Ba5 defends.
	board := game.Board{0: 'R', 1: 'b', 2: 'b', 11: 'N', 32: 'B'}
	for s, want := range map[miscount]game.Attacked{
		0:                 {White: 1, Black: 1},
		seesThrough:       {White: 1, Black: 2},
		countsOwnMen:      {White: 2, Black: 1},
		countsEveryAttack: {White: 1, Black: 2},
		countsAttackers:   {White: 2, Black: 1},
		movesKnightAsKing: {White: 1, Black: 2},
	} {
		if got := s.count(&board); got != want {
			t.Errorf("miscount %d counts %v, want %v", s, got, want)
		}
	}
}

func TestBuildersFailAndAreRecognised(t *testing.T) {
	pairs := []game.Attacked{crowded, {White: 2, Black: 3}, {White: 9, Black: 4}}
	for _, b := range Attacks() {
		if b.pieces != "" {
			continue // it prints no wrong board, and has its own test
		}
		output, err := b.Output(t.Context(), pairs...)
		if err != nil {
			t.Fatal(err)
		}
		got := DiagnoseLetters(pairs, []byte(output))
		if read, err := contest.ReadBoards(strings.NewReader(output), len(pairs)); err == nil {
			if oracle.Attacked(*read.Results[0]) == b.Trap {
				t.Errorf("%s passes its trap", b.Name)
			}
			printed := make(map[game.Attacked]game.Board)
			for i, board := range read.Results {
				printed[pairs[i]] = *board
			}
			got = mustDiagnose(t, printed)

			printed[game.Attacked{White: 1}] = game.Board{}
			if got := mustDiagnose(t, printed); got != nil {
				t.Errorf("%s with a board that no mistake explains: %q", b.Name, got)
			}
		}
		if len(got) != 1 || !strings.Contains(got[0], b.Habit) {
			t.Errorf("%s is diagnosed as %q", b.Name, got)
		}
	}
}

func TestQueensAndKnights(t *testing.T) {
	b := queensAndKnights
	if output, err := b.Output(t.Context(), b.Trap); err != nil || output != "Impossible\n\n" {
		t.Errorf("on its trap it gives %q and %v", output, err)
	}
	printed := make(map[game.Attacked]game.Board)
	for i := range 64 {
		pair := game.Attacked{White: 1 + i/8, Black: 1 + i%8}
		board, err := b.board(t.Context(), pair)
		if err != nil {
			t.Fatal(err)
		}
		printed[pair] = *board
	}
	if got := mustDiagnose(t, printed); len(got) != 1 || !strings.Contains(got[0], b.Habit) {
		t.Errorf("it is diagnosed as %q", got)
	}
	printed[game.Attacked{}] = game.Board{30: 'r'}
	if got := mustDiagnose(t, printed); got != nil {
		t.Errorf("with a rook it is diagnosed as %q", got)
	}
}

func mustDiagnose(t *testing.T, printed map[game.Attacked]game.Board) []string {
	t.Helper()
	sentences, err := DiagnoseAttacks(t.Context(), printed)
	if err != nil {
		t.Fatal(err)
	}
	return sentences
}
