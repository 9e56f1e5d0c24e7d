package fuzzer

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/sys/child"
)

const (
	// aloneVariable gives a new process the path of the one record that it is to replay.
	aloneVariable = "CROSSCHECK_FUZZ_RECORD"
	// asking is what that process prints once only the function can make it fail.
	asking = "asking the recorded queries"
)

// replay ends the test if a record of the target's fails.
func (target Target[Q, A]) replay(f *testing.F) {
	f.Helper()
	if target.Recall == nil {
		return
	}
	path, alone := os.LookupEnv(aloneVariable)
	if !alone {
		path = target.Records
	}
	files, err := record.LoadAny(path)
	if err != nil {
		f.Fatal(err)
	}
	for _, file := range files {
		series, err := target.Recall(f.Context(), file.Record)
		if err != nil {
			f.Fatalf("%s: %v", file.Path, err)
		}
		if alone {
			fmt.Println(asking)
			defer crashAfter(time.Duration(len(series.Queries))*inputTime, "the function hangs").Stop()
		}
		if report, err := series.Replay(f.Context()); err != nil {
			f.Fatalf("%s: %v", file.Path, err)
		} else if report.Failed() {
			f.Error(message(report.Cause, file, goTest(f)))
		}
		if series.Fresh != nil {
			series.Fresh() // so that no input depends on a record
		}
	}
	if f.Failed() {
		f.FailNow()
	} else if alone {
		f.SkipNow()
	}
}

// inputTime is how long Go lets a worker take over an input.
const inputTime = 10 * time.Second

// crashAfter ends the process, which is the only way to stop a Go function.
func crashAfter(d time.Duration, cause string) *time.Timer {
	return time.AfterFunc(d, func() {
		debug.SetTraceback("all")
		panic(cause)
	})
}

// failsAlone replays a record in a new process of this test.
func failsAlone(f *testing.F, r record.Record) (bool, error) {
	path, err := r.Save(f.TempDir())
	if err != nil {
		return false, err
	}
	defer os.Remove(path)
	self, err := os.Executable()
	if err != nil {
		return false, err
	}
	ownArgs := slices.DeleteFunc(slices.Clone(os.Args[1:]), func(arg string) bool { return strings.HasPrefix(arg, "-test.") })
	cmd := exec.CommandContext(f.Context(), self, append([]string{"-test.run=^" + f.Name() + "$"}, ownArgs...)...)
	cmd.Env = append(os.Environ(), aloneVariable+"="+path)
	output, err := cmd.CombinedOutput()
	if !bytes.Contains(output, []byte(asking)) {
		return false, fmt.Errorf("a new process of the test did not come to the replay (%v):\n%s", cmd.ProcessState, output)
	}
	return err != nil, nil
}

// goTest returns the command that runs f alone, from any folder of its module.
func goTest(f *testing.F) string {
	command := []string{"-run", "^" + f.Name() + "$"}
	if info, ok := debug.ReadBuildInfo(); ok && info.Path != "" {
		command = append(command, strings.TrimSuffix(info.Path, ".test"))
	}
	return record.GoTest + " " + child.Quote(command...)
}
