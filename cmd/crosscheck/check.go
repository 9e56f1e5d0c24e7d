package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/internal/sys/atomicfile"
	"github.com/crosscheck/crosscheck/internal/testset"
)

func newCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check PROBLEM INPUT OUTPUT [ANSWER [REPORT [-appes]]]",
		Short: "Judge a contestant's output, as a judge's checker",
		Long: `Check judges OUTPUT for an INPUT of kpk, attacks or a material such as KQvKR, and
names the first case that fails. It solves the input itself, and judges ANSWER
too if there is one. For attacks it accepts any valid board. For a material, a
win or a loss needs its distance wherever ANSWER has one. An OUTPUT of "-"
is standard input. The ruling also goes to the file REPORT, as XML if -appes
follows.

The exit status is testlib's: 0 accepted, 1 wrong answer, 2 presentation error,
3 the judge's own files or command line are wrong.

With --kattis the arguments are PROBLEM INPUT ANSWER FEEDBACK_DIR, the output is
standard input, and the ruling also goes to FEEDBACK_DIR/judgemessage.txt. The
status is 42 to accept, 43 to reject, and 3 if the judge is broken. Further
arguments, from the first that check does not know, are the package's and are
ignored.`,
		Example: `  crosscheck check kpk sample.in mine.out sample.ans
  ./my-solution < sample.in | crosscheck check attacks sample.in -
  crosscheck check attacks --kattis sample.in sample.ans feedback/ < mine.out`,
	}
	c := checker{cmd, addProblemArg(cmd), addJSONFlag(cmd), cmd.Flags().Bool("appes", false, "write REPORT as XML")}
	addTestsetFlags(cmd)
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
	appes   *bool
}

func (c checker) runTestlib(args []string) (int, error) {
	if len(args) < 3 || len(args) > 5 || *c.appes && len(args) != 5 {
		return 0, usageError(c.cmd, "PROBLEM INPUT OUTPUT [ANSWER [REPORT [-appes]]]")
	}
	answers, wantsFile := args[3:min(len(args), 4)], len(args) == 5
	if wantsFile {
		if err := checkOutputFile("the report", args[4], c.problem.inputs(args[1:4]...)...); err != nil {
			return 0, err
		}
	}
	report, err := c.check(args[0], args[1], args[2], answers)
	if wantsFile {
		write := report.message(err).writeText
		if *c.appes {
			write = report.message(err).writeXML
		}
		err = errors.Join(err, atomicfile.Write(args[4], write))
	}
	if err != nil {
		return 0, err
	}
	return outcomes[report.Verdict].status, c.print(report)
}

func (c checker) runKattis(args []string) (int, error) {
	if len(args) < 4 {
		return 0, usageError(c.cmd, "PROBLEM --kattis INPUT ANSWER FEEDBACK_DIR [ARG...] < OUTPUT")
	}
	ignorePackageArgs(c.cmd, args[4:])
	feedback := filepath.Join(args[3], "judgemessage.txt")
	if err := checkOutputFile("the feedback", feedback, c.problem.inputs(args[1], args[2], "-")...); err != nil {
		return 0, err
	}
	answers := args[2:3]
	if info, err := os.Stat(args[2]); err == nil && info.Mode().IsRegular() && info.Size() == 0 {
		answers = nil // the format allows an empty answer file
	}
	report, err := c.check(args[0], args[1], "-", answers)
	switch err := errors.Join(err, atomicfile.Replace(feedback, report.message(err).writeLine)); {
	case err != nil:
		return 0, err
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
		var ruling testset.Ruling
		if key, ruling, err = c.adopt(key, answer); err != nil {
			return checkReport{}, err
		}
		if ruling.Verdict != testset.Accepted {
			wrong := "the judge's answer is wrong"
			if info.Rules != nil {
				wrong += fmt.Sprint(" under the rules ", info.Rules)
			}
			return checkReport{}, fmt.Errorf("%s:%d: %s: %s", answer, ruling.Line, wrong, ruling.Cause)
		}
	}
	ruling, err := c.rule(key, output)
	if info, statErr := os.Stat(output); errors.Is(err, fs.ErrNotExist) || output != "-" && statErr == nil && info.IsDir() {
		// As in testlib, this is the contestant's fault.
		ruling, err = testset.Ruling{Verdict: testset.Malformed, Cause: "there is no output file " + output}, nil
	}
	return checkReport{info.Name, report.Label(info.Rules), ruling}, err
}

func (c checker) load(j testset.Judge, path string) (testset.Key, error) {
	input, name, err := openContestInput(c.cmd, []string{path})
	if err != nil {
		return nil, err
	}
	defer input.Close()
	return j.Load(c.cmd.Context(), name, input)
}

func (c checker) adopt(key testset.Key, path string) (testset.Key, testset.Ruling, error) {
	answers, _, err := openInput(c.cmd, []string{path})
	if err != nil {
		return nil, testset.Ruling{}, err
	}
	defer answers.Close()
	return key.Adopt(c.cmd.Context(), answers)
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
	c.cmd.PrintErrln(report.message(nil))
	return nil
}
