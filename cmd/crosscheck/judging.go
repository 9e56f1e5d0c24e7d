package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/contest"
)

// The exit statuses of testlib's checkers and validators, and of the Kattis
// problem package format's, where any but its two means a broken judge.
const (
	testlibOK           = 0
	testlibWrongAnswer  = 1
	testlibPresentation = 2
	testlibFail         = 3
	kattisAccept        = 42
	kattisReject        = 43
)

// runForJudges makes run the command's action, and the status that it returns
// the command's. Every error, bad usage included, ends with testlibFail, so that
// no judge can take it for a verdict on a contestant.
func runForJudges(cmd *cobra.Command, run func(args []string) (status int, err error)) {
	fail := func(_ *cobra.Command, err error) error { return &exitError{testlibFail, err} }
	cmd.SetFlagErrorFunc(fail)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		status, err := run(args)
		if err != nil {
			return fail(cmd, err)
		}
		return &exitError{status: status}
	}
}

func addKattisFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("kattis", false, "follow the Kattis problem package format, not testlib")
}

// A problemArg is a command's first argument, PROBLEM, with its --rules.
type problemArg struct{ rules *rulesFlag }

func addProblemArg(cmd *cobra.Command) problemArg {
	cmd.ValidArgsFunction = func(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveDefault
		}
		return []cobra.Completion{string(contest.KPK), string(contest.Attacks)}, cobra.ShellCompDirectiveNoFileComp
	}
	return problemArg{addRulesFlag(cmd)}
}

func (a problemArg) load(name string) (contest.Problem, *game.Rules, error) {
	problem, err := contest.ParseProblem(name)
	if err != nil {
		return "", nil, err
	}
	if problem == contest.KPK {
		rules, err := a.rules.load(game.Forward())
		return problem, rules, err
	}
	rules, err := a.rules.load(game.Chess())
	if err == nil && rules != game.Chess() {
		err = errors.New("--rules is for kpk: the men of attacks always move as in chess")
	}
	return problem, rules, err
}

// refuseAmbiguous is for an argument that may be a problem or a material. Both
// are read in either case, and engine authors know KPvK as KPK.
func refuseAmbiguous(name string) error {
	if name == "KPK" {
		return errors.New("KPK is ambiguous: write kpk for the contest problem, or KPvK for the chess ending")
	}
	return nil
}

func usageError(cmd *cobra.Command, arguments string) error {
	return fmt.Errorf("usage: %s %s", cmd.CommandPath(), arguments)
}
