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

// smallJobMiB is enough for any job of four men, and little to a cluster.
const smallJobMiB = 256

// A planReport sums up a workflow.
type planReport struct {
	Plan string `json:"plan"`
	harness.Rules
	Jobs   int   `json:"jobs"`
	Memory int64 `json:"memory"` // of the largest job, in MiB
}

// writePlan is table --plan.
func (c *tableCommand) writePlan(cmd *cobra.Command, tables *solver.Tables, materials []game.Material) (err error) {
	if c.tables.dir == "" {
		return errors.New("--plan needs --tables, the folder in which the jobs pass their tables on")
	}
	if err := checkOutputFile("--plan", c.plan, append(rulesFiles(c.rules.spec), c.tables.files()...)...); err != nil {
		return err
	}
	w := workflow.Workflow{Dir: c.tables.dir, Threads: cmp.Or(c.threads, 1), MemoryMiB: c.jobMemory}
	c.tables.memory.Threads = w.Threads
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
	report := planReport{Plan: c.plan, Rules: report.Label(rules), Jobs: len(w.Jobs)}
	largest := slices.MaxFunc(w.Jobs, func(a, b *workflow.Job) int { return cmp.Compare(a.Memory, b.Memory) })
	if report.Memory = c.jobMemory(largest); report.Memory < c.tables.memory.LeastMiB(largest.Memory) {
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
	})
}

// jobMemory returns a job's limit in MiB: --memory for five men or more, and by
// default the least that will do.
func (c *tableCommand) jobMemory(job *workflow.Job) int64 {
	flag := c.tables.memory
	least, given := max(flag.LeastMiB(job.Memory), smallJobMiB), flag.Limit>>20
	switch {
	case given == 0:
		return least
	case job.Materials[0].Len() < 5:
		return min(least, given)
	}
	return given
}
