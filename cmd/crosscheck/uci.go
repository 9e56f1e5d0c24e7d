package main

import (
	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation/epd"
	"github.com/crosscheck/crosscheck/internal/uci/perfect"
)

func newUCICommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "uci",
		Short: "Play endings perfectly, as an engine for a chess GUI or a match runner",
		Long: `Uci speaks the Universal Chess Interface on standard input and output. It plays
from proved tables, which it builds as they are needed, and counts the fifty-move
rule and repetition.

Its options are MultiPV, and UCI_Variant and VariantPath for other rules. A search
waits for its tables whatever its limit, until it is told to stop. Where it has no
table, it says so in an info string and gives a legal move without a score.`,
		Example: `  crosscheck uci --tables tables
  printf 'position fen 7k/8/5K2/8/8/8/8/6R1 w\ngo\n' | crosscheck uci`,
		Args: cobra.NoArgs,
	}
	rules, tables := addRulesFlag(cmd), addTablesFlag(cmd)
	rules.counted = true
	maxMen := cmd.Flags().Int("max-men", epd.DefaultMaxMen, "use no table for a position of more than `N` men")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := checkMaxMen(*maxMen); err != nil {
			return err
		}
		chosen, err := rules.load(game.Chess())
		if err != nil {
			return err
		}
		return unfinished(perfect.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), perfect.Options{Rules: chosen, Tables: tables.options(nil), MaxMen: *maxMen}))
	}
	return cmd
}
