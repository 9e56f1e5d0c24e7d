package retro

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/game"
)

// draftOf returns a draft of an ending, with its sub-endings from tb.
func draftOf(t *testing.T, tb *Tablebase, material string) *draft {
	t.Helper()
	e := ending{material: mustMaterial(t, material)}
	for _, sub := range tb.set.subEndings(e) {
		mustTable(t, tb, sub.String())
	}
	return tb.newDraft(e)
}

const ample = 1 << 30

func ignoreProgress(int64, int64) {}

func TestHowATableIsSolvedDoesNotChangeIt(t *testing.T) {
	tb := New(variant(t, "promotionPieceTypes = r"), Options{Threads: 1})
	for _, c := range []struct {
		name, material string
		allowance
	}{
		{"slices side by side", "KRvKP", allowance{solvers: 3, threads: 1, labelRoom: ample}},
		{"threads in one slice", "KRvKN", allowance{solvers: 1, threads: 3, labelRoom: ample}},
		{"labels on disk", "KRvKN", allowance{solvers: 1, threads: 2, labelRoom: 1 << 20}},
		{"labels of many slices on disk", "KRvKP", allowance{solvers: 1, threads: 1, labelRoom: 64 << 10}},
	} {
		d := draftOf(t, tb, c.material)
		if err := d.solve(t.Context(), c.allowance, ignoreProgress); err != nil {
			t.Fatal(err)
		}
		t.Run(c.name, func(t *testing.T) { requireSameTable(t, d.table, mustTable(t, tb, c.material)) })
	}
}

func TestLabelsPastTheirRoomNeedTheDisk(t *testing.T) {
	d := draftOf(t, New(game.Chess(), Options{}), "KRvK")
	d.scratchDir = filepath.Join(t.TempDir(), "absent")
	if err := d.solve(t.Context(), allowance{solvers: 1, threads: 1}, ignoreProgress); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("got %v, want a failure to make the spill file", err)
	}
}

func TestADistanceTooLongIsAnError(t *testing.T) {
	tb := New(game.Chess(), Options{})
	for limit, fits := range map[int]bool{31: false, 32: true} {
		d := draftOf(t, tb, "KRvK")
		d.maxPlies = limit
		if err := d.solve(t.Context(), allowance{1, 1, ample}, ignoreProgress); (err == nil) != fits {
			t.Errorf("with room for %d plies: %v", limit, err)
		}
	}
}

func TestABuildThatCannotFitDoesNotStart(t *testing.T) {
	tb := New(game.Chess(), Options{Memory: 1 << 30, Progress: func(int, int) { t.Error("the build started") }})
	_, err := tb.Table(t.Context(), mustMaterial(t, "KRNvKNN"))
	if refusal, ok := errors.AsType[*MemoryError](err); !ok || refusal.Need <= 1<<30 || !strings.Contains(err.Error(), "the limit is 1024 MiB") {
		t.Errorf("got %v, want a refusal that names the need and the limit", err)
	}
}

