package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/anygame"
	"github.com/crosscheck/crosscheck/internal/problem/registry"
	"github.com/crosscheck/crosscheck/internal/testset"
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

// A problemArg is a command's first argument, PROBLEM, with its --rules and --tables.
type problemArg struct {
	rules  *rulesFlag
	tables *tablesFlag

	thorough bool // as in [problem.Spec]
}

func addProblemArg(cmd *cobra.Command) problemArg {
	cmd.ValidArgsFunction = func(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveDefault
		}
		return registry.Names(), cobra.ShellCompDirectiveNoFileComp
	}
	return problemArg{rules: addRulesFlag(cmd), tables: addTablesFlag(cmd)}
}

// inputs returns the files that the command reads: the given ones, its rules or
// its game, and its tables.
func (a problemArg) inputs(files ...string) []string {
	if name := a.tables.cmd.Flags().Arg(0); anygame.IsFile(name) {
		files = append(files, name)
	}
	return slices.Concat(files, rulesFiles(a.rules.spec), a.tables.files())
}

// judge returns the judge of the named problem. Progress, if set, follows its tables.
func (a problemArg) judge(name string, progress func(done, total int)) (testset.Judge, error) {
	rules, err := a.rules.load(nil)
	if err != nil {
		return nil, err
	}
	spec := problem.Spec{Name: name, Rules: rules, Thorough: a.thorough}
	a.tables.shareWithJudge(&spec, progress)
	p, err := registry.Open(spec)
	if err != nil {
		return nil, solverError(err)
	}
	return p.Judge()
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
