package stress

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/crosscheck/crosscheck/internal/contest"
	"github.com/crosscheck/crosscheck/internal/report/phrase"
	"github.com/crosscheck/crosscheck/internal/sys/child"
)

// A Kind is a way in which a program fails.
type Kind string

// The kinds of failure.
const (
	WrongAnswer Kind = "wrong-answer"
	Crash       Kind = "crash"
	Timeout     Kind = "timeout"
	Malformed   Kind = "malformed"
	Flaky       Kind = "flaky" // it did different things on one input
)

// A trial is one run of the program, judged.
type trial struct {
	batch
	run child.Result

	kind    Kind     // empty if all was well
	cause   string   // a sentence that starts with "it" or "its", safe to print
	answers []answer // if the output could be read
	wrong   []int    // indices of queries
}

// attempt runs the program on a batch and judges it.
func attempt(ctx context.Context, f format, program child.Program, b batch) (trial, error) {
	limit := f.outputLimit(len(b.queries))
	run, err := program.Run(ctx, b.input, limit)
	if err != nil {
		return trial{}, err
	}
	t := trial{batch: b, run: run}
	switch run.Ending {
	case child.Crashed:
		t.kind, t.cause = Crash, "it ended with "+run.Status
	case child.TimedOut:
		t.kind, t.cause = Timeout, fmt.Sprintf("it was still running after %v", program.Timeout)
	case child.Flooded:
		t.kind, t.cause = Malformed, fmt.Sprintf("it printed more than %s, and was stopped", phrase.Count(limit, "byte"))
	default:
		t.judge(f)
	}
	if t.failed() && run.IgnoredInput {
		t.cause += "; it never read its standard input"
	}
	return t, nil
}

func (t *trial) judge(f format) {
	answers, err := f.read(t.run.Stdout, len(t.queries))
	if err != nil {
		t.kind, t.cause = Malformed, "its output is malformed: "+describe(err)
		return
	}
	t.answers = answers
	for i, q := range t.queries {
		if !f.accepts(q, answers[i]) {
			t.wrong = append(t.wrong, i)
		}
	}
	if t.wrong != nil {
		i := t.wrong[0]
		t.kind = WrongAnswer
		t.cause = fmt.Sprintf("it gave %s for %s, where %s is right", f.given(answers[i]), f.line(t.queries[i]), f.expected(t.queries[i]))
	}
}

// describe words an error that may quote the program's output.
func describe(err error) string {
	text := err.Error()
	if bad, ok := errors.AsType[*contest.FormatError](err); ok {
		text = fmt.Sprintf("line %d: %v", bad.Line, bad.Cause)
	}
	return child.Printable([]byte(text))
}

func (t trial) failed() bool { return t.kind != "" }

// sameOutcome compares two trials of one batch.
func (t trial) sameOutcome(u trial) bool { return t.kind == u.kind && slices.Equal(t.wrong, u.wrong) }

// culprit returns the index of the query to blame: the first with a wrong
// answer, or else the last.
func (t trial) culprit() int {
	if t.wrong != nil {
		return t.wrong[0]
	}
	return len(t.queries) - 1
}
