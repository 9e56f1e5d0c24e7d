package fuzz_test

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/fuzzer"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/problem/agreement"
	"github.com/crosscheck/crosscheck/internal/problem/registry"
	"github.com/crosscheck/crosscheck/internal/sys/gofuzz"
)

const disagreementsDir = "../testdata/disagreements"

var unseeded = flag.Bool("unseeded", false, "keep the records out of the fuzz targets, to see what fuzzing finds alone")

func FuzzSolversAgree(f *testing.F)   { fuzzSolvers(f) }
func FuzzOneMemo(f *testing.F)        { fuzzSolvers(f) }
func FuzzHistories(f *testing.F)      { fuzzSolvers(f) }
func FuzzLibraryAgrees(f *testing.F)  { fuzzSolvers(f) }
func FuzzCastling(f *testing.F)       { fuzzSolvers(f) }
func FuzzInventedRules(f *testing.F)  { fuzzSolvers(f) }
func FuzzInventedMoves(f *testing.F)  { fuzzSolvers(f) }
func FuzzInventedTables(f *testing.F) { fuzzSolvers(f) }

// fuzzSolvers runs the target that has the name of f.
func fuzzSolvers(f *testing.F) {
	target, ok := agreement.TargetNamed(f.Name())
	if !ok {
		f.Fatal("there is no target of that name")
	}
	var seeds [][]byte
	if flagValue("test.fuzz") == "" {
		light, _ := target.Lighten(positions.Noise(0, agreement.InputBytes))
		seeds = append(seeds, light)
	} else { // Go lengthens an input only slowly, so it gets some that are long enough
		for seed := range uint64(32) {
			seeds = append(seeds, positions.Noise(seed, agreement.InputBytes))
		}
	}
	if !*unseeded && !testing.Short() {
		for _, file := range loadDisagreements(f) {
			seeds = append(seeds, target.Seeds(file.Record)...)
		}
	}
	driver := fuzzer.Target[agreement.Query, error]{Decode: target.Decode, Seeds: seeds, Records: disagreementsDir}
	if flagValue("test.fuzzworker") == "true" {
		driver.Decode = rationed(target)
	} else if *unshrunk {
		driver.Decode, driver.ShrinkTime = unsettled(target), time.Nanosecond
	}
	driver.Fuzz(f)
}

func flagValue(name string) string { return flag.Lookup(name).Value.String() }

// rationed gives the costly plans a third of a worker's time, in equal shares. An input whose
// plan has had its share gets only its light plan. Go would else spend nearly all the time
// on them, since it does not mind what an input costs.
func rationed(target agreement.Target) harness.Decoder[agreement.Query, error] {
	spent := make([]time.Duration, 1+len(target.Costly)) // the first is that of light inputs
	plan, since := 0, time.Now()
	return func(ctx context.Context, data []byte) (harness.Series[agreement.Query, error], error) {
		spent[plan] += time.Since(since)
		since = time.Now()
		var light []byte
		if light, plan = target.Lighten(data); spent[plan]*time.Duration(2*len(target.Costly)) > spent[0] {
			data, plan = light, 0
		}
		return target.Decode(ctx, data)
	}
}

// unsettled leaves no time to settle the right answers of a record.
func unsettled(target agreement.Target) harness.Decoder[agreement.Query, error] {
	return func(ctx context.Context, data []byte) (harness.Series[agreement.Query, error], error) {
		series, err := target.Decode(ctx, data)
		settle := series.Problem.Record
		series.Problem.Record = func(ctx context.Context, failed harness.Observation[agreement.Query, error]) (record.Record, error) {
			ctx, stop := context.WithCancel(ctx)
			stop()
			return settle(ctx, failed)
		}
		return series, err
	}
}

func loadDisagreements(t testing.TB) []registry.File {
	files, err := registry.Load(t.Context(), disagreementsDir)
	if err != nil {
		t.Fatal(err)
	}
	return files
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
	gofuzz.Tune(f)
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
	gofuzz.Tune(f)
	f.Fuzz(func(t *testing.T, data []byte, last byte) {
		if accepted, err := record.ReadCorpusFile("fuzzed", bytes.NewReader(data)); err == nil {
			data = accepted
		}
		written := fmt.Sprintf("go test fuzz v1\n[]byte(%q)\nbyte(%q)\n", data, last)
		got, err := record.ReadCorpusFile("written", strings.NewReader(written))
		if err != nil || !bytes.Equal(got, slices.Concat(data, []byte{last})) {
			t.Errorf("%s came back as %q, %v", written, got, err)
		}
	})
}
