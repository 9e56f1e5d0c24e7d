package oracle

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/game"
)

func layoutOf(t *testing.T, material, rule string) board {
	t.Helper()
	rules, err := game.ParseRules("test.ini", []byte("[test:chess]\n"+rule), "")
	if err != nil {
		t.Fatal(err)
	}
	m, err := game.ParseMaterial(material)
	if err != nil {
		t.Fatal(err)
	}
	return New(rules).unplacedLayout(game.White, m, false)
}

func TestSymmetriesFollowFromTheRules(t *testing.T) {
	all, upright := []symmetry{1, 2, 3, 4, 5, 6, 7}, []symmetry{flipFiles, flipRanks, flipFiles | flipRanks}
	tests := []struct {
		material, rule string
		want           []symmetry
	}{
		{"KQvKN", "", all},
		{"KRvKP", "", []symmetry{flipFiles}},
		{"KRvKC", "customPiece1 = c:vRsW", upright},
		{"KCvK", "customPiece1 = c:mvWcW", upright},
		{"KCvK", "customPiece1 = c:WlF", []symmetry{flipRanks}},
		{"KCvK", "customPiece1 = c:nN", all},
		{"KRvK", "flagPiece = k\nflagRegionWhite = a1 h8", []symmetry{flipFiles | flipRanks, flipDiagonal, 7}},
		{"KRvK", "flagPiece = k\nflagRegionBlack = a2", nil},
		{"KPvK", "doubleStepRegionWhite = a2", nil},
		{"KPvK", "customPiece1 = c:WlF\npromotionPieceTypes = qc", nil},
	}
	for _, test := range tests {
		if b := layoutOf(t, test.material, test.rule); !slices.Equal(b.symmetries(), test.want) {
			t.Errorf("%s with %q has the symmetries %v, want %v", test.material, test.rule, b.symmetries(), test.want)
		}
	}
}

// A layout that were the image of no leader would go unchecked.
func TestEveryLayoutIsAnImageOfOneLeader(t *testing.T) {
	for _, material := range []string{"KQvKR", "KBBvK", "KPPvK", "KNNNvK"} {
		b := layoutOf(t, material, "")
		group, leaders := b.symmetries(), map[layoutMen]int{}
		var layouts int
		var counted int64
		b.arrange(0, b.count, func() bool {
			if layouts++; !b.leads(b.count, group) {
				return true
			}
			for placed := range b.count {
				if !b.leads(placed, group) {
					t.Fatalf("%s leads, but its first %d men do not", b.describe(), placed)
				}
			}
			counted += b.orbit(group)
			for _, g := range append(group, identity) {
				image := b.image(g)
				leaders[image.layoutMen()]++
			}
			return true
		})
		if len(leaders) != layouts || counted != int64(layouts) {
			t.Errorf("%s has %d layouts, and the leaders reach %d and count %d", material, layouts, len(leaders), counted)
		}
	}
}

func TestImagesOfKingsMoveEachPlacement(t *testing.T) {
	kings := randomKings(rand.New(rand.NewPCG(1, 2)))
	for g := range symmetryCount {
		var want, got, portable game.KingSet
		for white := range game.Square(64) {
			want[g.square(white)] = g.squares(kings[white])
		}
		source, portableSource := kings, kings
		if g&flipDiagonal != 0 {
			transpose(&source, &kings)
			transposeGo(&portableSource, &kings)
		}
		flip(&got, &source, g)
		if flipGo(&portable, &portableSource, g); got != want || portable != want {
			t.Errorf("symmetry %d: the image is right: %t, and in the portable form: %t", g, got == want, portable == want)
		}
	}
}
