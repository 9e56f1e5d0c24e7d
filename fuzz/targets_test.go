package fuzz_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/problem/agreement"
	"github.com/crosscheck/crosscheck/internal/problem/registry"
)

const disagreementsDir = "../testdata/disagreements"

var unseeded = flag.Bool("unseeded", false, "keep the records out of the fuzz targets, to see what fuzzing finds alone")

// The fuzzer starts a worker for each core. With a thread to spare, a worker
// would wake it for every input.
func TestMain(m *testing.M) {
	flag.Parse()
	if worker := flag.Lookup("test.fuzzworker"); worker != nil && worker.Value.String() == "true" {
		runtime.GOMAXPROCS(1)
	}
	m.Run()
}

// FuzzSolversAgree keeps one memo for all its runs, and takes single bytes, on
// which the fuzzer spends no time minimizing. That is what makes it fast.
func FuzzSolversAgree(f *testing.F) {
	target := agreement.SolversAgree
	for _, seed := range seedsOf(f, target) {
		f.Add(seed[0], seed[1], seed[2], seed[3], seed[4])
	}
	f.Fuzz(func(t *testing.T, rules, turn, whiteKing, pawn, blackKing byte) {
		c := target.Decode(t.Context(), []byte{rules, turn, whiteKing, pawn, blackKing})
		if err := target.Holds(t.Context(), c.Solvers, c.Queries[0]); err != nil {
			try(t, target, c)
			t.Fatalf("%v\nAn empty memo gives the right answer, so look for the cause with FuzzOneMemo.", err)
		}
	})
}

func FuzzOneMemo(f *testing.F)        { fuzzTarget(f, agreement.OneMemo) }
func FuzzHistories(f *testing.F)      { fuzzTarget(f, agreement.Histories) }
func FuzzLibraryAgrees(f *testing.F)  { fuzzTarget(f, agreement.LibraryAgrees) }
func FuzzCastling(f *testing.F)       { fuzzTarget(f, agreement.Castling) }
func FuzzInventedRules(f *testing.F)  { fuzzTarget(f, agreement.InventedRules) }
func FuzzInventedMoves(f *testing.F)  { fuzzTarget(f, agreement.InventedMoves) }
func FuzzInventedTables(f *testing.F) { fuzzTarget(f, agreement.InventedTables) }

func fuzzTarget(f *testing.F, target agreement.Target) {
	if f.Name() != target.Name {
		f.Fatalf("crosscheck record knows this target as %s", target.Name)
	}
	for _, seed := range seedsOf(f, target) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) { try(t, target, target.Decode(t.Context(), data)) })
}

func seedsOf(f *testing.F, target agreement.Target) [][]byte {
	seeds := [][]byte{positions.Noise(0, 48)}
	if !*unseeded && !testing.Short() {
		for _, file := range loadDisagreements(f) {
			seeds = append(seeds, target.Seeds(file.Record)...)
		}
	}
	return seeds
}

func loadDisagreements(t testing.TB) []registry.File {
	files, err := registry.Load(t.Context(), disagreementsDir)
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func try(t *testing.T, target agreement.Target, c agreement.Series) {
	t.Helper()
	if result, err := target.Test(t.Context(), c, 0); err != nil {
		t.Fatal(err)
	} else if result.Failed() {
		t.Fatalf("%v\n%v\nTo shrink it and keep it:\n\tgo run ./cmd/crosscheck record fuzz/testdata/fuzz/%s/FILE", result.Cause, c, target.Name)
	}
}

// FuzzRecord checks that a record that is accepted reads back as it was written.
func FuzzRecord(f *testing.F) {
	for _, file := range loadDisagreements(f) {
		f.Add(file.Format())
	}
	fixtures, _ := filepath.Glob("../internal/harness/record/testdata/v*/*.txt")
	if len(fixtures) == 0 {
		f.Fatal("found no stored record")
	}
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
	f.Add([]byte("go test fuzz v1\r\n[]byte(\"0\\x00\\\")\")\r\n"), byte(200))
	f.Fuzz(func(t *testing.T, data []byte, last byte) {
		if accepted, err := agreement.ReadCorpusFile("fuzzed", bytes.NewReader(data)); err == nil {
			data = accepted
		}
		written := fmt.Sprintf("go test fuzz v1\n[]byte(%q)\nbyte(%q)\n", data, last)
		got, err := agreement.ReadCorpusFile("written", strings.NewReader(written))
		if err != nil || !bytes.Equal(got, slices.Concat(data, []byte{last})) {
			t.Errorf("%s came back as %q, %v", written, got, err)
		}
	})
}
