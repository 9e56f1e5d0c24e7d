package harness

import (
	"bytes"
	"context"
	"fmt"
	"io"

	"github.com/crosscheck/crosscheck/internal/sys/textfile"
)

// A Format is the text in which a program is asked a batch of queries, and answers.
type Format[Q, A any] interface {
	Input([]Q) []byte

	// OutputLimit returns the most bytes that so many answers may take.
	OutputLimit(queries int) int

	// ReadOutput reads so many answers. Text that it refuses gives a
	// [*textfile.LineError], with the answers before it.
	ReadOutput(r io.Reader, queries int) (Output[A], error)
}

// Files are the inputs of a problem's test data, and their answers.
type Files[Q any] interface {
	// ReadInput reads an input forgivingly, and Validate strictly. Text that they
	// refuse gives a [*textfile.LineError].
	ReadInput(ctx context.Context, file string, r io.Reader) ([]Q, error)
	Validate(file string, r io.Reader) (queries int, err error)

	// Solution returns a right output, the same on every run.
	Solution(ctx context.Context, queries []Q) ([]byte, error)
}

// An Output is what a program printed, as far as it could be read.
type Output[Result any] struct {
	Results []Result // one for each case, in order
	Lines   []int32  // the line on which each starts
}

// AnswersLimit returns the most bytes that a program may print for n short answers. It
// leaves room for any layout that is not simply endless.
func AnswersLimit(n int) int { return 1<<20 + 32*n }

// ReadLines reads n short answers, one a line, and passes over blank lines.
func ReadLines[A any](r io.Reader, n int, parse func(line string) (A, error)) (Output[A], error) {
	limit := AnswersLimit(n)
	out := Output[A]{Results: make([]A, 0, n), Lines: make([]int32, 0, n)}
	text, err := io.ReadAll(io.LimitReader(textfile.NewReader(r), int64(limit)+1))
	if err != nil {
		return out, err
	}
	// A program has few different lines, so each is parsed once.
	known := make(map[string]A)
	number := 0
	refuse := func(cause error) (Output[A], error) {
		return out, &textfile.LineError{Line: max(number, 1), Cause: cause}
	}
	for line := range bytes.Lines(text) {
		number++
		a, ok := known[string(line)]
		if !ok {
			if len(bytes.TrimSpace(line)) == 0 {
				continue
			}
			if a, err = parse(string(line)); err != nil {
				return refuse(err)
			}
			known[string(line)] = a
		}
		if len(out.Results) == n {
			return refuse(fmt.Errorf("an extra answer follows the last case, %d", n))
		}
		out.Results, out.Lines = append(out.Results, a), append(out.Lines, int32(number))
	}
	switch {
	case len(text) > limit:
		return refuse(fmt.Errorf("the text is longer than the limit of %d bytes", limit))
	case len(out.Results) < n:
		return refuse(fmt.Errorf("an answer is missing: the output ends after %d of %d", len(out.Results), n))
	}
	return out, nil
}
