package main

import (
	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/game"
)

// A rulesFlag is the value of --rules.
type rulesFlag struct {
	cmd  *cobra.Command
	spec string
}

// addRulesFlag adds --rules to a command.
func addRulesFlag(cmd *cobra.Command) *rulesFlag {
	f := &rulesFlag{cmd: cmd}
	cmd.Flags().StringVar(&f.spec, "rules", "",
		"the `RULES`: chess, forward, berolina, or a variants.ini file as FILE[:VARIANT]")
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("rules", completeRules)
	return f
}

// load returns the rules that the flag names, or fallback if it was not given.
// An empty value, as from an unset shell variable, is an error.
func (f *rulesFlag) load(fallback *game.Rules) (*game.Rules, error) {
	if !f.cmd.Flags().Changed("rules") {
		return fallback, nil
	}
	return game.LoadRules(f.spec)
}

// completeRules offers the built-in rules. Where none fits, the shell offers files.
func completeRules(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return []cobra.Completion{"chess", "forward", "berolina"}, cobra.ShellCompDirectiveDefault
}
