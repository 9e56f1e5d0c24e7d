package main

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/registry"
	"github.com/crosscheck/crosscheck/internal/sys/child"
)

type regressFlags struct {
	familyFlags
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
is ` + record.Folder + ` unless it is given, and may be a single record. A record
that a Go test of yours has saved is listed as skipped, with the command that
replays it.

With --problem, it runs COMMAND once for each record of that problem instead, and
judges it as stress does. --dtz, --uci and --movegen choose the records that stress
made with the same flag, of all materials or of the one that --problem names.

The exit status is 1 if a record fails, 2 if one is damaged or there is none, and
3 if no solver could decide one.`,
		Example: `  crosscheck regress
  crosscheck regress failures --problem kpk -- ./solution`,
		DisableFlagsInUseLine: true,
	}
	flags := regressFlags{
		problem: cmd.Flags().String("problem", "", "the `PROBLEM` that COMMAND solves: kpk, attacks, a material such as KPvK, or ending for all"),
		timeout: cmd.Flags().Duration("timeout", time.Minute, "let one run of COMMAND take the `DURATION`"),
		rules:   addRulesFlag(cmd), tables: addTablesFlag(cmd), asJSON: addJSONFlag(cmd),
	}
	flags.add(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var command []string
		if dash := cmd.ArgsLenAtDash(); dash >= 0 {
			args, command = args[:dash], args[dash:]
		}
		given := cmd.Flags().Changed
		named := given("problem") || flags.familyFlags != familyFlags{}
		switch {
		case len(args) > 1 || named != (len(command) > 0):
			return errors.New("want one folder, and --problem together with a command, as in: crosscheck regress DIR --problem kpk -- ./solution")
		case !named && (given("rules") || given("timeout")):
			return errors.New("--rules and --timeout describe a program, and need --problem")
		case *flags.timeout <= 0:
			return fmt.Errorf("--timeout is %v, and must be more than 0", *flags.timeout)
		}
		dir := record.Folder
		if len(args) == 1 {
			dir = args[0]
		}
		files, err := registry.Load(cmd.Context(), dir)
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

func (f regressFlags) replay(cmd *cobra.Command, files []registry.File, command []string) (harness.ReplayReport, error) {
	bar := startProgress("replaying")
	defer bar.stop()
	options := registry.ReplayOptions{Tables: f.tables.options(nil), Progress: bar.update}
	if len(command) == 0 {
		report, err := registry.ReplaySolvers(cmd.Context(), files, options)
		return report, unfinished(err)
	}
	rules, err := f.rules.load(nil)
	family, errFamily := f.family()
	if err := cmp.Or(err, errFamily, refuseAmbiguous(*f.problem)); err != nil {
		return harness.ReplayReport{}, err
	}
	selection, err := registry.Select(cmd.Context(), files, problem.Spec{Family: family, Name: *f.problem, Rules: rules})
	if err != nil {
		return harness.ReplayReport{}, err
	}
	ctx, stop := child.UntilHangUp(cmd.Context())
	defer stop()
	report, err := registry.ReplayProgram(ctx, selection, child.Program{Command: command, Timeout: *f.timeout}, options)
	if errors.Is(err, child.ErrStart) || errors.Is(err, harness.ErrRefuted) {
		return report, err
	}
	return report, unfinished(err)
}

func (f regressFlags) print(cmd *cobra.Command, report harness.ReplayReport) error {
	var outcome error
	switch report.Status {
	case harness.Disagree:
		outcome = errFailed
	case harness.Unknown:
		outcome = unfinished(errors.New("some record was decided by no solver"))
	}
	if *f.asJSON {
		return cmp.Or(printJSON(cmd, report), outcome)
	}
	return cmp.Or(printText(cmd, report.Print), outcome)
}
