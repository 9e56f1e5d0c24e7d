package retro

import (
	"fmt"
	"testing"

	"github.com/crosscheck/crosscheck/game"
)

// BenchmarkBuild builds an ending and all its sub-endings from nothing.
func BenchmarkBuild(b *testing.B) {
	for _, c := range []struct {
		rules    *game.Rules
		material string
	}{
		{game.Forward(), "KPvK"},
		{game.Chess(), "KPvK"},
		{game.Chess(), "KQvKR"},
		{game.Chess(), "KBNvK"},
		{game.Chess(), "KPvKP"},
		{game.Chess(), "KBBvKN"},
		{game.Chess(), "KQRvKR"},
		{game.Chess(), "KRPvKR"},
	} {
		b.Run(fmt.Sprintf("%s/%s", c.rules.Name(), c.material), func(b *testing.B) {
			for b.Loop() {
				mustTable(b, New(c.rules, Options{}), c.material)
			}
		})
	}
}

func BenchmarkProbe(b *testing.B) {
	table := mustTable(b, New(game.Chess(), Options{}), "KQvKR")
	p := table.Summary(game.White).Deepest
	for b.Loop() {
		if _, err := table.Probe(p); err != nil {
			b.Fatal(err)
		}
	}
}
