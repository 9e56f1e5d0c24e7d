package main

import (
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/problem/ending"
	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/internal/sys/child"
	"github.com/crosscheck/crosscheck/internal/testset"
)

func newGenerateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "generate PROBLEM DIR",
		Short: "Write a verified test set that rejects wrong solvers",
		Long: `Generate writes inputs and verified answers for kpk or attacks into DIR/sample and
DIR/secret, the layout of a Kattis package's data folder: the samples; traps.in,
a few cases that reject every wrong solver in the catalogue; edge cases; random
cases; and the whole domain. It prints which file rejects which mistake.

For a material such as KQvKR, the files hold the deepest mates, zugzwangs,
stalemates, underpromotions and en passant, where the ending has any, and
positions that are spread over all results and distances.

For kpk and up to four men, classes.in has, for each class of move and position,
a case whose answer depends on it, to reject mistakes that are in no catalogue.
Each --reject names a wrong solver of your own, and adds its smallest failure.

With --package kattis, DIR becomes a whole problem package for kpk, attacks or
graph: that data, a statement, validators, and right and wrong submissions. Its
programs are single files of C, and do not need crosscheck.

DIR must be empty or absent. The same seed gives the same bytes.

With --epd, it writes a proved test suite for engines instead: telling positions of
a MATERIAL, with their best moves, mates and lines, to a FILE or standard output.`,
		Example: `  crosscheck generate kpk data
  crosscheck generate kpk data --reject ./greedy --reject 'python3 shallow.py'
  crosscheck generate attacks my-problem/data --seed 7
  crosscheck generate kpk kingandpawn --package kattis
  crosscheck generate KQvKR --epd --count 200 > suite.epd`,
	}
	problemArg, asJSON := addProblemArg(cmd), addJSONFlag(cmd)
	seed := cmd.Flags().Uint64("seed", 1, "the seed `N` of the random choices")
	suite := addSuiteFlags(cmd)
	reject := cmd.Flags().StringArray("reject", nil, "add an input that the wrong solver `COMMAND` fails; may be repeated")
	format := cmd.Flags().String("package", "", "write a whole problem package in the `FORMAT` kattis")
	cmd.MarkFlagsMutuallyExclusive("reject", "epd")
	cmd.MarkFlagsMutuallyExclusive("package", "epd")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if suite.on || cmd.Flags().Changed("count") {
			return suite.run(cmd, args, problemArg, *seed)
		}
		if len(args) != 2 {
			return usageError(cmd, "PROBLEM DIR")
		}
		generate := testset.Job.Generate
		if *format == "kattis" {
			generate = testset.Job.GenerateKattis
		} else if cmd.Flags().Changed("package") {
			return fmt.Errorf("--package must be kattis, not %q", *format)
		}
		commands, err := splitCommands(*reject)
		if err != nil {
			return err
		}
		ctx, stop := child.UntilHangUp(cmd.Context())
		defer stop()
		bar := startProgress("generating")
		defer bar.stop()
		problemArg.thorough = true
		problemArg.tables.memory.Held = ending.NeedsOf(args[0]).Tests
		judge, err := problemArg.judge(args[0], bar.update)
		if err != nil {
			return err
		}
		set, err := generate(testset.Job{Judge: judge, Progress: bar.update}, ctx, args[1], *seed, commands...)
		bar.stop()
		if err != nil {
			return solverError(err)
		}
		if err := set.Write(ctx); err != nil {
			return unfinished(err)
		}
		report := generateReport{judge.Info().Name, report.Label(judge.Info().Rules), *seed, set.Inputs, set.Mistakes}
		if *asJSON {
			return printJSON(cmd, report)
		}
		return printText(cmd, report.write)
	}
	return cmd
}

// splitCommands splits each value of --reject into words as a shell would, and
// expands nothing.
func splitCommands(lines []string) (commands [][]string, err error) {
	for _, line := range lines {
		words, err := shellquote.Split(line)
		switch {
		case err != nil:
			return nil, fmt.Errorf("--reject %q: %w", line, err)
		case len(words) == 0:
			return nil, errors.New("--reject needs a command")
		}
		if _, err := exec.LookPath(words[0]); err != nil {
			return nil, fmt.Errorf("--reject: %w: %w", child.ErrStart, err)
		}
		commands = append(commands, words)
	}
	return commands, nil
}

type generateReport struct {
	Problem string `json:"problem"`
	harness.Rules
	Seed     uint64            `json:"seed"`
	Files    []testset.Input   `json:"files"`
	Mistakes []testset.Mistake `json:"mistakes"`
}

func (r generateReport) write(w io.Writer) {
	fmt.Fprintf(w, "%s, seed %d\n\n", r.Title(r.Problem), r.Seed)
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "File\tCases\tRejects")
	for _, input := range r.Files {
		fmt.Fprintf(table, "%s\t%s\t%s\n", input.Path, harness.Number(input.Cases), r.rejects(input))
	}
	if len(r.Mistakes) > 0 {
		fmt.Fprintln(table, "\nMistake\tA solver that")
	}
	for _, mistake := range r.Mistakes {
		fmt.Fprintf(table, "%s\t%s\n", mistake.Name, mistake.Habit)
	}
	table.Flush()
}

// rejects names the mistakes that an input rejects, or the rest if they are fewer.
func (r generateReport) rejects(input testset.Input) string {
	var missed []string
	for _, mistake := range r.Mistakes {
		if !slices.Contains(input.Rejects, mistake.Name) {
			missed = append(missed, mistake.Name)
		}
	}
	switch {
	case len(input.Rejects) == 0:
		return "-"
	case len(missed) == 0:
		return fmt.Sprintf("all %d", len(r.Mistakes))
	case len(missed) < len(input.Rejects):
		return "all but " + strings.Join(missed, ", ")
	}
	return strings.Join(input.Rejects, ", ")
}
