package retro

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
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
	got, want := mustTable(t, tb, "KPvK"), mustTable(t, New(tb.army.rules, Options{}), "KPvK")
	if !bytes.Equal(bodyOf(t, got), bodyOf(t, want)) {
		t.Error("the table differs from one built afresh")
	}
}

// bodyOf returns all that a table holds, uncompressed.
func bodyOf(t testing.TB, table *Table) []byte {
	t.Helper()
	var body bytes.Buffer
	if err := table.writeBody(t.Context(), &body); err != nil {
		t.Fatal(err)
	}
	return body.Bytes()
}

// storedFile builds an ending of chess into dir, and returns its file.
func storedFile(t testing.TB, dir, material string) (path string, content []byte) {
	t.Helper()
	tb := New(game.Chess(), Options{Dir: dir})
	mustTable(t, tb, material)
	path = store{tb.army, dir}.path(mustMaterial(t, material))
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return path, content
}

func withChecksum(content []byte) []byte {
	sum := sha256.Sum256(content)
	return slices.Concat(content, sum[:])
}

func decode(t *testing.T, a *army, material string, content []byte) (*Table, error) {
	m := mustMaterial(t, material)
	table := a.newTable(m)
	return table, readTable(t.Context(), io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content))), a.keyOf(m), table)
}

func TestVersion1FilesOpen(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/v1")); err != nil {
		t.Fatal(err)
	}
	tb := New(game.Forward(), Options{Dir: dir, Damaged: func(err error) { t.Error(err) }})
	requireKPvK(t, tb)
	if tb.cached(mustMaterial(t, "KQvK")) != nil {
		t.Error("the table was built again, not read")
	}
}

// Files of four and five men are too large to keep as fixtures, so this pins the
// names and the order of rows that they depend on.
func TestVersion1Layout(t *testing.T) {
	a := newArmy(game.Chess())
	for material, want := range map[string]string{
		"KPvKP":  "efe7facee571bba4 a7af83db2b8048b2",
		"KBBvKN": "e68f0252ade891ec 7f4f216fdfed6455",
		"KRPvKP": "840a08c9ac0bf1d8 5b2aa8ce3bfb9bb4",
	} {
		m := mustMaterial(t, material)
		var layout []byte
		for _, key := range a.newIndex(m).rows {
			for _, s := range append(key.squares[:], key.exposed.From, key.exposed.To) {
				layout = append(layout, byte(s))
			}
		}
		if got := fmt.Sprintf("%.8x %.8x", a.keyOf(m), sha256.Sum256(layout)); got != want {
			t.Errorf("%s has the key and layout %q, want %q", material, got, want)
		}
	}
}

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
		{"", "stalemateValue = loss", "KQvK", false},
		{"customPiece1 = a:N", "customPiece1 = a:nN", "KAvK", false},
		{"customPiece1 = a:N\npromotionPieceTypes = a", "customPiece1 = a:R\npromotionPieceTypes = a", "KPvK", false},
	} {
		m := mustMaterial(t, c.material)
		if same := newArmy(variant(t, c.a)).keyOf(m) == newArmy(variant(t, c.b)).keyOf(m); same != c.same {
			t.Errorf("%s with %q and with %q: same key is %t", c.material, c.a, c.b, same)
		}
	}
}

func TestDamageIsNeverBelieved(t *testing.T) {
	_, good := storedFile(t, t.TempDir(), "KNvK")
	a := newArmy(game.Chess())
	if _, err := decode(t, a, "KNvK", good); err != nil {
		t.Fatal(err)
	}
	for i := range good {
		changed := slices.Clone(good)
		changed[i] ^= 1 << (i % 8)
		for damage, content := range map[string][]byte{"changed": changed, "cut": good[:i]} {
			if _, err := decode(t, a, "KNvK", content); !errors.Is(err, errDamaged) {
				t.Fatalf("%s at byte %d: %v", damage, i, err)
			}
		}
	}
	if _, err := decode(t, a, "KBvK", good); !errors.Is(err, errDamaged) {
		t.Errorf("under another ending's name: %v", err)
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
	content[len(magic)]++
	newer := withChecksum(content[:len(content)-sha256.Size])
	if err := os.WriteFile(path, newer, 0o666); err != nil {
		t.Fatal(err)
	}
	_, err := New(game.Chess(), Options{Dir: dir}).Table(t.Context(), mustMaterial(t, "KRvK"))
	if err == nil || !strings.Contains(err.Error(), "format version 2") {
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

// FuzzTableFile gives the reader bodies that pass the checksum. It is here and
// not in package fuzz because only this package can write one.
func FuzzTableFile(f *testing.F) {
	a, m := newArmy(game.Chess()), mustMaterial(f, "KvK")
	f.Add(bodyOf(f, mustTable(f, New(game.Chess(), Options{}), "KvK")))
	f.Fuzz(func(t *testing.T, body []byte) {
		table := a.newTable(m)
		if table.readBody(t.Context(), bytes.NewReader(body)) != nil {
			return
		}
		for _, turn := range colors {
			table.Summary(turn) // must not panic
		}
		if !bytes.Equal(bodyOf(t, table), body) {
			t.Error("an accepted body does not round-trip")
		}
	})
}
