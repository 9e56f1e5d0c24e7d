package retro

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/crosscheck/crosscheck/game"
)

// requireKPvK fails unless tb gives the table of KPvK that a fresh build does.
func requireKPvK(t *testing.T, tb *Tablebase) {
	t.Helper()
	requireSameTable(t, mustTable(t, tb, "KPvK"), mustTable(t, New(tb.set.rules, Options{}), "KPvK"))
}

// storedFile builds an ending of chess into dir, and returns its file.
func storedFile(t testing.TB, dir, material string) (path string, content []byte) {
	t.Helper()
	path, digest := mustTable(t, New(game.Chess(), Options{Dir: dir}), material).File()
	content = mustRead(t, path)
	if !bytes.HasSuffix(content, digest[:]) {
		t.Fatalf("%s does not end in its digest", path)
	}
	return path, content
}

func withChecksum(content []byte) []byte {
	sum := sha256.Sum256(content)
	return slices.Concat(content, sum[:])
}

// openWhole opens a file's content as an ending of chess, and checks all of it.
func openWhole(t *testing.T, tb *Tablebase, path, material string, content []byte) (*Table, error) {
	if err := os.WriteFile(path, content, 0o666); err != nil {
		t.Fatal(err)
	}
	table, err := tb.open(t.Context(), ending{material: mustMaterial(t, material)}, path)
	if err != nil {
		return nil, err
	}
	t.Cleanup(func() { table.blocks.moveTo(nil, nil) })
	return table, table.check(t.Context())
}

func isDamage(err error) bool {
	_, ok := errors.AsType[*damageError](err)
	return ok
}

func TestDamageIsNeverBelieved(t *testing.T) {
	path, good := storedFile(t, t.TempDir(), "KvK")
	tb := New(game.Chess(), Options{})
	for i := range good {
		changed := slices.Clone(good)
		changed[i] ^= 1 << (i % 8)
		for damage, content := range map[string][]byte{"changed": changed, "cut": good[:i]} {
			table, err := openWhole(t, tb, path, "KvK", content)
			if !isDamage(err) {
				t.Fatalf("%s at byte %d: %v", damage, i, err)
			}
			if table == nil || i >= len(good)-sha256.Size {
				continue
			}
			// A probe does not wait for the whole file's checksum.
			_, white := table.blocks.record(game.White, 0)
			if _, black := table.blocks.record(game.Black, 0); !isDamage(errors.Join(white, black)) {
				t.Fatalf("%s at byte %d: the blocks are read", damage, i)
			}
		}
	}
	if _, err := openWhole(t, tb, path, "KBvK", good); !isDamage(err) {
		t.Errorf("under another ending's name: %v", err)
	}
}

func TestAProbeReadsOneBlock(t *testing.T) {
	dir := t.TempDir()
	storedFile(t, dir, "KPvK")
	tb := New(game.Chess(), Options{Dir: dir})
	value, err := tb.Probe(t.Context(), mustPosition(t, game.Chess(), "8/8/8/8/k7/8/K1p5/8 b"))
	if err != nil || value.Plies != 11 || len(tb.cache.queue) != 1 {
		t.Errorf("got a %v, %v, from %d blocks; want 11 plies from one", value, err, len(tb.cache.queue))
	}
}

func TestADamagedBlockIsMendedWhenItIsRead(t *testing.T) {
	for name, fen := range map[string]string{"by a probe": "8/8/8/8/8/2k5/1R6/K7 w", "by a build": "8/k1P5/8/K7/8/8/8/8 w"} {
		dir := t.TempDir()
		path, good := storedFile(t, dir, "KRvK")
		table, err := New(game.Chess(), Options{}).open(t.Context(), ending{material: mustMaterial(t, "KRvK")}, path)
		if err != nil {
			t.Fatal(err)
		}
		damaged := slices.Clone(good)
		for _, at := range table.blocks.extents {
			damaged[at.offset]++
		}
		table.blocks.moveTo(nil, nil)
		if err := os.WriteFile(path, damaged, 0o666); err != nil {
			t.Fatal(err)
		}
		reports, p := 0, mustPosition(t, game.Chess(), fen)
		got, err := New(game.Chess(), Options{Dir: dir, Damaged: func(error) { reports++ }}).Probe(t.Context(), p)
		if want := must(New(game.Chess(), Options{}).Probe(t.Context(), p)); err != nil || got != want || reports != 1 {
			t.Errorf("%s: got a %v, %v, after %d reports; want a %v after one", name, got, err, reports, want)
		}
		if !bytes.Equal(mustRead(t, path), good) {
			t.Errorf("%s: the file was not mended", name)
		}
	}
}

func TestDamagedFilesAreReplaced(t *testing.T) {
	dir := t.TempDir()
	pawn, good := storedFile(t, dir, "KPvK")
	rook, _ := storedFile(t, dir, "KRvK")
	if err := errors.Join(os.WriteFile(pawn, good[:100], 0o666), os.WriteFile(rook, nil, 0o666)); err != nil {
		t.Fatal(err)
	}
	var reported []error
	requireKPvK(t, New(game.Chess(), Options{Dir: dir, Damaged: func(err error) { reported = append(reported, err) }}))
	if len(reported) != 2 || !strings.Contains(reported[0].Error(), pawn) {
		t.Errorf("reported %v, want both files by name", reported)
	}
	if mended, err := os.ReadFile(pawn); err != nil || !bytes.Equal(mended, good) {
		t.Errorf("the file was not mended: %v", err)
	}
}

func TestANewerFileIsRefusedAndKept(t *testing.T) {
	dir := t.TempDir()
	path, content := storedFile(t, dir, "KRvK")
	content[len(magic)] = newestVersion + 1
	newer := withChecksum(content[:len(content)-sha256.Size])
	if err := os.WriteFile(path, newer, 0o666); err != nil {
		t.Fatal(err)
	}
	_, err := New(game.Chess(), Options{Dir: dir}).Table(t.Context(), mustMaterial(t, "KRvK"))
	if err == nil || !strings.Contains(err.Error(), "format version 5") {
		t.Errorf("got %v, want the version named", err)
	}
	if kept, err := os.ReadFile(path); err != nil || !bytes.Equal(kept, newer) {
		t.Errorf("the file was not kept: %v", err)
	}
}

func TestBuildsShareAFolder(t *testing.T) {
	options := Options{Dir: t.TempDir(), Damaged: func(err error) { t.Error(err) }}
	m := mustMaterial(t, "KPvK")
	var builds sync.WaitGroup
	for range 4 {
		builds.Go(func() {
			if _, err := New(game.Chess(), options).Table(t.Context(), m); err != nil {
				t.Error(err)
			}
		})
	}
	builds.Wait()
	requireKPvK(t, New(game.Chess(), options))
}