func TestABuildTooLargeForTheDiskIsRefused(t *testing.T) {
	p, err := newPieceSet(game.Chess(), false).newPlan([]ending{{material: mustMaterial(t, "KRPvKR")}}, func(ending) (bool, error) { return false, nil })
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		dir          string
		memory, free int64
		fits         bool
	}{
		{"tables", 16 << 30, 100 << 20, false},
		{"tables", 16 << 30, 10 << 30, true},
		{"", 16 << 30, 100 << 20, true},
		{"", 512 << 20, 100 << 20, false},
	} {
		err := checkDisk(p.tasks(), c.memory, c.dir, func(string) (int64, bool) { return c.free, true })
		if (err == nil) != c.fits || err != nil && !strings.Contains(err.Error(), "100 MiB free") {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestTablesPastTheLimitGoToFilesThatVanish(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	const limit = 12 << 20
	rules := variant(t, "promotionPieceTypes = qr")
	tb := New(rules, Options{Memory: limit})
	table := mustTable(t, tb, "KRvKP")
	requireSameTable(t, table, mustTable(t, New(rules, Options{}), "KRvKP"))
	if used := tb.cache.usedBytes(); used > limit || mustTable(t, tb, "KRvKQ").blocks.file == nil {
		t.Errorf("blocks take %d bytes; want at most %d, and the rest in files", used, limit)
	}
	if left, err := os.ReadDir(temporary); err != nil || len(left) > 0 {
		t.Errorf("the temporary folder has %v, %v", left, err)
	}
}

func TestACancelledBuildResumes(t *testing.T) {
	dir := t.TempDir()
	kpk, queen := mustMaterial(t, "KPvK"), mustMaterial(t, "KQvK")
	ctx, cancel := context.WithCancel(t.Context())
	err := New(game.Chess(), Options{Dir: dir, Threads: 1}).
		Build(ctx, []game.Material{queen, kpk}, func(game.Material, *Table) { cancel() })
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want a cancelled build", err)
	}
	b := build{Tablebase: New(game.Chess(), Options{Dir: dir})}
	for m, want := range map[game.Material]bool{queen: true, kpk: false} {
		if got, err := b.atHand(t.Context(), ending{material: m}); err != nil || got != want {
			t.Errorf("%v is stored: %t, %v; want %t", m, got, err, want)
		}
	}
	requireKPvK(t, b.Tablebase)
}

func TestJobsMakeTheFilesOfOneBuild(t *testing.T) {
	whole, wanted := t.TempDir(), []game.Material{mustMaterial(t, "KvKP")}
	tb := New(game.Chess(), Options{Dir: whole})
	mustTable(t, tb, "KvKP")
	jobs, err := tb.Jobs(wanted)
	if files, _ := os.ReadDir(whole); err != nil || len(jobs) != len(files) {
		t.Fatalf("%d jobs, %v; want one for each of %v", len(jobs), err, files)
	}
	made := map[string][]byte{}
	for _, job := range jobs {
		dir := t.TempDir()
		for _, name := range job.Needs {
			if err := os.WriteFile(filepath.Join(dir, name), made[name], 0o666); err != nil {
				t.Fatal(err)
			}
		}
		options := Options{Dir: dir, Memory: job.Memory, Damaged: func(err error) { t.Error(err) }}
		mustTable(t, New(game.Chess(), options), job.Material.String())
		made[job.File] = mustRead(t, filepath.Join(dir, job.File))
		if files, _ := os.ReadDir(dir); len(files) != len(job.Needs)+1 || !bytes.Equal(made[job.File], mustRead(t, filepath.Join(whole, job.File))) {
			t.Errorf("%+v leaves %v, or another file than a whole build", job, files)
		}
	}
}

func TestEndings(t *testing.T) {
	for _, c := range []struct {
		lines     string
		men, want int
	}{
		{"", 2, 0},
		{"", 3, 5},
		{"", 4, 35},
		{"", 5, 145},
		{"", 6, 510},
		{"doubleStepRegionBlack = *6", 3, 10}, // the colours differ, so each twin counts
	} {
		if got := New(variant(t, c.lines), Options{}).Endings(c.men); len(got) != c.want {
			t.Errorf("%d men with %q: %d endings, want %d: %v", c.men, c.lines, len(got), c.want, got)
		}
	}
}

func TestTwinsAreSolvedOnceWhereTheColorsAreAlike(t *testing.T) {
	for _, c := range []struct {
		lines, white, black string
		shared              bool
	}{
		{"", "KPvK", "KvKP", true},
		{"doubleStepRegionBlack = *6", "KPvK", "KvKP", false},
		{"doubleStepRegionBlack = *6", "KRvK", "KvKR", true},
		{"promotionPieceTypesBlack = q", "KPvK", "KvKP", false},
		{"flagPiece = k\nflagRegionWhite = *8", "KRvK", "KvKR", false},
	} {
		tb := New(variant(t, c.lines), Options{})
		if shared := mustTable(t, tb, c.black).contents == mustTable(t, tb, c.white).contents; shared != c.shared {
			t.Errorf("%+v: shared is %t", c, shared)
		}
	}
}

func TestSlicesFollowFromTheMoves(t *testing.T) {
	for _, c := range []struct {
		lines, material string
		want            int
	}{
		{"", "KRvKN", 1},
		{"", "KRvKP", 24},
		{"customPiece1 = p:fsW\npawnTypes = p", "KRvKP", 6},
		{"customPiece1 = p:W\npawnTypes = p", "KRvKP", 1},
	} {
		x := newPieceSet(variant(t, c.lines), false).newIndex(ending{material: mustMaterial(t, c.material)})
		if len(x.slices) != c.want || !slices.IsSortedFunc(x.slices, func(a, b slice) int { return a.level - b.level }) {
			t.Errorf("%+v has the slices %v", c, x.slices)
		}
	}
}
