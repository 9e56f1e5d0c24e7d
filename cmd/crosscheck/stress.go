package main

import (
	"cmp"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/movegen"
	"github.com/crosscheck/crosscheck/internal/problem/registry"
	"github.com/crosscheck/crosscheck/internal/sys/child"
)

type stressFlags struct {
	rules              *rulesFlag
	tables             *tablesFlag
	record             *string
	timeout, shrinking *time.Duration
	asJSON, diagnose   *bool
	subject            *subjectFlags
}

func newStressCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "stress PROBLEM [flags] -- COMMAND [ARG...]",
		Short: "Test your program on every input, and find its smallest failure and the cause",
		Long: `Stress runs COMMAND, directly and not through a shell, on every input of PROBLEM,
in several orders and batch sizes. It shrinks a failure to the smallest input,
explains the right answer, and works out the mistake from the wrong answers.

PROBLEM is one of:

  kpk       the contest format; the rules are forward
  attacks   the contest format; any board with the right counts is accepted
  graph     invented games, as lists of moves; see docs/games.md
  X.jsonl   the game in that file. The program reads one state a line, and
            answers as for an ending
  MATERIAL  an ending such as KQvKR; the rules are chess. The program reads one
            FEN a line, and prints win, draw or loss for the side to move, with
            the plies to mate after it if it has them

With --dtz, the FENs have clocks, and the program prints win, cursed-win, draw,
blessed-loss or loss, with the distance to zeroing after it if it has one.

With --uci, COMMAND is a chess engine, and searches a sample of the MATERIAL's
positions. An illegal move, a false mate and a bad line are faults; weaknesses,
such as a move that gives away a win, are counted. With --movegen, COMMAND prints
the legal moves of each FEN on a line, or with --uci answers go perft. It needs no
PROBLEM, and then gets positions of 2 to 32 men, and an engine has to play moves.

The exit status is 0 if the program is right, 1 if it fails, and 2 if it cannot
be started.`,
		Example: `  crosscheck stress kpk -- ./solution
  crosscheck stress attacks --timeout 30s --record failures -- python3 anneal.py
  crosscheck stress KPvKP --json -- ./engine --probe
  crosscheck stress KRvKP --dtz --rounded -- ./probe-syzygy
  crosscheck stress KQvKR --uci --go "depth 12" --option Hash=64 -- stockfish
  crosscheck stress --movegen --uci -- ./engine`,
		DisableFlagsInUseLine: true,
	}
	flags := stressFlags{
		rules: addRulesFlag(cmd), tables: addTablesFlag(cmd), asJSON: addJSONFlag(cmd), subject: addSubjectFlags(cmd),
		record:    cmd.Flags().String("record", "", "save the shrunk failure in the folder `DIR`, for regress"),
		timeout:   cmd.Flags().Duration("timeout", 0, "let one run, or one reply of an engine, take the `DURATION` (default 10s, and 1m0s for a run of an ending)"),
		shrinking: cmd.Flags().Duration("shrink-time", 30*time.Second, "stop shrinking a failure after the `DURATION`"),
		diagnose:  cmd.Flags().Bool("diagnose", true, "look for the mistake behind a failure, which can take minutes for four men"),
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		dash := cmd.ArgsLenAtDash()
		if dash == 0 && flags.subject.movegen {
			args, dash = slices.Insert(args, 0, movegen.Family.Name), 1
		}
		switch {
		case dash != 1 || len(args) < 2:
			return errors.New("want a problem, then --, then a command, as in: crosscheck stress kpk -- ./solution")
		case cmd.Flags().Changed("timeout") && *flags.timeout <= 0:
			return fmt.Errorf("--timeout is %v, and must be more than 0", *flags.timeout)
		case *flags.shrinking < 0:
			return fmt.Errorf("--shrink-time is %v, and must not be negative", *flags.shrinking)
		case cmd.Flags().Changed("record") && *flags.record == "":
			return errors.New("--record needs a folder")
		}
		if err := flags.subject.check(); err != nil {
			return err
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
	spec, err := f.subject.spec(name, f.rules)
	if err := cmp.Or(refuseAmbiguous(name), err); err != nil {
		return err
	}
	bar := startProgress("testing")
	defer bar.stop()
	diagnosisNeeds := f.tables.shareWithStress(&spec, f.subject.jobs, *f.diagnose, bar.update)
	p, err := registry.Open(spec)
	if err != nil {
		return solverError(err)
	}
	ctx, stop := child.UntilHangUp(cmd.Context())
	defer stop()
	report, err := p.Stress(ctx, command, harness.Options{
		Jobs: f.subject.jobs, Timeout: *f.timeout, ShrinkTime: *f.shrinking, SkipDiagnosis: !*f.diagnose || diagnosisNeeds > 0, Progress: bar.update,
	})
	if errors.Is(err, child.ErrStart) || errors.Is(err, problem.ErrNoPosition) {
		return err
	} else if err != nil {
		return unfinished(err)
	}
	bar.stop()

	// The report is printed even if its record cannot be saved.
	var outcome error
	if report.Failed() {
		outcome = errFailed
		if diagnosisNeeds > 0 {
			cmd.PrintErrf("crosscheck: the mistake was not sought, since that needs --memory %d\n", diagnosisNeeds)
		}
		if *f.record != "" {
			if err := report.Save(ctx, *f.record, command); err != nil {
				outcome = unfinished(fmt.Errorf("saving the record: %w", err))
			}
		}
	}
	if *f.asJSON {
		return cmp.Or(printJSON(cmd, report), outcome)
	}
	return cmp.Or(printText(cmd, report.Print), outcome)
}
