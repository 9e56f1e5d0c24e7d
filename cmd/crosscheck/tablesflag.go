package main

import (
	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/retro"
)

// A tablesFlag is the value of --tables.
type tablesFlag struct {
	cmd *cobra.Command
	dir string
}

// addTablesFlag adds --tables to a command.
func addTablesFlag(cmd *cobra.Command) *tablesFlag {
	f := &tablesFlag{cmd: cmd}
	cmd.Flags().StringVar(&f.dir, "tables", "", "keep built tables in the folder `DIR`, and reuse those that it has")
	// This fails only for a flag that does not exist.
	_ = cmd.MarkFlagDirname("tables")
	return f
}

// options has tables kept in the flag's folder, and any damage there reported.
func (f *tablesFlag) options(progress func(done, total int)) retro.Options {
	return retro.Options{
		Dir: f.dir, Progress: progress,
		Damaged: func(err error) { f.cmd.PrintErrf("crosscheck: %v; building it again\n", err) },
	}
}
