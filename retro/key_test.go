package retro

import "testing"

const baring = "extinctionValue = loss\nextinctionPieceTypes = *\nextinctionPieceCount = 1\nextinctionOpponentPieceCount = 2\n"

func TestKeysFollowWhatRulesMean(t *testing.T) {
	for _, c := range []struct {
		a, b, material string
		same           bool
	}{
		{"", "amazon = a", "KPvK", true},
		{"", "doubleStep = false", "KQvKR", true},
		{"archbishop = a", "customPiece1 = a:NFF", "KAvK", true},
		{"customPiece1 = a:R", "customPiece1 = a:WvRsR", "KAvK", true},
		{"", "doubleStep = false", "KPvK", false},
		{"", "promotionPieceTypes = q", "KPvK", false},
		{"", "nMoveRule = 5", "KPvK", true},
		{"", "flagPiece = k\nflagRegionWhite = *8", "KQvK", false},
		{"", "flagPiece = q\nflagRegionWhite = *8", "KQvK", false},
		{"", baring, "KQvK", false},
		{baring, baring + "extinctionClaim = true", "KQvK", false},
		{"", "stalemateValue = loss", "KQvK", false},
		{"customPiece1 = a:N", "customPiece1 = a:nN", "KAvK", false},
		{"customPiece1 = a:N\npromotionPieceTypes = a", "customPiece1 = a:R\npromotionPieceTypes = a", "KPvK", false},
	} {
		e := ending{material: mustMaterial(t, c.material)}
		if same := newPieceSet(variant(t, c.a), false).keyOf(e) == newPieceSet(variant(t, c.b), false).keyOf(e); same != c.same {
			t.Errorf("%s with %q and with %q: same key is %t", c.material, c.a, c.b, same)
		}
	}
}

func TestKeysOfDTZFollowTheClock(t *testing.T) {
	e, seen := ending{material: mustMaterial(t, "KPvK")}, map[key]bool{}
	seen[newPieceSet(variant(t, ""), false).keyOf(e)] = true
	for _, lines := range []string{"", "nMoveRule = 5", "nMoveRuleTypes = -"} {
		k := newPieceSet(variant(t, lines), true).keyOf(e)
		if seen[k] {
			t.Errorf("%q has the key of another table", lines)
		}
		seen[k] = true
	}
}
