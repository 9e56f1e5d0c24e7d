package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/internal/testset"
)

func newValidateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "validate PROBLEM [FILE]",
		Short: "Check an input strictly, as a judge's validator",
		Long: `Validate accepts an input only in the exact format: single spaces, LF line
endings, and legal and distinct positions. For kpk and attacks a count comes
first, and the contest's limits hold. For a material such as KQvKR, each line is
a FEN that ends in "0 1". It reads FILE or standard input.

The exit status is testlib's: 0 for valid, 3 for invalid. With --kattis it reads
standard input, and the status is 42 for valid, 43 for invalid; further
arguments are the package's, and are ignored. Bad usage is always 3.`,
		Example: `  crosscheck validate kpk data/secret/traps.in
  crosscheck validate attacks --kattis < data/sample/sample.in`,
	}
	problemArg, kattis, asJSON := addProblemArg(cmd), addKattisFlag(cmd), addJSONFlag(cmd)
	addTestsetFlags(cmd)
	logs := addValidatorLogFlags(cmd)

	runForJudges(cmd, func(args []string) (int, error) {
		file, err := fileToValidate(cmd, args, *kattis)
		if err != nil {
			return 0, err
		}
		if err := logs.checkNames(problemArg.inputs(file)); err != nil {
			return 0, err
		}
		judge, err := problemArg.judge(args[0], nil)
		if err := cmp.Or(err, problemArg.tables.memory.checkWithoutTables()); err != nil {
			return 0, err
		}
		input, name, err := openInput(cmd, []string{file})
		if err != nil {
			return 0, err
		}
		defer input.Close()
		var text strings.Builder
		report, err := validateInput(judge, name, io.TeeReader(input, &text))
		if report.Valid {
			err = logs.write(text.String())
		}
		if err != nil {
			return 0, err
		}
		if *asJSON {
			return report.status(*kattis), printJSON(cmd, report)
		}
		cmd.PrintErrln(report)
		return report.status(*kattis), nil
	})
	return cmd
}

// fileToValidate returns "-" for standard input.
func fileToValidate(cmd *cobra.Command, args []string, kattis bool) (string, error) {
	switch {
	case len(args) == 0 || len(args) > 2 && !kattis:
		return "", usageError(cmd, "PROBLEM [FILE]")
	case len(args) == 1:
		return "-", nil
	case !kattis:
		return args[1], nil
	}
	// To pass over a file would be to rule on something else than was meant.
	if info, err := os.Stat(args[1]); err == nil && info.Mode().IsRegular() {
		return "", usageError(cmd, "PROBLEM --kattis [ARG...] < FILE")
	}
	ignorePackageArgs(cmd, args[1:])
	return "-", nil
}

type validateReport struct {
	Problem string `json:"problem"`
	harness.Rules
	File  string `json:"file"`
	Valid bool   `json:"valid"`
	Cases int    `json:"cases,omitempty"`
	Line  int    `json:"line,omitempty"`
	Cause string `json:"cause,omitempty"`
}

func validateInput(judge testset.Judge, file string, input io.Reader) (validateReport, error) {
	cases, err := judge.Validate(file, input)
	report := validateReport{Problem: judge.Info().Name, Rules: report.Label(judge.Info().Rules), File: file, Valid: err == nil, Cases: cases}
	if invalid, ok := errors.AsType[*contest.FormatError](err); ok {
		report.Line, report.Cause = invalid.Line, invalid.Cause.Error()
		return report, nil
	}
	return report, err
}

func (r validateReport) String() string {
	if r.Valid {
		return fmt.Sprintf("ok %s is valid: %s (%s)", r.File, harness.Count(r.Cases, "case"), r.Title(r.Problem))
	}
	return fmt.Sprintf("FAIL %s:%d: %s (%s)", r.File, r.Line, r.Cause, r.Title(r.Problem))
}

func (r validateReport) status(kattis bool) int {
	switch {
	case kattis && r.Valid:
		return kattisAccept
	case kattis:
		return kattisReject
	case r.Valid:
		return testlibOK
	}
	return testlibFail
}
