package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/kpk"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/retro"
)

func newSolveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve [FILE]",
		Short: "Answer the problem kpk: king and pawn against king",
		Long: `Solve reads positions of king and pawn against king from FILE or standard input,
and prints Win (White wins) or Draw for each. A position is the white king, the
pawn, the black king and the side to move, such as "b6 d7 e7 w". A count may
come first. If any line is bad, nothing is printed.

The rules are "forward", under which a pawn captures straight ahead, unless
--rules names others. If those let the bare king win, the answer is Loss.`,
		Example: `  echo b6 d7 e7 w | crosscheck solve
  crosscheck solve --solver minimax --rules chess positions.in`,
		Args: cobra.MaximumNArgs(1),
	}
	rulesFlag := addRulesFlag(cmd)
	var solverName string
	addSolverFlag(cmd, &solverName, solver.Retro, "retro builds a table, minimax searches")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		rules, err := rulesFlag.load(game.Forward())
		if err != nil {
			return err
		}
		p, err := kpk.Open(problem.Spec{Rules: rules})
		if err != nil {
			return err
		}
		answerer, err := p.NewAnswerer(cmd.Context(), solverName)
		if err != nil {
			return err
		}
		input, name, err := openContestInput(cmd, args)
		if err != nil {
			return err
		}
		defer input.Close()
		answers, err := answerer.AnswerAll(cmd.Context(), name, input)
		if err != nil {
			return solverError(err)
		}
		return unfinished(contest.WriteAnswers(cmd.OutOrStdout(), answers))
	}
	return cmd
}

// solverError marks the failures of a solver on good input as unfinished work.
func solverError(err error) error {
	_, tooLarge := errors.AsType[*retro.MemoryError](err)
	if tooLarge || errors.Is(err, retro.ErrTooLarge) || errors.Is(err, solver.ErrFault) || errors.Is(err, kpk.ErrUndecided) {
		return unfinished(err)
	}
	return err
}
