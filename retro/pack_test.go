package retro

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/sys/gofuzz"
)

func mustPack(t testing.TB, tb *Tablebase, material string) {
	t.Helper()
	if err := tb.Pack(t.Context(), []game.Material{mustMaterial(t, material)}); err != nil {
		t.Fatal(err)
	}
}

// copyOf returns a folder with the files of another, in which none may be damaged.
func copyOf(t testing.TB, fixtures string) Options {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(fixtures)); err != nil {
		t.Fatal(err)
	}
	return Options{Dir: dir, Damaged: func(err error) { t.Error(err) }}
}

func TestPackingKeepsEveryValue(t *testing.T) {
	for name, c := range map[string]struct {
		lines, material string
		dtz             bool
	}{
		"a twin":                     {"promotionPieceTypes = r", "KvKP", false},
		"like men":                   {"", "KBBvK", false},
		"en passant and cursed wins": {"promotionPieceTypes = n\nstalemateValue = loss\nnMoveRule = 3", "KPvKP", true},
		"stalemate as a win":         {"stalemateValue = win", "KRvK", false},
		"baring":                     {baring + "extinctionClaim = true", "KNvK", false},
		"a goal":                     {"flagPiece = k\nflagRegionWhite = d4\nflagRegionBlack = a2", "KRvK", true},
	} {
		t.Run(name, func(t *testing.T) {
			if testing.Short() && len(c.material) > len("KRvK") {
				t.Skip("four men")
			}
			rules, dir := variant(t, c.lines), t.TempDir()
			open := func() *Tablebase {
				tb := New(rules, Options{Dir: dir, Damaged: func(err error) { t.Error(err) }})
				if c.dtz {
					return tb.DTZ()
				}
				return tb
			}
			tb := open()
			plain := mustTable(t, tb, c.material)
			before := len(mustRead(t, plain.path))
			mustPack(t, tb, c.material)
			packed := mustTable(t, open(), c.material)
			requireSameTable(t, packed, plain)
			if after := len(mustRead(t, plain.path)); !packed.Packed() || !mustTable(t, tb, c.material).Packed() || after > before/2 {
				t.Errorf("%d bytes became %d, or the old table is still in use", before, after)
			}
		})
	}
}

// Endings with more values than symbols are too large for a test.
func TestValuesMayShareASymbol(t *testing.T) {
	tb := New(game.Chess(), Options{})
	table := mustTable(t, tb, "KRvK")
	p := packing{old: table, index: tb.set.newIndex(table.ending), threads: make([]rowPacker, 1)}
	w := &p.threads[0]
	w.tablebase, w.own = tb, table
	for _, turn := range colors {
		m := &model{turn: turn, alphabet: newAlphabet(groupGrades(must(p.countGrades(turn)), 4))}
		// With no sample, nearly every token is escaped too.
		m.train(new(sample))
		s, _ := p.index.setupOf(5)
		if err := w.describe(m, &s); err != nil {
			t.Fatal(err)
		}
		stream, b := w.appendRow(nil, m, m.encodings()), newBlock([blockRows]shape{m.shape})
		w.guesser.seen[0] = w.guesser.draw
		whole := must(decodeModel(m.encode())).decodeRow(b.record(0), &w.guesser, stream)
		var got game.BitSheet
		if b.record(0).unpack(&got); len(m.members) != 4 || !whole || !sameValues(&got, &w.sheet) {
			t.Errorf("with %v to move and %d symbols, the row is not read back", turn, len(m.members))
		}
	}
}

func TestPackedFixtureOfFourMenOpens(t *testing.T) {
	table := mustTable(t, New(game.Chess(), copyOf(t, "testdata/v3")), "KRvKB")
	if requireSameTable(t, table, mustTable(t, New(game.Chess(), Options{}), "KRvKB")); !table.Packed() {
		t.Error("it was built again")
	}
}

func TestAFileOfVersion1IsPacked(t *testing.T) {
	options := copyOf(t, "testdata/v1")
	mustPack(t, New(game.Forward(), options), "KPvK")
	tb := New(game.Forward(), options)
	if requireKPvK(t, tb); !mustTable(t, tb, "KPvK").Packed() {
		t.Error("it is not packed")
	}
}

