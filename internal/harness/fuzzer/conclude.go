package fuzzer

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/sys/child"
)

var errUnrepeatable = errors.New("it does not fail again from a fresh start, so its answers depend on time, on threads or on inputs long past")

// conclude records a find, and returns the message with which the test fails.
func (target Target[Q, A]) conclude(f *testing.F, found find) string {
	// A simpler query may be one that never ends, and go test sets no limit while it fuzzes.
	defer crashAfter(3*target.ShrinkTime+10*time.Minute, "shrinking hangs").Stop()
	r, cause, err := target.shrink(f, found)
	file := record.File{Record: r}
	if err == nil {
		file.Note += "\n" + found.crasher(f.Name()).Origin()
		if file.Rerun = goTest(f); target.Recall == nil {
			file.Rerun = child.Quote(file.Regress(target.Records)...)
		}
		file.Path, err = file.Save(target.Records)
	}
	if err != nil {
		return strings.TrimSpace(fmt.Sprint(cause, "\nno record: ", err))
	}
	return message(cause, file, file.Rerun)
}

func message(cause string, file record.File, command string) string {
	lines := []string{cause}
	if n := len(file.Entries); n > 1 {
		lines = append(lines, fmt.Sprintf("it is asked %d queries in a row: look for state that it keeps between them", n))
	}
	return strings.Join(append(lines, "record: "+file.Path, "replay: "+command), "\n")
}

// shrink returns a small record that fails from a fresh start. The cause may come with an error.
func (target Target[Q, A]) shrink(f *testing.F, found find) (r record.Record, cause string, err error) {
	if found.fatal && target.Recall == nil {
		return r, "", errors.New(found.Cause)
	} else if found.fatal {
		r, err = target.shrinkInProcesses(f, found)
		return r, found.Cause, err
	}
	ctx, inputs := f.Context(), found.Inputs
	last, err := target.Decode(ctx, inputs[len(inputs)-1])
	if err != nil {
		return r, "", err
	}
	if last.Fresh == nil {
		inputs = inputs[len(inputs)-1:] // the others would teach it something for good
	}
	result, err := target.Decode.Shrink(ctx, inputs, target.ShrinkTime)
	if err != nil {
		return r, "", err
	}
	if result.Failed() {
		if cause = result.Cause; result.Case != nil {
			cause = strings.TrimSpace(cause + "\n" + result.Case.Graphviz)
		}
		if r, err = result.Recorded(ctx); err != nil || target.Recall == nil {
			return r, cause, err
		}
		if failed, err := failsAlone(f, r); failed || err != nil {
			return r, cause, err
		}
	}
	if target.Recall == nil {
		return r, "", errUnrepeatable
	}
	r, err = target.shrinkInProcesses(f, found)
	return r, found.Cause, err
}

// shrinkInProcesses is for a function that ends its process, or has state that only a new one is
// rid of. It drops the queries that the failure does not need, and leaves the others as they were.
func (target Target[Q, A]) shrinkInProcesses(f *testing.F, found find) (record.Record, error) {
	series, err := target.Decode.Join(f.Context(), found.Inputs)
	if err != nil {
		return record.Record{}, err
	}
	r, err := series.Unanswered(f.Context(), found.Cause)
	if err != nil {
		return r, err
	}
	if failed, err := failsAlone(f, r); err != nil {
		return r, err
	} else if !failed {
		return r, errUnrepeatable
	}
	ctx, stop := context.WithTimeout(f.Context(), target.ShrinkTime)
	defer stop()
	r.Entries = harness.Shortest(ctx, r.Entries, func(entries []record.Entry) bool {
		shorter := r
		shorter.Entries = entries
		failed, _ := failsAlone(f, shorter) // the longer record stands
		return failed
	})
	return r, nil
}
