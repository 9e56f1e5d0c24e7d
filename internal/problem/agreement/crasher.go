package agreement

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
)

// TargetNamed returns the target of a fuzz test, if that is one of ours.
func TargetNamed(test string) (Target, bool) {
	i := slices.IndexFunc(Targets, func(t Target) bool { return t.Name == test })
	if i < 0 {
		return Target{}, false
	}
	return Targets[i], true
}

// ErrPasses means that there is no failure to record.
var ErrPasses = errors.New("the input passes from a cold start")

// Record shrinks an input for at most the given time, and returns a record of what is
// left. The error is [ErrPasses] if the input does not fail.
func (t Target) Record(ctx context.Context, data []byte, patience time.Duration) (record.Record, error) {
	shrunk, err := harness.Decoder[Query, Finding](t.Decode).Shrink(ctx, [][]byte{data}, patience)
	if err != nil || !shrunk.Failed() {
		return record.Record{}, cmp.Or(err, ErrPasses)
	}
	r, err := shrunk.Recorded(ctx)
	r.Note = record.Crasher{Test: t.Name, Data: data}.Origin()
	return r, err
}
