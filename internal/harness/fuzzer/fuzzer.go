// Package fuzzer puts the harness under go test -fuzz, so that a failure becomes one record
// that reproduces. It imports package testing, so no command may import it.
//
// Go's workers only try inputs. One that finds a failure hands it to the process that
// started them, which shrinks and records it once they have stopped. There the work is
// done once, and is free of the ten seconds that a worker has for an input.
package fuzzer

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/sys/gofuzz"
)

// A Target is a fuzz test. It needs only Decode.
type Target[Q, A any] struct {
	Decode harness.Decoder[Q, A]
	Seeds  [][]byte

	// Records is the folder for its failures: by default, one named after the test in
	// testdata/disagreements.
	Records string

	// Recall returns the series of a record. If it is set, the target replays its folder
	// before any input, and saves a record only if it fails in a new process. Without it,
	// the series need Fresh, and their records are for crosscheck regress.
	Recall func(context.Context, record.Record) (harness.Series[Q, A], error)

	ShrinkTime time.Duration // by default, ten seconds
}

// Fuzz makes f a fuzz test of the target.
func (target Target[Q, A]) Fuzz(f *testing.F) {
	f.Helper()
	target.Records = cmp.Or(target.Records, filepath.Join(record.Folder, f.Name()))
	target.ShrinkTime = cmp.Or(target.ShrinkTime, 10*time.Second)
	target.Decode = recovering(target.Decode)
	if !gofuzz.IsWorker() {
		target.replay(f)
		f.Setenv(findsVariable, f.TempDir())
	}
	for _, seed := range target.Seeds {
		f.Add(seed)
	}
	if len(target.Seeds) > 0 && gofuzz.IsFuzzed(f) {
		// Without its minimizer, Go seldom comes to short inputs.
		for seed, n := target.Seeds[len(target.Seeds)-1], 0; n < len(seed); n = max(2*n, 1) {
			f.Add(seed[:n])
		}
	}
	finds, old := os.Getenv(findsVariable), crashers(f.Name())
	gofuzz.Tune(f)
	f.Fuzz(target.tester(finds))
	if gofuzz.IsWorker() {
		return
	}
	switch found, err := takeFind(finds, f.Name(), old); {
	case err != nil:
		f.Fatal(err)
	case found != nil:
		f.Fatal(target.conclude(f, *found))
	}
}

// recovering makes an error of a decoder's panic, with the stack that shows its place.
func recovering[Q, A any](decode harness.Decoder[Q, A]) harness.Decoder[Q, A] {
	return func(ctx context.Context, data []byte) (_ harness.Series[Q, A], err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("panic in making the queries of an input: %v\n%s", cause, debug.Stack())
			}
		}()
		return decode(ctx, data)
	}
}

// maxInputs is how many earlier inputs are kept for a function that learns from them.
const maxInputs = 1 << 18

// tester returns what tries each input, and leaves a failure in the folder of finds.
func (target Target[Q, A]) tester(finds string) func(*testing.T, []byte) {
	var earlier [][]byte
	worker, failed := gofuzz.IsWorker(), false
	return func(t *testing.T, data []byte) {
		if failed && !worker {
			t.Skip("an earlier input has failed")
		}
		data = slices.Clone(data) // the fuzzer writes the next input over it
		inputs, kind, cause := append(earlier, data), harness.Right, ""
		series, err := target.Decode(t.Context(), data)
		if err == nil {
			kind, cause, err = series.Try(t.Context())
		}
		if err != nil {
			kind, cause = harness.Crash, err.Error()
		}
		if series.Warm != nil {
			earlier = inputs
		}
		if kind != harness.Right {
			failed = true
			if err := (find{Inputs: inputs, Cause: cause}).leave(finds); err != nil {
				t.Error(err)
			}
			t.Fatal("before shrinking:", cause)
		}
		if len(earlier) == maxInputs {
			if earlier = nil; series.Fresh != nil {
				series.Fresh()
			}
		}
	}
}
