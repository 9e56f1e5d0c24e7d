package diagnose

import (
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/diagnose/traps"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/oracle"
)

func TestBuildersFailAndAreRecognised(t *testing.T) {
	pairs := []game.Attacked{traps.KnightAsN.Trap, {White: 2, Black: 3}, {White: 9, Black: 4}}
	for _, b := range traps.Attacks() {
		if b.Pieces != "" {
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
	b := traps.QueensAndKnights
	if output, err := b.Output(t.Context(), b.Trap); err != nil || output != "Impossible\n\n" {
		t.Errorf("on its trap it gives %q and %v", output, err)
	}
	printed := make(map[game.Attacked]game.Board)
	for i := range 64 {
		pair := game.Attacked{White: 1 + i/8, Black: 1 + i%8}
		board, err := b.Board(t.Context(), pair)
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
