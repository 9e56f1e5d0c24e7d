package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/internal/workflow"
)

// A planReport sums up a workflow.
type planReport struct {
	Plan string `json:"plan"`
	harness.Rules
	Jobs   int   `json:"jobs"`
	Memory int64 `json:"memory"` // of the largest job, in MiB
	workflow.Commands
}

// writePlan is table --plan.
func (c *tableCommand) writePlan(cmd *cobra.Command, tables *solver.Tables, materials []game.Material) (err error) {
	if c.tables.dir == "" {
		return errors.New("--plan needs --tables, the folder in which the jobs pass their tables on")
	}
	if err := checkOutputFile("--plan", c.plan, append(rulesFiles(c.rules.spec), c.tables.files()...)...); err != nil {
		return err
	}
	if err := checkReplaceable("--plan", c.plan, "a plan", workflow.IsPlan); err != nil {
		return err
	}
	c.tables.memory.Threads = cmp.Or(c.threads, 1)
	w := workflow.Workflow{Dir: c.tables.dir, Budget: c.tables.memory.Budget}
	if w.Jobs, err = workflow.Jobs(c.metrics(tables), materials, c.prove); err != nil {
		return err
	}
	if w.Program, err = os.Executable(); err != nil {
		return unfinished(err)
	}
	rules := tables.Referee.Rules()
	if rules != game.Chess() {
		w.Rules = rules
	}
	if c.dtz {
		w.Flags = append(w.Flags, "--dtz")
	}
	if c.prove {
		w.Flags = append(w.Flags, "--prove")
	}
	report := planReport{Plan: c.plan, Rules: report.Label(rules), Jobs: len(w.Jobs), Commands: workflow.CommandsFor(c.plan)}
	largest := slices.MaxFunc(w.Jobs, func(a, b *workflow.Job) int { return cmp.Compare(a.Memory, b.Memory) })
	if report.Memory = w.MemoryMiB(largest); report.Memory < c.tables.memory.LeastMiB(largest.Memory) {
		return c.tables.memory.tooLittle(largest.Materials[0], largest.Memory)
	}
	if err := w.Write(c.plan); errors.Is(err, workflow.ErrUnsafeName) {
		return err
	} else if err != nil {
		return unfinished(err)
	}
	if *c.json {
		return printJSON(cmd, report)
	}
	return printText(cmd, func(w io.Writer) {
		fmt.Fprintf(w, "%s has %s under the rules %v. The largest takes %s MiB of memory.\n",
			c.plan, harness.Count(report.Jobs, "job"), rules, harness.Number(report.Memory))
		fmt.Fprintf(w, "\nTo run it on Work Queue:\n  %s\nOn each worker, with a copy of that password and this machine as HOST:\n  %s\n", report.Manager, report.Worker)
	})
}
