package fuzz_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crosscheck/crosscheck/internal/invent"
	"github.com/crosscheck/crosscheck/internal/record"
	"github.com/crosscheck/crosscheck/internal/trial"
)

const disagreementsDir = "../testdata/disagreements"

var unseeded = flag.Bool("unseeded", false, "keep the records out of the fuzz targets, to see what fuzzing finds alone")

// FuzzSolversAgree keeps one memo for all its runs, which is what makes it fast.
func FuzzSolversAgree(f *testing.F) {
	target := trial.SolversAgree
	seedTarget(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		c := target.Decode(t.Context(), data)
		if err := target.Holds(t.Context(), c.Panel, c.Queries[0]); err != nil {
			if target.Check(t.Context(), c) == nil {
				t.Fatalf("%v\nAn empty memo gives the right answer, so look for the cause with FuzzOneMemo.", err)
			}
			failTarget(t, target, c, err)
		}
	})
}

func FuzzOneMemo(f *testing.F)       { fuzzTarget(f, trial.OneMemo) }
func FuzzHistories(f *testing.F)     { fuzzTarget(f, trial.Histories) }
func FuzzLibraryAgrees(f *testing.F) { fuzzTarget(f, trial.Library) }
func FuzzInventedRules(f *testing.F) { fuzzTarget(f, trial.InventedRules) }
func FuzzInventedMoves(f *testing.F) { fuzzTarget(f, trial.InventedMoves) }

func fuzzTarget(f *testing.F, target trial.Target) {
	if f.Name() != target.Name {
		f.Fatalf("crosscheck record knows this target as %s", target.Name)
	}
	seedTarget(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		c := target.Decode(t.Context(), data)
		if err := target.Check(t.Context(), c); err != nil {
			failTarget(t, target, c, err)
		}
	})
}

func seedTarget(f *testing.F) {
	f.Add(invent.Noise(0, 48))
	if *unseeded || testing.Short() {
		return
	}
	for _, file := range loadDisagreements(f) {
		for _, seed := range trial.Seeds(file.Record) {
			f.Add(seed)
		}
	}
}

func loadDisagreements(t testing.TB) []record.File {
	files, err := record.Load(disagreementsDir)
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func failTarget(t *testing.T, target trial.Target, c trial.Case, err error) {
	t.Helper()
	t.Fatalf("%v\n%v\nTo shrink it and keep it:\n\tgo run ./cmd/crosscheck record fuzz/testdata/fuzz/%s/FILE", err, c, target.Name)
}

// FuzzRecord checks that a record that is accepted reads back as it was written.
func FuzzRecord(f *testing.F) {
	for _, file := range loadDisagreements(f) {
		f.Add(file.Format())
	}
	fixtures, _ := filepath.Glob("../internal/record/testdata/v1/*.txt")
	for _, path := range fixtures {
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		first, err := record.Read("first", bytes.NewReader(text))
		if err != nil {
			return
		}
		second, err := record.Read("second", bytes.NewReader(first.Format()))
		if err != nil {
			t.Fatalf("%v\n%s", err, first.Format())
		}
		if diff := cmp.Diff(string(first.Format()), string(second.Format())); diff != "" || first.Name() != second.Name() {
			t.Errorf("%s became %s:\n%s", first.Name(), second.Name(), diff)
		}
	})
}

// FuzzCorpusFile checks the reader of crashers against the way Go writes them.
func FuzzCorpusFile(f *testing.F) {
	f.Add([]byte("go test fuzz v1\r\n[]byte(\"0\\x00\\\")\")\r\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if accepted, err := trial.ReadCorpusFile("fuzzed", bytes.NewReader(data)); err == nil {
			data = accepted
		}
		got, err := trial.ReadCorpusFile("written", strings.NewReader(fmt.Sprintf("go test fuzz v1\n[]byte(%q)\n", data)))
		if err != nil || !bytes.Equal(got, data) {
			t.Errorf("%q came back as %q, %v", data, got, err)
		}
	})
}
