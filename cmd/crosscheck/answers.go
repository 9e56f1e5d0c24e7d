package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/internal/testset"
)

func newAnswersCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "answers PROBLEM PATH...",
		Short: "Write verified answer files, or check existing ones",
		Long: `Answers writes NAME.ans beside each NAME.in, and a manifest.json in each folder.
PROBLEM is kpk, attacks, graph, NAME.jsonl or a material such as KQvKR.
A PATH that is a folder is
searched all the way down. An answer is written only when the table checker has
proved its table and no other solver contradicts it, or, for attacks, when the
referee has counted the board. The manifest lists the checks that ran.

Every input is read before anything is written. A right answer is left alone. A
wrong one is reported and kept, with exit status 1, unless --force is given.

With --check, nothing is written: every input is solved again, and each wrong,
changed, missing or unlisted file is reported. No manifest is needed.`,
		Example: `  crosscheck answers kpk data
  crosscheck answers attacks --check data`,
	}
	problemArg, asJSON := addProblemArg(cmd), addJSONFlag(cmd)
	check := cmd.Flags().Bool("check", false, "write nothing, and report every file that is at fault")
	force := cmd.Flags().Bool("force", false, "replace wrong answers, and manifests that do not fit")
	cmd.MarkFlagsMutuallyExclusive("check", "force")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) < 2 {
			return usageError(cmd, "PROBLEM PATH...")
		}
		bar := startProgress("solving")
		defer bar.stop()
		problemArg.thorough = true
		judge, err := problemArg.judge(args[0], bar.update)
		if err != nil {
			return err
		}
		job := testset.Job{Judge: judge, Progress: bar.update, Inputs: problemArg.inputs()}
		var findings []testset.Finding
		if *check {
			findings, err = job.Audit(cmd.Context(), args[1:])
		} else {
			findings, err = writeAnswers(cmd.Context(), job, args[1:], *force)
		}
		bar.stop()
		if err != nil {
			return solverError(err)
		}
		ok := !slices.ContainsFunc(findings, func(f testset.Finding) bool { return f.Status.Fault() })
		report := answersReport{judge.Info().Name, report.Label(judge.Info().Rules), ok, findings}
		if *asJSON {
			err = printJSON(cmd, report)
		} else {
			err = printText(cmd, func(w io.Writer) { report.write(w, *check) })
		}
		if err == nil && !ok {
			return errFailed
		}
		return err
	}
	return cmd
}

func writeAnswers(ctx context.Context, job testset.Job, paths []string, force bool) ([]testset.Finding, error) {
	plan, err := job.Answer(ctx, paths, force)
	if err != nil {
		return nil, err
	}
	return plan.Findings, unfinished(plan.Apply(ctx))
}

type answersReport struct {
	Problem string `json:"problem"`
	harness.Rules
	OK    bool              `json:"ok"`
	Files []testset.Finding `json:"files"`
}

// write leaves right answers to the summary, so that faults stand out.
func (r answersReport) write(w io.Writer, checkOnly bool) {
	counts := make(map[testset.Status]int)
	for _, f := range r.Files {
		counts[f.Status]++
		switch {
		case f.Line > 0:
			fmt.Fprintf(w, "%-8s  %s:%d: %s\n", f.Status, f.Path, f.Line, f.Cause)
		case f.Cause != "":
			fmt.Fprintf(w, "%-8s  %s: %s\n", f.Status, f.Path, f.Cause)
		case f.Status != testset.Right:
			fmt.Fprintf(w, "%-8s  %s\n", f.Status, f.Path)
		}
	}
	var summary []string
	for _, status := range []testset.Status{
		testset.Right, testset.Written, testset.Replaced, testset.Wrong, testset.Changed, testset.Missing, testset.Unlisted,
		testset.Skipped,
	} {
		if counts[status] > 0 {
			summary = append(summary, harness.Number(counts[status])+" "+string(status))
		}
	}
	fmt.Fprintf(w, "%s: %s\n", r.Title(r.Problem), strings.Join(summary, ", "))
	if !r.OK && !checkOnly {
		fmt.Fprintln(w, "The files at fault are kept; --force replaces them.")
	}
}
