package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/registry"
	"github.com/crosscheck/crosscheck/internal/sys/textfile"
)

// This file is all that a new problem needs. The script toy.txtar puts it through
// the commands.

// mainWithToy is the command with one more line in its registry.
func mainWithToy() {
	registry.Families = append(registry.Families, registry.Register(squaresFamily))
	main()
}

var squaresFamily = problem.Family[harness.Problem[int, int]]{Name: "squares", Open: func(problem.Spec) (harness.Problem[int, int], error) {
	var s squares
	return harness.Problem[int, int]{
		Name: "squares", Timeout: time.Minute,
		Judge: func(n, answer int) harness.Kind { return harness.Verdict(answer == n*n) },
		Query: strconv.Itoa, Expected: s.Expected, Given: strconv.Itoa,
		Domain: s.Domain, Confirm: s.Confirm, Format: s, Files: s,
		Record: problem.Recorder[int, int]("squares", nil, nil, s.entry), Recall: s.Recall,
	}, nil
}}

// squares is the problem of squaring the numbers below 1,000, one a line.
type squares struct{}

func (squares) Expected(n int) string { return strconv.Itoa(n * n) }

func (squares) Domain(context.Context) (harness.Domain[int], error) {
	numbers := make([]int, 1000)
	for n := range numbers {
		numbers[n] = n
	}
	return harness.Listed(numbers, len(numbers), func(n int) uint32 { return uint32(n) }), nil
}

// These three methods make it a [harness.Format], so that a program can be asked.

func (s squares) Input(numbers []int) []byte { return lines(harness.Map(numbers, strconv.Itoa)) }
func (squares) OutputLimit(n int) int        { return harness.AnswersLimit(n) }
func (squares) ReadOutput(r io.Reader, n int) (harness.Output[int], error) {
	return harness.ReadLines(r, n, func(line string) (int, error) { return strconv.Atoi(strings.TrimSpace(line)) })
}

func lines(texts []string) []byte { return []byte(strings.Join(texts, "\n") + "\n") }

// These two give it records.

func (s squares) entry(_ context.Context, n int) (record.Entry, error) {
	return record.Entry{Query: strconv.Itoa(n), Right: s.Expected(n)}, nil
}

func (squares) Recall(_ context.Context, r record.Record) (numbers []int, err error) {
	for _, entry := range r.Entries {
		n, _, err := record.Parse(entry, strconv.Atoi, strconv.Atoi)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, n)
	}
	return numbers, nil
}

// These four give it [harness.Files].

func (squares) Confirm(context.Context, []int) ([]string, error) { return nil, nil }

func (squares) ReadInput(_ context.Context, file string, r io.Reader) (numbers []int, err error) {
	_, err = textfile.EachLine(file, r, func(_ int, line string) error {
		n, err := strconv.Atoi(line)
		numbers = append(numbers, n)
		return err
	})
	return numbers, err
}

func (s squares) Validate(file string, r io.Reader) (int, error) {
	numbers, err := s.ReadInput(context.Background(), file, r)
	return len(numbers), err
}

func (s squares) Solution(_ context.Context, numbers []int) ([]byte, error) {
	return lines(harness.Map(numbers, s.Expected)), nil
}

// squareInBits is a contestant's program, whose integers have as many bits as its
// argument says.
func squareInBits() {
	bits, _ := strconv.Atoi(os.Args[1])
	for n := 0; ; {
		if _, err := fmt.Scan(&n); err != nil {
			return
		}
		fmt.Println(n * n % (1 << bits))
	}
}
