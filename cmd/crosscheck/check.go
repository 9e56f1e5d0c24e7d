package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/internal/contest"
	"github.com/crosscheck/crosscheck/internal/judge"
	"github.com/crosscheck/crosscheck/internal/report/phrase"
	"github.com/crosscheck/crosscheck/internal/solve"
	"github.com/crosscheck/crosscheck/internal/sys/atomicfile"
)

func newCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check PROBLEM INPUT OUTPUT [ANSWER]",
		Short: "Judge a contestant's output, as a judge's checker",
		Long: `Check judges OUTPUT for an INPUT of kpk or attacks, and names the first case that
fails. It solves the input itself, and judges ANSWER too if there is one. For
attacks it accepts any valid board. An OUTPUT of "-" is standard input.

The exit status is testlib's: 0 accepted, 1 wrong answer, 2 presentation error,
3 the judge's own files or command line are wrong.

With --kattis the arguments are PROBLEM INPUT ANSWER FEEDBACK_DIR, the output is
standard input, and the ruling also goes to FEEDBACK_DIR/judgemessage.txt. The
status is 42 to accept, 43 to reject, and 3 if the judge is broken.`,
		Example: `  crosscheck check kpk sample.in mine.out sample.ans
  ./my-solution < sample.in | crosscheck check attacks sample.in -
  crosscheck check attacks --kattis sample.in sample.ans feedback/ < mine.out`,
	}
	c := checker{cmd, addProblemArg(cmd), addJSONFlag(cmd)}
	kattis := addKattisFlag(cmd)

	runForJudges(cmd, func(args []string) (int, error) {
		if *kattis {
			return c.runKattis(args)
		}
		return c.runTestlib(args)
	})
	return cmd
}

type checker struct {
	cmd     *cobra.Command
	problem problemArg
	asJSON  *bool
}

func (c checker) runTestlib(args []string) (int, error) {
	if len(args) != 3 && len(args) != 4 {
		return 0, usageError(c.cmd, "PROBLEM INPUT OUTPUT [ANSWER]")
	}
	report, err := c.check(args[0], args[1], args[2], args[3:])
	if err != nil {
		return 0, err
	}
	return testlibVerdicts[report.Verdict].status, c.print(report)
}

// runKattis ignores further arguments, which are the package's validator flags.
func (c checker) runKattis(args []string) (int, error) {
	if len(args) < 4 {
		return 0, usageError(c.cmd, "PROBLEM --kattis INPUT ANSWER FEEDBACK_DIR < OUTPUT")
	}
	answers := args[2:3]
	if info, err := os.Stat(args[2]); err == nil && info.Mode().IsRegular() && info.Size() == 0 {
		answers = nil // the format allows an empty answer file
	}
	report, err := c.check(args[0], args[1], "-", answers)
	message := report.String()
	if err != nil {
		message = "FAIL " + messageOf(err)
	}
	writeErr := atomicfile.Write(filepath.Join(args[3], "judgemessage.txt"), func(w io.Writer) error {
		_, err := fmt.Fprintln(w, message)
		return err
	})
	switch {
	case err != nil || writeErr != nil:
		return 0, errors.Join(err, writeErr)
	case report.Verdict == judge.Accepted:
		return kattisAccept, c.print(report)
	}
	return kattisReject, c.print(report)
}

// check judges the output, once the judge's own answer, if any, has passed.
func (c checker) check(problemName, input, output string, answers []string) (checkReport, error) {
	problem, rules, err := c.problem.load(problemName)
	if err != nil {
		return checkReport{}, err
	}
	if input == "-" && output == "-" {
		return checkReport{}, errors.New("the input and the output cannot both be standard input")
	}
	j, err := judge.New(c.cmd.Context(), problem, rules, solve.Retro)
	if err != nil {
		return checkReport{}, err
	}
	key, err := c.load(j, input)
	if err != nil {
		return checkReport{}, err
	}
	for _, answer := range answers {
		ruling, err := c.rule(key, answer)
		if err != nil {
			return checkReport{}, err
		}
		if ruling.Verdict != judge.Accepted {
			return checkReport{}, fmt.Errorf("%s:%d: the judge's answer is wrong under the rules %s: %s",
				answer, ruling.Line, rules.Name(), ruling.Cause)
		}
	}
	ruling, err := c.rule(key, output)
	if errors.Is(err, fs.ErrNotExist) {
		// As in testlib, this is the contestant's fault.
		ruling, err = judge.Ruling{Verdict: judge.Malformed, Cause: "there is no output file " + output}, nil
	}
	return checkReport{problem, rules.Name(), ruling}, err
}

func (c checker) load(j *judge.Judge, path string) (judge.Key, error) {
	input, name, err := openContestInput(c.cmd, []string{path})
	if err != nil {
		return nil, err
	}
	defer input.Close()
	return j.Load(name, input)
}

func (c checker) rule(key judge.Key, path string) (judge.Ruling, error) {
	output, _, err := openInput(c.cmd, []string{path})
	if err != nil {
		return judge.Ruling{}, err
	}
	defer output.Close()
	return key.Check(output)
}

func (c checker) print(report checkReport) error {
	if *c.asJSON {
		return printJSON(c.cmd, report)
	}
	c.cmd.PrintErrln(report)
	return nil
}

// testlibVerdicts gives testlib's status and words for each verdict.
var testlibVerdicts = map[judge.Verdict]struct {
	status int
	words  string
}{
	judge.Accepted:    {testlibOK, "ok"},
	judge.WrongAnswer: {testlibWrongAnswer, "wrong answer"},
	judge.Malformed:   {testlibPresentation, "wrong output format"},
}

type checkReport struct {
	Problem contest.Problem `json:"problem"`
	Rules   string          `json:"rules"`
	judge.Ruling
}

func (r checkReport) String() string {
	detail := r.Cause
	switch {
	case r.Verdict == judge.Accepted:
		detail = phrase.Count(r.Cases, "case")
	case r.Line > 0:
		detail = fmt.Sprintf("on line %d: %s", r.Line, r.Cause)
	}
	return fmt.Sprintf("%s %s (%s, rules %s)", testlibVerdicts[r.Verdict].words, detail, r.Problem, r.Rules)
}
