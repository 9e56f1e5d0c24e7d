package retro

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/game"
)

// solveAlone runs a solver on one ending, with its sub-endings from tb.
func solveAlone(t *testing.T, tb *Tablebase, s *solver) error {
	subs := map[game.Material]*Table{}
	for _, sub := range tb.army.subEndings(s.table.index.material) {
		subs[sub] = mustTable(t, tb, sub.String())
	}
	return s.solve(t.Context(), subs)
}

func TestThreadsDoNotChangeATable(t *testing.T) {
	tb := New(game.Chess(), Options{Threads: 1})
	shared := tb.army.newSolver(mustMaterial(t, "KRvKP"), 3)
	if err := solveAlone(t, tb, shared); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(shared.table.sides, mustTable(t, tb, "KRvKP").sides) {
		t.Error("three threads built another table than one")
	}
}

func TestADistanceTooLongIsAnError(t *testing.T) {
	tb := New(game.Chess(), Options{})
	for limit, fits := range map[int]bool{31: false, 32: true} {
		s := tb.army.newSolver(mustMaterial(t, "KRvK"), 1)
		s.maxPlies = limit
		if err := solveAlone(t, tb, s); (err == nil) != fits {
			t.Errorf("with room for %d plies: %v", limit, err)
		}
	}
}

func TestABuildThatCannotFitDoesNotStart(t *testing.T) {
	tb := New(game.Chess(), Options{Memory: 1 << 30, Progress: func(int, int) { t.Error("the build started") }})
	_, err := tb.Table(t.Context(), mustMaterial(t, "KRPvKR"))
	if err == nil || !strings.Contains(err.Error(), "the limit is 1024 MiB") {
		t.Errorf("got %v, want a refusal that names the limit", err)
	}
}

func TestLargeTablesAreDroppedToMakeRoom(t *testing.T) {
	rules := variant(t, "wazir = w\nfers = f\nalfil = e")
	materials := []game.Material{mustMaterial(t, "KWWWvK"), mustMaterial(t, "KFFFvK"), mustMaterial(t, "KEEEvK")}
	visited := 0
	visit := func(game.Material, *Table) { visited++ }
	if err := New(rules, Options{Memory: 80 << 20, KeepAll: true}).Build(t.Context(), materials, visit); err == nil || visited > 0 {
		t.Fatalf("with KeepAll, visited %d tables and got %v; want a refusal at the start", visited, err)
	}
	tb := New(rules, Options{Memory: 80 << 20})
	if err := tb.Build(t.Context(), materials, visit); err != nil {
		t.Fatal(err)
	}
	if visited != len(materials) || tb.cached(materials[0]) != nil {
		t.Errorf("visited %d tables; the first is still cached: %t", visited, tb.cached(materials[0]) != nil)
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
	tb := New(game.Chess(), Options{Dir: dir})
	p := tb.newPlan([]game.Material{kpk}, store{tb.army, dir}.has)
	if !p.tasks[queen].stored || p.tasks[kpk].stored {
		t.Errorf("stored: KQvK %t, KPvK %t; want only the first", p.tasks[queen].stored, p.tasks[kpk].stored)
	}
	requireKPvK(t, tb)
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
		{"doubleStepRegionBlack = *6", 3, 10}, // the colours differ, so each twin counts
	} {
		if got := New(variant(t, c.lines), Options{}).Endings(c.men); len(got) != c.want {
			t.Errorf("%d men with %q: %d endings, want %d: %v", c.men, c.lines, len(got), c.want, got)
		}
	}
}
