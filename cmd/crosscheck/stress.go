package main

import (
	"cmp"
	"errors"
	"fmt"
	"os/exec"
	"time"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/contest"
	"github.com/crosscheck/crosscheck/internal/stress"
	"github.com/crosscheck/crosscheck/internal/sys/child"
)

// The time that one run may take, unless --timeout is given. A run of an ending
// may have to open tables.
const (
	contestTimeout = 10 * time.Second
	endingTimeout  = time.Minute
)

type stressFlags struct {
	rules              *rulesFlag
	tables             *tablesFlag
	record             *string
	timeout, shrinking *time.Duration
	asJSON             *bool
}

func newStressCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "stress PROBLEM [flags] -- COMMAND [ARG...]",
		Short: "Test your program on every input, and find its smallest failure and the cause",
		Long: `Stress runs COMMAND, directly and not through a shell, on every input of PROBLEM,
in several orders and batch sizes. It shrinks a failure to the smallest input,
explains the right answer, and names the mistake if it is a known one.

PROBLEM is one of:

  kpk       the contest format; the rules are forward
  attacks   the contest format; any board with the right counts is accepted
  MATERIAL  an ending such as KQvKR; the rules are chess. The program reads one
            FEN a line, and prints win, draw or loss for the side to move, with
            the plies to mate after it if it has them

The exit status is 0 if the program is right, 1 if it fails, and 2 if it cannot
be started.`,
		Example: `  crosscheck stress kpk -- ./solution
  crosscheck stress attacks --timeout 30s --record failures -- python3 anneal.py
  crosscheck stress KPvKP --json -- ./engine --probe`,
		DisableFlagsInUseLine: true,
	}
	flags := stressFlags{
		rules: addRulesFlag(cmd), tables: addTablesFlag(cmd), asJSON: addJSONFlag(cmd),
		record: cmd.Flags().String("record", "", "save the shrunk failure in the folder `DIR`, for regress"),
		timeout: cmd.Flags().Duration("timeout", 0,
			fmt.Sprintf("let one run take the `DURATION` (default %v, and %v for an ending)", contestTimeout, endingTimeout)),
		shrinking: cmd.Flags().Duration("shrink-time", 30*time.Second, "stop shrinking a failure after the `DURATION`"),
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case cmd.ArgsLenAtDash() != 1 || len(args) < 2:
			return errors.New("want a problem, then --, then a command, as in: crosscheck stress kpk -- ./solution")
		case cmd.Flags().Changed("timeout") && *flags.timeout <= 0:
			return fmt.Errorf("--timeout is %v, and must be more than 0", *flags.timeout)
		case *flags.shrinking < 0:
			return fmt.Errorf("--shrink-time is %v, and must not be negative", *flags.shrinking)
		case cmd.Flags().Changed("record") && *flags.record == "":
			return errors.New("--record needs a folder")
		}
		// Building a table may take minutes, so look for the program first.
		if _, err := exec.LookPath(args[1]); err != nil {
			return fmt.Errorf("%w: %w", child.ErrStart, err)
		}
		return flags.run(cmd, args[0], args[1:])
	}
	return cmd
}

func (f stressFlags) run(cmd *cobra.Command, name string, command []string) error {
	problem, timeout, err := f.problem(cmd, name)
	if err != nil {
		return err
	}
	ctx, stop := child.UntilHangUp(cmd.Context())
	defer stop()
	if *f.timeout > 0 {
		timeout = *f.timeout
	}
	bar := startProgress("testing")
	defer bar.stop()
	report, err := stress.Run(ctx, problem, child.Program{Command: command, Timeout: timeout},
		stress.Options{ShrinkTime: *f.shrinking, Progress: bar.update})
	if errors.Is(err, child.ErrStart) {
		return err
	} else if err != nil {
		return unfinished(err)
	}
	bar.stop()

	// The report is printed even if its record cannot be saved.
	var outcome error
	if report.Failure != nil {
		outcome = errFailed
		if *f.record != "" {
			if err := report.Save(*f.record, command); err != nil {
				outcome = unfinished(fmt.Errorf("saving the record: %w", err))
			}
		}
	}
	if *f.asJSON {
		return cmp.Or(printJSON(cmd, report), outcome)
	}
	return cmp.Or(printText(cmd, report.Print), outcome)
}

// problem solves the named problem, and returns it with its default timeout.
func (f stressFlags) problem(cmd *cobra.Command, name string) (stress.Problem, time.Duration, error) {
	if err := refuseAmbiguous(name); err != nil {
		return nil, 0, err
	}
	bar := startProgress("building tables")
	defer bar.stop()
	options := f.tables.options(bar.update)
	switch problem, _ := contest.ParseProblem(name); problem {
	case contest.Attacks:
		if cmd.Flags().Changed("rules") {
			return nil, 0, errors.New("--rules does not apply to attacks")
		}
		return stress.Attacks(), contestTimeout, nil
	case contest.KPK:
		rules, err := f.rulesFor(contest.Material(), game.Forward())
		if err != nil {
			return nil, 0, err
		}
		kpk, err := stress.KPK(cmd.Context(), rules, options)
		return kpk, contestTimeout, unfinished(err)
	}
	material, err := game.ParseMaterial(name)
	if err != nil {
		return nil, 0, fmt.Errorf("the problem must be kpk, attacks or a material: %w", err)
	}
	rules, err := f.rulesFor(material, game.Chess())
	if err != nil {
		return nil, 0, err
	}
	ending, err := stress.Ending(cmd.Context(), rules, material, options)
	return ending, endingTimeout, unfinished(err)
}

// rulesFor loads the rules, which must have the men of m.
func (f stressFlags) rulesFor(m game.Material, fallback *game.Rules) (*game.Rules, error) {
	rules, err := f.rules.load(fallback)
	if err != nil {
		return nil, err
	}
	return rules, rules.ValidateMaterial(m)
}
