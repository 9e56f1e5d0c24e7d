package solver

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
	"github.com/crosscheck/crosscheck/retro"
)

var krk, kpk = must(game.ParseMaterial("KRvK")), must(game.ParseMaterial("KPvK"))

func stored(rules *game.Rules, dir string) *Tables { return NewTables(rules, retro.Options{Dir: dir}) }

// checkerRuns proves m, and reports whether that took the checker.
func checkerRuns(t *testing.T, tables *Tables, m game.Material) (ran bool) {
	t.Helper()
	if _, err := tables.Prove(t.Context(), m, func(int, int) { ran = true }); err != nil {
		t.Fatal(err)
	}
	return ran
}

func TestAStoredTableIsProvedOnce(t *testing.T) {
	dir := t.TempDir()
	first, second := stored(game.Chess(), dir), stored(game.Chess(), dir)
	if !checkerRuns(t, first, krk) || checkerRuns(t, second, krk) {
		t.Error("the checker should run the first time, and not the second")
	}
	if a, b := must(first.Prove(t.Context(), krk, nil)), must(second.Prove(t.Context(), krk, nil)); a.Positions != b.Positions || a.Sides != b.Sides {
		t.Errorf("the proof was %+v, and reads back as %+v", a, b)
	}
	if !checkerRuns(t, second.DTZ(), krk) {
		t.Error("the proof of the mates stands for that of DTZ")
	}
	again := stored(game.Chess(), dir)
	if again.Reprove = true; !checkerRuns(t, again, krk) {
		t.Error("Reprove trusts the stored proof")
	}
	if err := os.Remove(filepath.Join(dir, first.ProofFile(must(game.ParseMaterial("KvK"))))); err != nil {
		t.Fatal(err)
	}
	if !checkerRuns(t, stored(game.Chess(), dir), krk) {
		t.Error("the proof of KRvK stands for that of the KvK that is stored now")
	}
}

func TestAProofOfAnythingElseDoesNotCount(t *testing.T) {
	dir := t.TempDir()
	checkerRuns(t, stored(game.Chess(), dir), krk)
	path := filepath.Join(dir, stored(game.Chess(), dir).ProofFile(krk))
	right := string(must(os.ReadFile(path)))
	changed := func(old, new string) string { return strings.Replace(right, old, new, 1) }
	newer := changed(`"format":1`, `"format":2`)
	for name, text := range map[string]string{
		"another table":  changed(`"table":"`, `"table":"0`),
		"other rules":    changed(`"rules":"`, `"rules":"0`),
		"another ending": changed("KRvK", "KQvK"),
		"another metric": changed("dtm", "dtz"),
		"other counts":   changed(`"longest":31`, `"longest":33`),
		"cut short":      right[:len(right)/2],
		"empty":          "",
		"a later format": newer,
	} {
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		if !checkerRuns(t, stored(game.Chess(), dir), krk) {
			t.Errorf("%s: the proof was taken", name)
		}
		want := right
		if text == newer {
			want = newer
		}
		if got := string(must(os.ReadFile(path))); got != want {
			t.Errorf("%s: the file now holds %s, want %s", name, got, want)
		}
	}
}

// folderOf returns a new folder with the files of some others.
func folderOf(t *testing.T, folders ...string) string {
	t.Helper()
	dir := t.TempDir()
	for _, folder := range folders {
		if err := os.CopyFS(dir, os.DirFS(folder)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// provedBefore reports whether KPvK itself has a proof in dir.
func provedBefore(t *testing.T, dir string) bool {
	t.Helper()
	tables := stored(game.Forward(), dir)
	for _, sub := range tables.Referee.SubEndings(kpk) {
		checkerRuns(t, tables, sub)
	}
	return !checkerRuns(t, tables, kpk)
}

func TestAProofOfFormat1Opens(t *testing.T) {
	if !provedBefore(t, folderOf(t, "../../retro/testdata/v2", "testdata/v1")) {
		t.Error("the table was proved again")
	}
}

func TestATableOfFormat1OpensUnproved(t *testing.T) {
	// The proof is of the same values, in another file.
	dir := folderOf(t, "../../retro/testdata/v1", "testdata/v1")
	path := must(filepath.Glob(filepath.Join(dir, "*.cct")))[0]
	before := must(os.ReadFile(path))
	if provedBefore(t, dir) || !provedBefore(t, dir) {
		t.Error("the checker should run the first time, and not the second")
	}
	if !bytes.Equal(before, must(os.ReadFile(path))) {
		t.Error("the table's file has changed")
	}
}

func TestAWrongTableGetsNoProof(t *testing.T) {
	dir := t.TempDir()
	tables := stored(chessWith("customPiece1 = r:R6"), dir)
	tables.Referee = oracle.New(game.Chess())
	for range 2 {
		_, err := tables.Prove(t.Context(), krk, nil)
		if _, flawed := errors.AsType[*oracle.Flaw](err); !flawed || !errors.Is(err, ErrFault) {
			t.Errorf("Prove = %v, want a flaw that is Crosscheck's fault", err)
		}
	}
	if _, err := os.Stat(filepath.Join(dir, tables.ProofFile(krk))); err == nil {
		t.Error("a proof was stored")
	}
}

func TestProgressRisesOnceThroughAllEndings(t *testing.T) {
	var dones, totals []int
	materials := []game.Material{krk, kpk, must(game.ParseMaterial("KRvKN"))}
	err := NewTables(game.Chess(), retro.Options{}).ProveAll(t.Context(), materials, func(done, total int) {
		dones, totals = append(dones, done), append(totals, total)
	})
	if err != nil || !slices.IsSorted(dones) || slices.Min(totals) != slices.Max(totals) || slices.Max(dones) != totals[0] {
		t.Errorf("ProveAll = %v, after progress of %v in %v", err, dones, totals)
	}
}

func TestAPackedTableIsProvedAgain(t *testing.T) {
	dir, krkn := t.TempDir(), must(game.ParseMaterial("KRvKN"))
	tables := stored(game.Chess(), dir)
	checkerRuns(t, tables, krk)
	if err := tables.Pack(t.Context(), []game.Material{krk}); err != nil {
		t.Fatal(err)
	}
	if !checkerRuns(t, tables, krk) || checkerRuns(t, stored(game.Chess(), dir), krk) {
		t.Error("the checker should run once more, and not twice")
	}
	checkerRuns(t, tables, krkn)
	if err := os.Remove(filepath.Join(dir, tables.ProofFile(must(game.ParseMaterial("KvK"))))); err != nil {
		t.Fatal(err)
	}
	if !checkerRuns(t, stored(game.Chess(), dir), krkn) {
		t.Error("the proof of a packed KRvK stands for that of the KvK that it is read with")
	}
}
