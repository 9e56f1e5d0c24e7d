package main

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/problem/bestmove"
	"github.com/crosscheck/crosscheck/internal/problem/movegen"
	"github.com/crosscheck/crosscheck/internal/regress"
	"github.com/crosscheck/crosscheck/internal/sys/child"
)

// recordsDir is where records are kept, unless another folder is named.
const recordsDir = "testdata/disagreements"

type regressFlags struct {
	problem *string
	rules   *rulesFlag
	tables  *tablesFlag
	timeout *time.Duration
	asJSON  *bool
}

func newRegressCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "regress [DIR] [flags] [--problem PROBLEM -- COMMAND [ARG...]]",
		Short: "Replay recorded disagreements against the solvers, or against your program",
		Long: `Regress replays each record in DIR against every solver, from a cold start. DIR
is ` + recordsDir + ` unless it is given, and may be a single record.

With --problem, it runs COMMAND once for each record of that problem instead, and
judges it as stress does.

The exit status is 1 if a record fails, 2 if one is damaged or there is none, and
3 if no solver could decide one.`,
		Example: `  crosscheck regress
  crosscheck regress failures --problem kpk -- ./solution`,
		DisableFlagsInUseLine: true,
	}
	flags := regressFlags{
		problem: cmd.Flags().String("problem", "", "the `PROBLEM` that COMMAND solves: kpk, attacks, ending, uci, movegen, or one such as KPvK"),
		timeout: cmd.Flags().Duration("timeout", time.Minute, "let one run of COMMAND take the `DURATION`"),
		rules:   addRulesFlag(cmd), tables: addTablesFlag(cmd), asJSON: addJSONFlag(cmd),
	}
	isEngine := cmd.Flags().Bool("uci", false, "COMMAND is a UCI engine, for the records of stress --uci")
	isMovegen := cmd.Flags().Bool("movegen", false, "COMMAND lists moves, for the records of stress --movegen")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var command []string
		if dash := cmd.ArgsLenAtDash(); dash >= 0 {
			args, command = args[:dash], args[dash:]
		}
		given := cmd.Flags().Changed
		switch {
		case *isMovegen:
			*flags.problem = movegen.Family.Name
		case *isEngine:
			*flags.problem = bestmove.Family.Name
		}
		named := given("problem") || *isEngine || *isMovegen
		switch {
		case len(args) > 1 || named != (len(command) > 0):
			return errors.New("want one folder, and --problem together with a command, as in: crosscheck regress DIR --problem kpk -- ./solution")
		case !named && (given("rules") || given("timeout")):
			return errors.New("--rules and --timeout describe a program, and need --problem")
		case *flags.timeout <= 0:
			return fmt.Errorf("--timeout is %v, and must be more than 0", *flags.timeout)
		}
		dir := recordsDir
		if len(args) == 1 {
			dir = args[0]
		}
		files, err := regress.Load(cmd.Context(), dir)
		if err != nil {
			return err
		}
		report, err := flags.replay(cmd, files, command)
		if err != nil {
			return err
		}
		return flags.print(cmd, report)
	}
	return cmd
}

func (f regressFlags) replay(cmd *cobra.Command, files []regress.File, command []string) (regress.Report, error) {
	bar := startProgress("replaying")
	defer bar.stop()
	options := regress.Options{Tables: f.tables.options(nil), Progress: bar.update}
	if len(command) == 0 {
		report, err := regress.Solvers(cmd.Context(), files, options)
		return report, unfinished(err)
	}
	rules, err := f.rules.load(nil)
	if err := cmp.Or(err, refuseAmbiguous(*f.problem)); err != nil {
		return regress.Report{}, err
	}
	selection, err := regress.Select(cmd.Context(), files, *f.problem, rules)
	if err != nil {
		return regress.Report{}, err
	}
	ctx, stop := child.UntilHangUp(cmd.Context())
	defer stop()
	report, err := regress.Program(ctx, selection, child.Program{Command: command, Timeout: *f.timeout}, options)
	if errors.Is(err, child.ErrStart) || errors.Is(err, harness.ErrRefuted) {
		return report, err
	}
	return report, unfinished(err)
}

func (f regressFlags) print(cmd *cobra.Command, report regress.Report) error {
	var outcome error
	switch report.Status {
	case regress.Disagree:
		outcome = errFailed
	case regress.Unknown:
		outcome = unfinished(errors.New("some record was decided by no solver"))
	}
	if *f.asJSON {
		return cmp.Or(printJSON(cmd, report), outcome)
	}
	return cmp.Or(printText(cmd, report.Print), outcome)
}
