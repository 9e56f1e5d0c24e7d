package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// respellForJudges rewrites what judges pass, and cobra cannot parse: testlib's
// -appes has one dash, and the flags of a Kattis package are not ours to know, so
// they go after a "--". Any other command line is returned as it is.
func respellForJudges(root *cobra.Command, args []string) []string {
	cmd, _, err := root.Find(args)
	if err != nil || cmd.Flags().Lookup("kattis") == nil {
		return args
	}
	cmd.InitDefaultHelpFlag()
	args = slices.Clone(args)
	kattis := slices.Contains(args, "--kattis")
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		arg := args[i]
		name, _, hasValue := strings.Cut(strings.TrimPrefix(arg, "--"), "=")
		switch flag := cmd.Flags().Lookup(name); {
		case !strings.HasPrefix(arg, "-") || arg == "-" || arg == "-h":
		case flag != nil:
			if flag.NoOptDefVal == "" && !hasValue {
				i++ // its value may look like a flag
			}
		case kattis:
			return slices.Insert(args, i, "--")
		case strings.EqualFold(arg, "-appes"):
			args[i] = "--appes"
		}
	}
	return args
}

// ignorePackageArgs names the arguments that a Kattis package has added, so that a
// misspelt flag of ours does not pass for one in silence.
func ignorePackageArgs(cmd *cobra.Command, args []string) {
	if len(args) > 0 {
		cmd.PrintErrln("crosscheck: warning: the package's arguments change nothing:", strings.Join(args, " "))
	}
}

// addTestsetFlags adds the flags with which testlib says where a test belongs. Our
// problems have the same limits in every group.
func addTestsetFlags(cmd *cobra.Command) {
	cmd.Flags().String("testset", "", "testlib's `NAME` of the test set, which changes nothing")
	cmd.Flags().String("group", "", "testlib's `NAME` of the group, which changes nothing")
}
