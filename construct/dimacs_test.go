package construct

import (
	"bytes"
	"strings"
	"testing"

	"github.com/go-air/gini"
	"github.com/go-air/gini/z"

	"github.com/crosscheck/crosscheck/game"
)

// solveExport reads a formula back, and its model as the comments tell a user to.
func solveExport(t *testing.T, pieces string, want game.Attacked) (board game.Board, ok bool) {
	t.Helper()
	var text bytes.Buffer
	if err := newBuilder(t, Options{Pieces: pieces}).WriteDIMACS(&text, want); err != nil {
		t.Fatal(err)
	}
	solver, err := gini.NewDimacs(&text)
	if err != nil {
		t.Fatal(err)
	}
	if solver.Solve() != satisfiable {
		return board, false
	}
	for s := range board {
		holds := func(n int) bool { return solver.Value(z.Dimacs2Lit(4*s + n)) }
		letter := map[[2]bool]string{{true, true}: "Q", {true, false}: "R", {false, true}: "B", {false, false}: "N"}[[2]bool{holds(3), holds(4)}]
		if holds(1) {
			board[s] = letter[0]
		} else if holds(2) {
			board[s] = strings.ToLower(letter)[0]
		}
	}
	return board, true
}

func TestExportedModelsAreBoards(t *testing.T) {
	for _, want := range []game.Attacked{{}, pair(2, 3), pair(4, 45), pair(32, 32)} {
		if board, ok := solveExport(t, "", want); !ok || Attacked(board) != want {
			t.Errorf("%v: satisfiable is %t, with the counts %v in\n%v", want, ok, Attacked(board), board)
		}
	}
}

func TestExportsOfImpossiblePairsHaveNoModel(t *testing.T) {
	for want, pieces := range map[game.Attacked]string{pair(0, 58): "", pair(64, 0): "", pair(65, 0): "", pair(1, 0): "N"} {
		if board, ok := solveExport(t, pieces, want); ok {
			t.Errorf("%v with %q has the model\n%v", want, pieces, board)
		}
	}
}
