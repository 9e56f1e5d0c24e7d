package solver

import (
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/retro"
)

func TestAPackedLineIsTheSameAndDerivesOnlyItsOwnPositions(t *testing.T) {
	p, err := game.Chess().ParseFEN("8/8/8/8/8/2k5/1R6/K7 w")
	if err != nil {
		t.Fatal(err)
	}
	tables := NewTables(game.Chess(), retro.Options{Dir: t.TempDir()})
	if err := tables.Pack(t.Context(), []game.Material{p.Material()}); err != nil {
		t.Fatal(err)
	}
	probe := ProbeOf(t.Context(), tables)
	want, err := BestLine(tables.Referee, p, probe)
	if err != nil {
		t.Fatal(err)
	}
	derived := 0
	finder := lineFinder{referee: tables.Referee, costly: tables.Derives, probe: func(p game.Position) (game.Value, error) {
		if tables.Derives(p) {
			derived++
		}
		return probe(p)
	}}
	if got, err := finder.from(p); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v and %v, want %v", got, err, want)
	}
	if derived == 0 || derived > len(want)/2+1 {
		t.Errorf("%d values were derived for a line of %d plies", derived, len(want))
	}
}
