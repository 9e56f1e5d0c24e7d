package main

import (
	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/internal/solver"
)

func addSolverFlag(cmd *cobra.Command, name *string, usual, choices string) {
	cmd.Flags().StringVar(name, "solver", usual, "the `SOLVER`: "+choices)
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("solver",
		cobra.FixedCompletions([]string{solver.Retro, solver.Minimax}, cobra.ShellCompDirectiveNoFileComp))
}
