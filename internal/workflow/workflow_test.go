package workflow_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/internal/workflow"
	"github.com/crosscheck/crosscheck/retro"
)

// Each job runs in a folder that has only its inputs, as on a worker. One that lacked
// an input would build it, and so write more than its outputs.
func TestAJobWritesJustItsOutputs(t *testing.T) {
	metricsIn := func(dir string) []*solver.Tables {
		tables := solver.NewTables(game.Chess(), retro.Options{Dir: dir})
		return []*solver.Tables{tables, tables.DTZ()}
	}
	m, err := game.ParseMaterial("KvKP") // its tables are those of its twin
	if err != nil {
		t.Fatal(err)
	}
	jobs, err := workflow.Jobs(metricsIn(""), []game.Material{m}, true)
	if err != nil || len(jobs) != 6 {
		t.Fatalf("got %d jobs, %v; want 6", len(jobs), err)
	}
	made := map[string]string{} // the path of each output so far
	for _, job := range jobs {
		dir := t.TempDir()
		for _, input := range job.Inputs {
			if err := os.Link(made[input], filepath.Join(dir, input)); err != nil {
				t.Fatalf("%v reads %s, which no earlier job writes: %v", job.Materials, input, err)
			}
		}
		for _, tables := range metricsIn(dir) {
			for _, m := range job.Materials {
				if _, err := tables.Prove(t.Context(), m, nil); err != nil {
					t.Fatal(err)
				}
			}
		}
		entries, err := os.ReadDir(dir)
		if err != nil {
			t.Fatal(err)
		}
		var written []string
		for _, entry := range entries {
			if name := entry.Name(); !slices.Contains(job.Inputs, name) {
				written, made[name] = append(written, name), filepath.Join(dir, name)
			}
		}
		if want := slices.Sorted(slices.Values(job.Outputs)); !slices.Equal(written, want) {
			t.Errorf("%v wrote %q, and its outputs are %q", job.Materials, written, want)
		}
	}
}
