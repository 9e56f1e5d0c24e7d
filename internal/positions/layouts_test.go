package positions

import (
	"testing"

	"github.com/crosscheck/crosscheck/game"
)

func TestSymmetries(t *testing.T) {
	m, err := game.ParseMaterial("KQvK")
	if err != nil {
		t.Fatal(err)
	}
	for betza, want := range map[string]int{"NN": 8, "nN": 8, "hrN": 4, "vW": 4, "fW": 2, "flF": 2, "rfN": 1, "mlWcrW": 2, "iWF": 2} {
		rules, err := game.ParseRules("test", []byte("[b:chess]\ncustomPiece1 = q:"+betza), "")
		if err != nil {
			t.Fatal(err)
		}
		if got := commonSymmetries(m, game.Chess(), rules); len(got) != want {
			t.Errorf("%s has the symmetries %v, want %d", betza, got, want)
		}
	}
}

func TestOrbitsStandForEveryArrangement(t *testing.T) {
	for name, want := range map[string]int64{"KQvKQ": 64 * 63, "KNNvK": 64 * 63 / 2, "KQvKRR": 64 * 63 * 62 / 2, "KBBBvK": 64 * 63 * 62 / 6} {
		m, err := game.ParseMaterial(name)
		if err != nil {
			t.Fatal(err)
		}
		var got int64
		orbits := Orbits(m, game.Chess())
		for _, orbit := range orbits {
			got += orbit.Size
		}
		if got != want || int64(len(orbits)) > want/7 {
			t.Errorf("%s: %d orbits stand for %d, want about an eighth of %d", name, len(orbits), got, want)
		}
	}
}
