package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/report/census"
	"github.com/crosscheck/crosscheck/internal/solver"
)

const maxThreads = 1024

func newTableCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "table MATERIAL...",
		Short: "Build endings of up to six men, and count their results",
		Long: `Table solves each ending, with the sub-endings that its captures and promotions
lead to. It prints the wins, draws and losses of each side to move, the longest
mate with its FEN, and a histogram of the distances.

With --prove, a checker that shares no logic with the solver proves the value of
every position. A table in the folder of --tables is proved only once.

The rules are chess unless --rules says otherwise.`,
		Example: `  crosscheck table KQvKR
  crosscheck table --men 4 --prove --json
  crosscheck table KRPvKR --tables ./tables`,
	}
	rulesFlag, folder, asJSON := addRulesFlag(cmd), addTablesFlag(cmd), addJSONFlag(cmd)
	men := cmd.Flags().Int("men", 0, "build every ending of up to `N` men")
	threads := cmd.Flags().Int("threads", 0, "use `N` threads (default: one for each core)")
	prove := cmd.Flags().Bool("prove", false, "have the independent table checker prove every value")
	full := cmd.Flags().Bool("full", false, "with --json, add each side's longest mate and histogram")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case cmd.Flags().Changed("men") && (*men < 3 || *men > game.MaxMen):
			return fmt.Errorf("--men is %d, and must be from 3 to %d", *men, game.MaxMen)
		case *threads < 0 || *threads > maxThreads:
			return fmt.Errorf("--threads is %d, and must be from 1 to %d", *threads, maxThreads)
		case len(args) == 0 && *men == 0:
			return errors.New("name an ending such as KQvKR, or give --men")
		}
		rules, err := rulesFlag.load(game.Chess())
		if err != nil {
			return err
		}
		materials, err := census.ParseMaterials(rules, args)
		if err != nil {
			return err
		}
		bar := startProgress("building tables")
		defer bar.stop()
		options := folder.options(bar.update)
		options.Threads = *threads
		tables := solver.NewTables(rules, options)
		reports, err := census.Take(cmd.Context(), rules, tables, append(materials, tables.Endings(*men)...))
		if err != nil {
			return unfinished(err)
		}
		bar.stop()
		if *prove {
			bar = startProgress("proving tables")
			defer bar.stop()
			if err := census.Prove(cmd.Context(), tables, reports, bar.update); err != nil {
				return unfinished(err)
			}
			bar.stop()
		}
		return printCensus(cmd, reports, *asJSON, *full)
	}
	return cmd
}

func printCensus(cmd *cobra.Command, reports []census.Report, asJSON, full bool) error {
	if !asJSON {
		return printText(cmd, func(w io.Writer) { census.Print(w, reports) })
	}
	for _, report := range reports {
		if !full {
			report = report.Brief()
		}
		if err := printJSON(cmd, report); err != nil {
			return err
		}
	}
	return nil
}
