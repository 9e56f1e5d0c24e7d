package main

import (
	"runtime/debug"

	"github.com/spf13/cobra"
)

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "crosscheck",
		Short: "Solve chess problems with independent solvers, and test yours against them",
		Example: `  echo b6 d7 e7 w | crosscheck solve
  crosscheck verify
  crosscheck stress kpk -- ./my-solution`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	addGroup(root, "Solve a contest problem:", newSolveCommand(), newConstructCommand())
	addGroup(root, "Test a solver:", newVerifyCommand(), newStressCommand(), newRegressCommand(), newRecordCommand())
	addGroup(root, "Set a problem:", newGenerateCommand(), newAnswersCommand(), newValidateCommand(), newCheckCommand())
	addGroup(root, "Study an ending:", newTableCommand(), newProbeCommand(), newSampleCommand(), newCompareCommand(), newRulesCommand(), newUCICommand())
	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}

// version returns the module version that the go command stamped on the binary.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
