package main

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/compare"
	"github.com/crosscheck/crosscheck/internal/sys/atomicfile"
)

func newCompareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare MATERIAL RULES_A RULES_B",
		Short: "Show what a change of rules does to an ending",
		Long: `Compare solves an ending under two sets of rules. It counts the positions that
are legal under both or under only one, and those whose result changes, and it
shows the simplest and the deepest example of each change.

Rules are a built-in name, or a variants.ini file as FILE[:VARIANT].

With --html it also writes a page that needs no network. For three men the page
is an explorer of every position.`,
		Example: `  crosscheck compare KPvK chess forward
  crosscheck compare KPvK chess forward --html kpk.html
  crosscheck compare KNNvK chess variants.ini:stalemate --json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 3 {
				return errors.New("name an ending and two sets of rules, as in: crosscheck compare KPvK chess forward")
			}
			return nil
		},
		ValidArgsFunction: func(cmd *cobra.Command, args []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
			if len(args) == 1 || len(args) == 2 {
				return completeRules(cmd, args, prefix)
			}
			return nil, cobra.ShellCompDirectiveNoFileComp
		},
	}
	tables, asJSON := addTablesFlag(cmd), addJSONFlag(cmd)
	pagePath := cmd.Flags().String("html", "", "also write the comparison as a web page to `FILE`")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		material, rules, err := parseComparison(cmd, args[0], args[1:])
		if err != nil {
			return err
		}
		wantsPage := cmd.Flags().Changed("html")
		if wantsPage {
			if err := checkOutputFile("--html", *pagePath, append(rulesFiles(args[1:]...), tables.files()...)...); err != nil {
				return err
			}
			if err := checkReplaceable("--html", *pagePath, "a page", compare.IsPage); err != nil {
				return err
			}
		}
		bar := startProgress("comparing")
		defer bar.stop()
		report, err := compare.Run(cmd.Context(), material, rules[0], rules[1], tables.withoutProofs().options(bar.update))
		if err == nil && wantsPage {
			err = atomicfile.Write(*pagePath, func(w io.Writer) error { return report.WritePage(cmd.Context(), w) })
		}
		if err != nil {
			return unfinished(err)
		}
		bar.stop()
		if *asJSON {
			return printJSON(cmd, report)
		}
		return printText(cmd, report.Print)
	}
	return cmd
}

func parseComparison(cmd *cobra.Command, name string, specs []string) (game.Material, []*game.Rules, error) {
	material, err := game.ParseMaterial(name)
	if err != nil {
		return material, nil, err
	}
	rules := make([]*game.Rules, len(specs))
	for i, spec := range specs {
		if rules[i], err = loadRules(cmd, spec); err != nil {
			return material, nil, err
		}
		if err := rules[i].ValidateMaterial(material); err != nil {
			return material, nil, err
		}
	}
	return material, rules, nil
}
