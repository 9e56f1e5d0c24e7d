package diagnose

import (
	"context"
	"fmt"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/diagnose/traps"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/oracle"
)

// DiagnoseAttacks returns a sentence for each mistake that explains the boards
// that a failing program printed for some pairs.
func DiagnoseAttacks(ctx context.Context, printed map[game.Attacked]game.Board) ([]string, error) {
	wrong := 0
	for pair, board := range printed {
		if oracle.Attacked(board) != pair {
			wrong++
		}
	}
	var sentences []string
	for _, b := range traps.Attacks() {
		if wrong > 0 && b.Miscount.Accepts(printed) {
			sentences = append(sentences, diagnosis(b.Habit, wrong))
		}
	}
	b := traps.QueensAndKnights
	if sentences != nil || len(printed)-wrong < manyBoards || !usesOnly(printed, b.Pieces) {
		return sentences, nil
	}
	if board, err := b.Board(ctx, b.Trap); board != nil || err != nil {
		return nil, err
	}
	return []string{fmt.Sprintf("all %s boards seen match a solver that %s, and SAT proves that those cannot make the pair %s",
		harness.Number(len(printed)), b.Habit, contest.FormatPair(b.Trap))}, nil
}

func usesOnly(printed map[game.Attacked]game.Board, pieces string) bool {
	for _, board := range printed {
		if strings.Trim(strings.ToUpper(string(board[:])), pieces+"\x00") != "" {
			return false
		}
	}
	return true
}

// DiagnoseLetters returns a sentence if output, which is not in the format of
// attacks, would be right for the pairs but for its letter for the knight.
func DiagnoseLetters(pairs []game.Attacked, output []byte) []string {
	mended := strings.NewReplacer("N", "K", "n", "k").Replace(string(output))
	read, err := contest.ReadBoards(strings.NewReader(mended), len(pairs))
	if err != nil || mended == string(output) {
		return nil
	}
	for i, board := range read.Results {
		if board == nil || oracle.Attacked(*board) != pairs[i] {
			return nil
		}
	}
	return []string{"the output matches a solver that " + traps.KnightAsN.Habit + ", and is otherwise right"}
}

// diagnosis says that a builder with the habit gives all of the wrong answers.
func diagnosis(habit string, wrong int) string {
	if wrong == 1 {
		return "the only wrong answer matches a solver that " + habit
	}
	return fmt.Sprintf("all %s wrong answers match a solver that %s", harness.Number(wrong), habit)
}
