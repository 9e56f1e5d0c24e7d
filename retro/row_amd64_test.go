//go:build !purego

package retro

import "testing"

func TestAVX2MatchesPortableWhereAVX512WouldBeChosen(t *testing.T) {
	defer func(had bool) { hasAVX512 = had }(hasAVX512)
	hasAVX512 = false
	TestFastOperationsMatchPortable(t)
}
