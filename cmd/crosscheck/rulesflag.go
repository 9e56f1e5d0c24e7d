package main

import (
	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/game"
)

// A rulesFlag is the value of --rules.
type rulesFlag struct {
	cmd  *cobra.Command
	spec string

	counted bool // the command honours a countingRule
}

// addRulesFlag adds --rules to a command.
func addRulesFlag(cmd *cobra.Command) *rulesFlag {
	f := &rulesFlag{cmd: cmd}
	cmd.Flags().StringVar(&f.spec, "rules", "",
		"the `RULES`: a built-in name such as chess, forward or makruk, or a variants.ini file as FILE[:VARIANT]")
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
	if f.counted {
		return loadAllRules(f.cmd, f.spec)
	}
	return loadRules(f.cmd, f.spec)
}

// loadRules also says on standard error what the rules leave out. Output in a fixed
// format has no room for it.
func loadRules(cmd *cobra.Command, spec string) (*game.Rules, error) {
	rules, err := loadAllRules(cmd, spec)
	if err != nil {
		return nil, err
	}
	for _, key := range rules.Ignored() {
		cmd.PrintErrf("crosscheck: warning: the %s of %s is ignored, and can change the result of a game\n", key, rules.Name())
	}
	return rules, nil
}

// loadAllRules is for a command that leaves no rule out. It says on standard error where
// Fairy-Stockfish reads them otherwise.
func loadAllRules(cmd *cobra.Command, spec string) (*game.Rules, error) {
	rules, err := game.LoadRules(spec)
	if err != nil {
		return nil, err
	}
	for _, warning := range rules.Warnings() {
		cmd.PrintErrln("crosscheck: warning:", warning)
	}
	return rules, nil
}

// completeRules offers the built-in rules. Where none fits, the shell offers files.
func completeRules(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var names []cobra.Completion
	builtIn, _ := game.ListRules("") // only a file can fail
	for _, v := range builtIn {
		if v.Err == nil {
			names = append(names, v.Name)
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}
