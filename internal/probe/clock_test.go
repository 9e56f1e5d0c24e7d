package probe_test

import (
	"testing"

	"github.com/crosscheck/crosscheck/internal/probe"
)

// After Kh3, White forces a capture. Syzygy's tables round this DTZ to 2.
func TestDTZIsNotRounded(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds tables of five men")
	}
	q, err := probe.NewParser(nil).Parse("8/8/8/5N2/8/5N2/5K1k/2B5 b - - 0 1")
	if err != nil {
		t.Fatal(err)
	}
	r := answer(t, &probe.Solver{DTZ: true}, q)
	if position, move := r.Timing.String(), r.Moves[0].Timing.String(); position != "loss, DTZ 3" || move != position || r.Moves[0].SAN != "Kh3" {
		t.Errorf("got %s, and %s for %s; want loss, DTZ 3, by Kh3", position, move, r.Moves[0].SAN)
	}
}
