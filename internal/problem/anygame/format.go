package anygame

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/problem/ending"
	"github.com/crosscheck/crosscheck/internal/sys/textfile"
)

// Input returns the text of one state a line.
func (f *File) Input(queries []Query[int]) (text []byte) {
	for _, q := range queries {
		text = append(append(text, f.Word(q.State)...), '\n')
	}
	return text
}

// OutputLimit is as for an ending.
func (*File) OutputLimit(n int) int { return asEnding.OutputLimit(n) }

// ReadOutput reads one value a line.
func (*File) ReadOutput(r io.Reader, n int) (harness.Output[Answer], error) {
	return asEnding.ReadOutput(r, n)
}

// Solution returns one value a line.
func (*File) Solution(ctx context.Context, queries []Query[int]) ([]byte, error) {
	return asEnding.Solution(ctx, harness.Map(queries, func(q Query[int]) ending.Query { return ending.Query{Right: q.Right} }))
}

// ReadInput reads one state a line. A state may be any text, even none, so spaces and blank
// lines are passed over only where they are not a state's.
func (f *File) ReadInput(ctx context.Context, file string, r io.Reader) ([]Query[int], error) {
	var states []int
	_, err := eachLine(file, textfile.NewReader(r), strings.NewReplacer("\r\n", "\n", "\r", "\n"), func(_ int, line string) error {
		line = strings.TrimSuffix(line, "\n")
		if _, exact := f.numbers[line]; !exact {
			if line = strings.TrimSpace(line); line == "" {
				return nil
			}
		}
		s, err := f.find(line)
		states = append(states, s)
		return err
	})
	if err == nil && states == nil {
		err = &textfile.LineError{File: file, Line: 1, Cause: errors.New("there is no state")}
	}
	if err == nil {
		err = f.prove(ctx)
	}
	if err != nil {
		return nil, err
	}
	return harness.Map(states, f.query), nil
}

// Validate accepts only distinct states, written as [File.Input] writes them.
func (f *File) Validate(file string, r io.Reader) (int, error) {
	firstLines := make(map[int]int)
	lines, err := eachLine(file, r, strings.NewReplacer(), func(number int, line string) error {
		text, ended := strings.CutSuffix(line, "\n")
		s, err := f.find(text)
		switch {
		case err != nil:
			return err
		case !ended:
			return errors.New("the last line must end with LF")
		case firstLines[s] != 0:
			return fmt.Errorf("%s is on line %d too, and states must be distinct", f.Key(s), firstLines[s])
		}
		firstLines[s] = number
		return nil
	})
	if err == nil && lines == 0 {
		err = &textfile.LineError{File: file, Line: 1, Cause: errors.New("the input is empty")}
	}
	return lines, err
}

// find returns the state that has a text.
func (f *File) find(text string) (int, error) {
	s, ok := f.numbers[text]
	if !ok {
		return 0, fmt.Errorf("%s has no state %.80q", f.Name, text)
	}
	return s, nil
}

// eachLine hands visit each line as it stands, with its end, and returns their number.
func eachLine(file string, r io.Reader, endings *strings.Replacer, visit func(number int, line string) error) (number int, _ error) {
	text, err := io.ReadAll(io.LimitReader(r, contest.MaxInputBytes+1))
	if err != nil {
		return 0, err
	}
	if len(text) > contest.MaxInputBytes {
		return 0, &textfile.LineError{File: file, Line: 1, Cause: fmt.Errorf("the text is longer than the limit of %d MiB", contest.MaxInputBytes>>20)}
	}
	for line := range strings.Lines(endings.Replace(string(text))) {
		number++
		if err := visit(number, line); err != nil {
			return 0, &textfile.LineError{File: file, Line: number, Cause: err}
		}
	}
	return number, nil
}
