package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/construct"
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/solver"
)

func newConstructCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "construct [FILE]",
		Short: "Answer the problem attacks: a board with given counts of attacked men",
		Long: `Construct reads pairs "w b" from FILE or standard input; a count may come first.
For each it prints a board on which exactly w white and b black men are attacked,
then a blank line. The men are queens, rooks, bishops and knights: QRBK for White
and qrbk for Black, where K is the knight.

An independent counter checks every board. A pair gets "Impossible" only on proof.
If a line is bad (exit status 2) or a pair is not decided in time (exit status 3),
nothing is printed. The same input and seed give the same output.`,
		Example: `  echo 2 3 | crosscheck construct
  crosscheck construct --seed 7 --knight N pairs.in
  echo 50 0 | crosscheck construct --pieces QN
  echo 56 0 | crosscheck construct --dimacs | cadical`,
		Args: cobra.MaximumNArgs(1),
	}
	flags := addConstructFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options, knight, err := flags.parse()
		if err != nil {
			return err
		}
		builder, err := construct.New(options.Options) // refuses bad pieces before any wait for input
		if err != nil {
			return err
		}
		input, name, err := openContestInput(cmd, args)
		if err != nil {
			return err
		}
		defer input.Close()
		pairs, err := contest.ReadPairs(name, input)
		switch {
		case err != nil:
			return err
		case !flags.dimacs:
			return printBoards(cmd, pairs, options, knight)
		case len(pairs) != 1:
			return fmt.Errorf("%s: --dimacs takes one pair, not %d", name, len(pairs))
		}
		return unfinished(builder.WriteDIMACS(cmd.OutOrStdout(), pairs[0]))
	}
	return cmd
}

type constructFlags struct {
	solver, pieces, knight string
	seed                   uint64
	timeout                time.Duration
	dimacs                 bool
}

func addConstructFlags(cmd *cobra.Command) *constructFlags {
	f, set := new(constructFlags), cmd.Flags()
	set.StringVar(&f.solver, "solver", "combined", "the `SOLVER`: anneal, sat, or combined, which anneals first")
	set.Uint64Var(&f.seed, "seed", 0, "anneal from seed `N`, for other boards")
	set.StringVar(&f.pieces, "pieces", "QRBN", "the `LETTERS` of the men allowed, with N for the knight")
	set.StringVar(&f.knight, "knight", "K", "the `LETTER` to print for a knight: K or N")
	set.DurationVar(&f.timeout, "timeout", 10*time.Second, "the `TIME` allowed for each pair, or 0 for no limit")
	set.BoolVar(&f.dimacs, "dimacs", false, "print one pair's SAT formula instead of solving it")
	for flag, values := range map[string][]string{"solver": {"combined", "anneal", "sat"}, "knight": {"K", "N"}} {
		_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
	}
	return f
}

func (f *constructFlags) parse() (options solver.BoardOptions, knight game.Kind, err error) {
	strategies := map[string]construct.Strategy{"combined": construct.Combined, "anneal": construct.Anneal, "sat": construct.SAT}
	strategy, isStrategy := strategies[strings.ToLower(f.solver)]
	knight, isKnight := map[string]game.Kind{"K": contest.Knight, "N": game.Knight}[strings.ToUpper(f.knight)]
	switch {
	case !isStrategy:
		err = fmt.Errorf("unknown solver %q: use combined, anneal or sat", f.solver)
	case !isKnight:
		err = fmt.Errorf("--knight takes K or N, not %q", f.knight)
	case f.pieces == "":
		err = errors.New("--pieces needs at least one of Q, R, B and N")
	case f.timeout < 0:
		err = fmt.Errorf("--timeout %v is negative", f.timeout)
	}
	options.Options = construct.Options{Strategy: strategy, Pieces: f.pieces, Seed: f.seed}
	options.Timeout = f.timeout
	return options, knight, err
}

func printBoards(cmd *cobra.Command, pairs []game.Attacked, options solver.BoardOptions, knight game.Kind) error {
	bar := startProgress("constructing")
	options.Progress = bar.update
	answers, err := solver.BuildBoards(cmd.Context(), pairs, options)
	bar.stop()
	if _, late := errors.AsType[*solver.BoardTimeoutError](err); late {
		advice := "allow more with --timeout"
		if options.Strategy == construct.Anneal {
			advice = "annealing cannot refute a pair, but --solver sat can"
		}
		return unfinished(fmt.Errorf("%w; %s", err, advice))
	} else if err != nil {
		return solverError(err)
	}
	inOrder := make([]*game.Board, len(pairs))
	for i, pair := range pairs {
		if answer := answers[pair]; !answer.Impossible {
			inOrder[i] = &answer.Board
		}
	}
	return unfinished(contest.WriteBoards(cmd.OutOrStdout(), inOrder, knight))
}
