package main

import (
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/report"
)

func newRulesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rules [FILE | FILE:VARIANT | NAME]",
		Short: "List the variants that load, or draw how the men of one move",
		Long: `Rules lists the built-in variants, or those of a variants.ini file. It says
whether each loads, what it leaves out, or why it is refused.

Given one variant, it draws how each man moves and says how the game ends, so
that you can see how a file was read.`,
		Example: `  crosscheck rules
  crosscheck rules makruk
  crosscheck rules variants.ini
  crosscheck rules variants.ini:orda`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeRules,
	}
	asJSON := addJSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return listRules(cmd, "", *asJSON)
		}
		if info, err := os.Stat(args[0]); err == nil && !info.IsDir() {
			return listRules(cmd, args[0], *asJSON)
		}
		rules, err := game.LoadRules(args[0])
		if err != nil {
			return err
		}
		variant := report.DescribeVariant(rules)
		if *asJSON {
			return printJSON(cmd, variant)
		}
		return printText(cmd, variant.Print)
	}
	return cmd
}

func listRules(cmd *cobra.Command, file string, asJSON bool) error {
	variants, err := game.ListRules(file)
	if err != nil {
		return err
	}
	if !asJSON {
		return printText(cmd, func(w io.Writer) { report.PrintVariants(w, variants) })
	}
	for _, v := range variants {
		if err := printJSON(cmd, report.StatusOf(v)); err != nil {
			return err
		}
	}
	return nil
}
