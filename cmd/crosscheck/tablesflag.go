package main

import (
	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/retro"
)

// A tablesFlag holds the values of --tables and --memory.
type tablesFlag struct {
	cmd    *cobra.Command
	dir    string
	memory *memoryFlag
}

// addTablesFlag adds --tables and --memory to a command that builds tables.
func addTablesFlag(cmd *cobra.Command) *tablesFlag {
	f := &tablesFlag{cmd: cmd, memory: addMemoryFlag(cmd)}
	cmd.Flags().StringVar(&f.dir, "tables", "", "keep built tables in the folder `DIR`, and reuse those that it has")
	// This fails only for a flag that does not exist.
	_ = cmd.MarkFlagDirname("tables")
	return f
}

// options has tables kept in the folder and within the limit, and any damage there reported.
func (f *tablesFlag) options(progress func(done, total int)) retro.Options {
	return retro.Options{
		Dir: f.dir, Memory: f.memory.forSolvers(), Progress: progress,
		Damaged: func(err error) { f.cmd.PrintErrf("crosscheck: %v; building it again\n", err) },
	}
}

// optionsBesideSearch is like options, and sets a part of the memory aside for
// minimax.
func (f *tablesFlag) optionsBesideSearch(progress func(done, total int)) (tables retro.Options, searchMemory int64) {
	tables = f.options(progress)
	searchMemory = tables.Memory / searchDivisor
	tables.Memory -= searchMemory
	return tables, searchMemory
}
