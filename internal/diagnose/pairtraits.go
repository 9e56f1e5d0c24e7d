package diagnose

import (
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// PairTraits are the traits of wrong answers to the problem attacks.
type PairTraits struct {
	white, black, whiteOff, blackOff, refused span
}

// Add takes a wrong board, or nil for a wrong "Impossible".
func (t *PairTraits) Add(pair game.Attacked, board *game.Board) {
	t.white.add(pair.White)
	t.black.add(pair.Black)
	if board == nil {
		t.refused.add(1)
		return
	}
	got := oracle.Attacked(*board)
	t.whiteOff.add(got.White - pair.White)
	t.blackOff.add(got.Black - pair.Black)
}

// Sentences returns statements that each hold of every wrong answer.
func (t *PairTraits) Sentences() []string {
	s := sentences{count: t.white.count}
	s.sayIf(true, fmt.Sprintf("w is %v, and b is %v", t.white, t.black))
	s.sayIf(s.always(t.refused), "the program says Impossible")
	s.sayIf(s.always(t.whiteOff), fmt.Sprintf("the board's w is off by %v, and its b by %v", t.whiteOff, t.blackOff))
	return s.said
}