func TestWhatAPackedTableRestsOnIsBuiltAgain(t *testing.T) {
	plain := New(game.Chess(), Options{})
	probe := func(fen string) func(*testing.T, *Tablebase) {
		return func(t *testing.T, tb *Tablebase) {
			p := mustPosition(t, game.Chess(), fen)
			if got, err := tb.Probe(t.Context(), p); err != nil || got != must(plain.Probe(t.Context(), p)) {
				t.Errorf("got a %v, %v", got, err)
			}
		}
	}
	uses := map[string]func(*testing.T, *Tablebase){
		"a probe":               probe("8/8/8/8/8/2k5/1R6/K7 b"),
		"a build with castling": probe("8/8/8/8/8/2k5/8/R3K3 w Q"),
		"a build":               requireKPvK,
	}
	for name, use := range uses {
		for harm, spoil := range map[string]func(path string) error{
			"deleted": os.Remove,
			"damaged": func(path string) error {
				content := mustRead(t, path)
				content[len(content)-40]++
				return os.WriteFile(path, content, 0o666)
			},
		} {
			t.Run(name+" with KvK "+harm, func(t *testing.T) {
				tb := New(game.Chess(), Options{Dir: copyOf(t, "testdata/v3").Dir})
				if err := spoil(tb.path(ending{material: mustMaterial(t, "KvK")})); err != nil {
					t.Fatal(err)
				}
				if use(t, tb); !mustTable(t, tb, "KRvK").Packed() || mustTable(t, tb, "KvK").Packed() {
					t.Error("KvK should have been built again, and KRvK not")
				}
			})
		}
	}
}

func TestATableThatDoesNotReadBackIsKept(t *testing.T) {
	tb := New(game.Chess(), Options{Dir: t.TempDir()})
	table := mustTable(t, tb, "KRvK")
	before := mustRead(t, table.path)
	must(table.record(game.Black, 0)).planes[1][63] ^= 1 << 10
	err := tb.Pack(t.Context(), []game.Material{table.ending.material})
	if !errors.Is(err, errNotReadBack) || !bytes.Equal(mustRead(t, table.path), before) {
		t.Errorf("got %v, or the file has changed", err)
	}
}

func TestInterruptedPackingResumes(t *testing.T) {
	options := Options{Dir: t.TempDir(), Threads: 1, Damaged: func(err error) { t.Error(err) }}
	mustTable(t, New(game.Chess(), options), "KPvK")
	ctx, cancel := context.WithCancel(t.Context())
	interrupted := options
	interrupted.Progress = func(done, total int) {
		if done > total*2/3 {
			cancel()
		}
	}
	if err := New(game.Chess(), interrupted).Pack(ctx, []game.Material{mustMaterial(t, "KPvK")}); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want it cancelled", err)
	}
	tb := New(game.Chess(), options)
	first := mustTable(t, tb, "KPvK")
	if !first.Packed() || mustTable(t, tb, "KvK").Packed() {
		t.Fatal("the largest table should be packed, and the smallest not")
	}
	mustPack(t, tb, "KPvK")
	files := must(filepath.Glob(filepath.Join(options.Dir, "*")))
	if mustTable(t, tb, "KPvK") != first || !mustTable(t, tb, "KvK").Packed() || len(files) != 6 {
		t.Errorf("only the rest should have been packed; the folder has %v", files)
	}
}

// FuzzPackedRow gives the readers models and streams that pass their checksums.
func FuzzPackedRow(f *testing.F) {
	tb := New(game.Chess(), copyOf(f, "testdata/v3"))
	table := mustTable(f, tb, "KRvKB")
	var model, block []byte
	if err := errors.Join(table.blocks.read(0, &model), table.blocks.read(1, &block)); err != nil {
		f.Fatal(err)
	}
	f.Add(model, block)
	s, _ := table.packed.index.setupOf(1)
	gofuzz.Tune(f)
	f.Fuzz(func(t *testing.T, model, block []byte) {
		m, err := decodeModel(model)
		if err != nil {
			return
		}
		var g guesser
		var legal row
		if err := g.start(m, &lookahead{tablebase: tb, own: table}, &s, &legal); err != nil {
			t.Fatal(err)
		}
		r := newBlock([blockRows]shape{m.shape}).record(0)
		if m.decodeRow(r, &g, streamOf(block, 1)) && slices.ContainsFunc(r.planes, func(plane row) bool { return plane.drop(&legal) }) {
			t.Error("an illegal position has a value")
		}
		r.farthest() // must not panic
	})
}
