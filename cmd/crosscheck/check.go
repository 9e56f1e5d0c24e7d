package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/internal/report/phrase"
	"github.com/crosscheck/crosscheck/internal/sys/atomicfile"
	"github.com/crosscheck/crosscheck/internal/testset"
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
	case report.Verdict == testset.Accepted:
		return kattisAccept, c.print(report)
	}
	return kattisReject, c.print(report)
}

// check judges the output, once the judge's own answer, if any, has passed.
func (c checker) check(problemName, input, output string, answers []string) (checkReport, error) {
	j, err := c.problem.judge(problemName, nil)
	if err != nil {
		return checkReport{}, err
	}
	if input == "-" && output == "-" {
		return checkReport{}, errors.New("the input and the output cannot both be standard input")
	}
	info := j.Info()
	key, err := c.load(j, input)
	if err != nil {
		return checkReport{}, err
	}
	for _, answer := range answers {
		ruling, err := c.rule(key, answer)
		if err != nil {
			return checkReport{}, err
		}
		if ruling.Verdict != testset.Accepted {
			return checkReport{}, fmt.Errorf("%s:%d: the judge's answer is wrong under the rules %s: %s",
				answer, ruling.Line, info.Rules.Name(), ruling.Cause)
		}
	}
	ruling, err := c.rule(key, output)
	if errors.Is(err, fs.ErrNotExist) {
		// As in testlib, this is the contestant's fault.
		ruling, err = testset.Ruling{Verdict: testset.Malformed, Cause: "there is no output file " + output}, nil
	}
	return checkReport{info.Name, info.Rules.Name(), ruling}, err
}

func (c checker) load(j testset.Judge, path string) (testset.Key, error) {
	input, name, err := openContestInput(c.cmd, []string{path})
	if err != nil {
		return nil, err
	}
	defer input.Close()
	return j.Load(c.cmd.Context(), name, input)
}

func (c checker) rule(key testset.Key, path string) (testset.Ruling, error) {
	output, _, err := openInput(c.cmd, []string{path})
	if err != nil {
		return testset.Ruling{}, err
	}
	defer output.Close()
	return key.Check(c.cmd.Context(), output)
}

func (c checker) print(report checkReport) error {
	if *c.asJSON {
		return printJSON(c.cmd, report)
	}
	c.cmd.PrintErrln(report)
	return nil
}

// testlibVerdicts gives testlib's status and words for each verdict.
var testlibVerdicts = map[testset.Verdict]struct {
	status int
	words  string
}{
	testset.Accepted:    {testlibOK, "ok"},
	testset.WrongAnswer: {testlibWrongAnswer, "wrong answer"},
	testset.Malformed:   {testlibPresentation, "wrong output format"},
}

type checkReport struct {
	Problem string `json:"problem"`
	Rules   string `json:"rules"`
	testset.Ruling
}

func (r checkReport) String() string {
	detail := r.Cause
	switch {
	case r.Verdict == testset.Accepted:
		detail = phrase.Count(r.Cases, "case")
	case r.Line > 0:
		detail = fmt.Sprintf("on line %d: %s", r.Line, r.Cause)
	}
	return fmt.Sprintf("%s %s (%s, rules %s)", testlibVerdicts[r.Verdict].words, detail, r.Problem, r.Rules)
}
