// Package testset judges outputs, and writes, audits and generates folders of test
// data: inputs NAME.in, their answers NAME.ans, and a manifest that vouches for
// them.
package testset

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/crosscheck/crosscheck/internal/notation/contest"
)

// A Job says what test data is for.
type Job struct {
	Judge    Judge
	Progress func(done, total int) // may be nil
	Inputs   []string              // other files that it has read, such as its rules, and must not replace
}

func (job Job) report(done, total int) {
	if job.Progress != nil {
		job.Progress(done, total)
	}
}

// A Status says what was found of a file, or done to it.
type Status string

// The statuses that are well.
const (
	Right    Status = "right"    // an answer that was there
	Written  Status = "written"  // an answer that was not
	Replaced Status = "replaced" // an answer that was wrong
	Skipped  Status = "skipped"  // a file that is named almost like a test's
)

// The statuses that are faults.
const (
	Wrong    Status = "wrong"
	Changed  Status = "changed" // not as the manifest records; for a manifest, not for this job
	Missing  Status = "missing"
	Unlisted Status = "unlisted" // not in the manifest
)

// Fault reports whether the status calls for action.
func (s Status) Fault() bool { return s != Right && s != Written && s != Replaced && s != Skipped }

// A Finding is a line of a report.
type Finding struct {
	Path   string `json:"path"`
	Status Status `json:"status"`
	Line   int    `json:"line,omitempty"` // the first that is wrong
	Cause  string `json:"cause,omitempty"`
}

// A test is an input that has been solved, and the answer beside it, judged.
type test struct {
	key       Key
	checks    []string // those that its right answers have passed
	inputSum  string
	answer    Finding // Right, Wrong or Missing
	answerSum string  // if Right
}

func examine(ctx context.Context, j Judge, input string) (test, error) {
	var t test
	if info, err := os.Stat(input); err == nil {
		if err := contest.CheckSize(info); err != nil {
			return t, fmt.Errorf("%s: %w", input, err)
		}
	}
	var err error
	t.inputSum, err = readSumming(ctx, input, func(r io.Reader) (err error) {
		t.key, err = j.Load(ctx, input, r)
		return err
	})
	if err != nil {
		return t, err
	}
	if t.checks, err = t.key.Confirm(ctx); err != nil {
		return t, err
	}
	t.answer = Finding{Path: answerName(input), Status: Right}
	t.answerSum, err = readSumming(ctx, t.answer.Path, func(r io.Reader) error {
		ruling, err := t.key.Check(ctx, r)
		if ruling.Verdict != Accepted {
			t.answer = Finding{t.answer.Path, Wrong, ruling.Line, ruling.Cause}
		}
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		t.answer.Status, t.answer.Cause, err = Missing, "the input has no answer", nil
	}
	return t, err
}

// readSumming returns the SHA-256 of what read has read from a file, so that a
// manifest vouches for the very bytes that were judged.
func readSumming(ctx context.Context, path string, read func(io.Reader) error) (string, error) {
	if err := ctx.Err(); err != nil {
		return "", err
	}
	file, err := openRegular(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	err = read(io.TeeReader(file, hash))
	return hex.EncodeToString(hash.Sum(nil)), err
}

// A survey goes through the folders of a job.
type survey struct {
	Job
	folders     []*folder
	done, total int // inputs
}

func (job Job) newSurvey(paths []string) (*survey, error) {
	found, err := findFolders(paths)
	if err != nil {
		return nil, err
	}
	s := &survey{Job: job, folders: found}
	for _, f := range found {
		s.total += len(f.inputs)
	}
	return s, nil
}

func (s *survey) examine(ctx context.Context, input string) (test, error) {
	s.report(s.done, s.total)
	s.done++
	return examine(ctx, s.Judge, input)
}
