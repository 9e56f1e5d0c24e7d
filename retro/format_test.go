package retro

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/sys/gofuzz"
)

func TestFilesOfEveryVersionOpen(t *testing.T) {
	for version := 1; version <= newestVersion; version++ {
		fixtures := fmt.Sprint("testdata/v", version)
		tb := New(game.Forward(), copyOf(t, fixtures))
		requireKPvK(t, tb)
		requireSameTable(t, mustTable(t, tb, "KvKP"), mustTable(t, New(game.Forward(), Options{}), "KvKP"))
		path, _ := mustTable(t, tb, "KPvK").File()
		if version != packedVersion && len(*tb.tables.Load()) != 2 || !bytes.Equal(mustRead(t, path), mustRead(t, filepath.Join(fixtures, filepath.Base(path)))) {
			t.Errorf("version %d: the table was built again, or its file changed", version)
		}
	}
}

// Files of four men and more are too large to keep as fixtures, so these two tests
// pin the names and the orders of rows that they depend on.
func TestVersion1Layout(t *testing.T) {
	ps := newPieceSet(game.Chess(), false)
	for material, want := range map[string]string{
		"KPvKP":  "efe7facee571bba4 a7af83db2b8048b2",
		"KBBvKN": "e68f0252ade891ec 7f4f216fdfed6455",
		"KRPvKP": "840a08c9ac0bf1d8 5b2aa8ce3bfb9bb4",
	} {
		e := ending{material: mustMaterial(t, material)}
		var layout []byte
		for _, key := range ps.newV1Index(e).rows {
			for _, s := range key.squares[:v1MaxPieces] {
				layout = append(layout, byte(s))
			}
			layout = append(layout, byte(key.exposed.From), byte(key.exposed.To))
		}
		if got := fmt.Sprintf("%.8x %.8x", ps.keyOf(e), sha256.Sum256(layout)); got != want {
			t.Errorf("%s has the key and layout %q, want %q", material, got, want)
		}
	}
}

func TestVersion2Layout(t *testing.T) {
	ps := newPieceSet(game.Chess(), true)
	for _, c := range []struct {
		material string
		castling game.SquareSet
		want     string
	}{
		{"KPvKP", 0, "KPvKP-dtz-8a976d0ff8488ca4.cct 49367532eda1b6c7"},
		{"KBBvKN", 0, "KBBvKN-dtz-9170608d2209366e.cct 331a2cffe27c6256"},
		{"KRPvKP", 0, "KRPvKP-dtz-13b29075092bfc7d.cct 1baa1c085d4ce37a"},
		{"KRRvKR", 1<<7 | 1<<56, "KRRvKR-h1-a8-dtz-a1761308669e4929.cct 17faef63abaea84e"},
		{"KRNvKNN", 0, "KRNvKNN-dtz-5722f9b9440ee147.cct 92ff6d5863016ffa"},
	} {
		e := ending{mustMaterial(t, c.material), c.castling}
		x := ps.newIndex(e)
		if got := fmt.Sprintf("%s %.8x", ps.fileName(e), sha256.Sum256(fmt.Append(nil, x.groups, x.terms))); got != c.want {
			t.Errorf("%v has the name and layout %q, want %q", e, got, c.want)
		}
	}
}

// FuzzTableFile gives the readers files and blocks that pass their checksums. It is
// here and not in package fuzz because only this package can write one.
func FuzzTableFile(f *testing.F) {
	dir := f.TempDir()
	path, content := storedFile(f, dir, "KRvK")
	f.Add(content[:len(content)-sha256.Size])
	f.Add(mustTable(f, New(game.Chess(), Options{}), "KRvK").blocks.inMemory[0].Load().encode(nil))
	gofuzz.Tune(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, decode := range []func([]byte) (*block, error){decodeBlock, decodeV2Block} {
			b, err := decode(data)
			if err != nil {
				continue
			}
			again, err := decodeBlock(b.encode(nil))
			if err != nil || again.shapes != b.shapes || !bytes.Equal(bytesOf(again.planes), bytesOf(b.planes)) {
				t.Errorf("an accepted block does not round-trip: %v", err)
			}
			for i := range blockRows {
				b.record(i).farthest() // must not panic
			}
		}
		if table, err := openWhole(t, New(game.Chess(), Options{}), path, "KRvK", withChecksum(data)); err == nil {
			for _, turn := range colors {
				table.Summary(turn) // must not panic
			}
		}
	})
}
