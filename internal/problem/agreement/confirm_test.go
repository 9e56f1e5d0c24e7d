package agreement

import (
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/retro"
)

func TestASweepThatDoesNotFitIsRefused(t *testing.T) {
	p, err := game.Chess().ParseFEN("8/8/8/8/2r5/8/2k5/K6Q w")
	if err != nil {
		t.Fatal(err)
	}
	s := ThoroughSolvers(game.Chess(), p.Material(), retro.Options{})
	s.sweepMemory = 1 << 20
	checks, err := s.Confirm(t.Context(), p.Material(), 1, func(int) Query {
		return Query{Position: p, Right: game.Value{Result: game.Win, Plies: 69}}
	})
	if err == nil || !strings.Contains(err.Error(), "minimax cannot hold KQvKR") {
		t.Errorf("got the checks %q and the error %v", checks, err)
	}
}
