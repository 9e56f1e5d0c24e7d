package main

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/problem/anygame"
	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/internal/solver"
)

const maxThreads = 1024

// A tableCommand holds the flags of table, and its progress bar.
type tableCommand struct {
	rules                  *rulesFlag
	tables                 *tablesFlag
	json                   *bool
	men, threads           int
	dtz, prove, full, pack bool
	plan                   string

	bar *progress // for the step in hand
}

func newTableCommand() *cobra.Command {
	var c tableCommand
	cmd := &cobra.Command{
		Use:   "table MATERIAL...",
		Short: "Build endings of up to six men, and count their results",
		Long: `Table solves each ending, with the sub-endings that its captures and promotions
lead to. It prints the wins, draws and losses of each side to move, the longest
mate with its FEN, and a histogram of the distances.

With --dtz, it also solves the distance to zeroing, and counts the wins and losses
that the fifty-move rule turns into draws.

With --prove, a checker that shares no logic with the solver proves the value of
every position. A table in the folder of --tables is proved only once.

With --pack, it replaces the files of the endings and their sub-endings, in the
folder of --tables, by much smaller ones. Every command reads those too.

With --plan, it builds nothing, and writes the work as a workflow for Makeflow to
run on a cluster.

The rules are chess unless --rules says otherwise.`,
		Example: `  crosscheck table KQvKR
  crosscheck table examples/nim.jsonl
  crosscheck table --men 4 --prove --json
  crosscheck table KRPvKR --dtz --tables ./tables --memory 1G
  crosscheck table --men 5 --pack --prove --tables ./tables
  crosscheck table --men 6 --prove --tables tables --plan six.makeflow`,
		RunE: c.run,
	}
	c.rules, c.tables, c.json = addRulesFlag(cmd), addTablesFlag(cmd), addJSONFlag(cmd)
	flags := cmd.Flags()
	flags.IntVar(&c.men, "men", 0, "build every ending of up to `N` men")
	flags.IntVar(&c.threads, "threads", 0, "use `N` threads (default: one for each core, and one for each job of a plan)")
	flags.BoolVar(&c.dtz, "dtz", false, "add the distance to zeroing, the cursed wins and the blessed losses")
	flags.BoolVar(&c.prove, "prove", false, "have the independent table checker prove every value")
	flags.BoolVar(&c.pack, "pack", false, "make the files in the folder of --tables several times smaller, and slower to read")
	flags.BoolVar(&c.full, "full", false, "with --json, add each side's longest mate and histogram")
	flags.StringVar(&c.plan, "plan", "", "build nothing, and write the jobs to `FILE` as a workflow for Makeflow")
	return cmd
}

func (c *tableCommand) run(cmd *cobra.Command, args []string) error {
	if slices.ContainsFunc(args, anygame.IsFile) {
		return tableGames(cmd, args, c.tables, *c.json)
	}
	if err := checkMen(cmd, c.men); err != nil {
		return err
	}
	switch {
	case c.threads < 0 || c.threads > maxThreads:
		return fmt.Errorf("--threads is %d, and must be from 1 to %d", c.threads, maxThreads)
	case len(args) == 0 && c.men == 0:
		return errors.New("name an ending such as KQvKR, or give --men")
	case c.pack && c.tables.dir == "":
		return errors.New("--pack needs --tables, the folder whose files it packs")
	case c.pack && cmd.Flags().Changed("plan"):
		return errors.New("a plan cannot pack; run table --pack on its folder once it is done")
	}
	rules, err := c.rules.load(game.Chess())
	if err != nil {
		return err
	}
	materials, err := report.ParseMaterials(rules, args)
	if err != nil {
		return err
	}
	c.tables.mustKeep = true
	c.tables.memory.Checker, c.tables.memory.Threads = c.prove, c.threads
	tables := solver.NewTables(rules, c.tables.options(c.progress))
	materials = append(materials, tables.Endings(c.men)...)
	if cmd.Flags().Changed("plan") {
		return c.writePlan(cmd, tables, materials)
	}
	reports, err := c.build(cmd, tables, materials)
	if err != nil {
		return unfinished(err)
	}
	return c.print(cmd, reports)
}

// metrics returns the tables of each distance that the flags ask for.
func (c *tableCommand) metrics(tables *solver.Tables) []*solver.Tables {
	if c.dtz {
		return []*solver.Tables{tables, tables.DTZ()}
	}
	return []*solver.Tables{tables}
}

func (c *tableCommand) progress(done, total int) { c.bar.update(done, total) }

func (c *tableCommand) build(cmd *cobra.Command, tables *solver.Tables, materials []game.Material) (reports []report.Census, err error) {
	step := func(label string, wanted bool, work func() error) {
		if err == nil && wanted {
			c.bar = startProgress(label)
			defer c.bar.stop()
			err = work()
		}
	}
	ctx := cmd.Context()
	step("building tables", true, func() (err error) {
		reports, err = report.TakeCensus(ctx, tables.Referee.Rules(), tables, materials)
		return err
	})
	step("packing tables", c.pack, func() error { return tables.Pack(ctx, materials) })
	step("proving tables", c.prove, func() error { return report.ProveCensus(ctx, tables, reports, c.progress) })
	step("building DTZ tables", c.dtz, func() error { return report.AddDTZ(ctx, tables, reports) })
	step("packing DTZ tables", c.dtz && c.pack, func() error { return tables.DTZ().Pack(ctx, materials) })
	step("proving DTZ tables", c.dtz && c.prove, func() error { return report.ProveCensus(ctx, tables.DTZ(), reports, c.progress) })
	return reports, err
}

func (c *tableCommand) print(cmd *cobra.Command, reports []report.Census) error {
	if !*c.json {
		return printText(cmd, func(w io.Writer) { report.PrintCensus(w, reports) })
	}
	for _, report := range reports {
		if !c.full {
			report = report.Brief()
		}
		if err := printJSON(cmd, report); err != nil {
			return err
		}
	}
	return nil
}

// checkMen refuses a value of --men that names no ending.
func checkMen(cmd *cobra.Command, men int) error {
	switch {
	case men > game.MaxMen:
		return fmt.Errorf("%w: --men is %d, and must be from 3 to %d", game.ErrTooManyMen, men, game.MaxMen)
	case men < 3 && cmd.Flags().Changed("men"):
		return fmt.Errorf("--men is %d, and must be from 3 to %d", men, game.MaxMen)
	}
	return nil
}
