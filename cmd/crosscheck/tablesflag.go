package main

import "github.com/spf13/cobra"

// addTablesFlag adds --tables to a command.
func addTablesFlag(cmd *cobra.Command) *string {
	dir := cmd.Flags().String("tables", "", "keep built tables in the folder `DIR`, and reuse those that it has")
	// This fails only for a flag that does not exist.
	_ = cmd.MarkFlagDirname("tables")
	return dir
}
