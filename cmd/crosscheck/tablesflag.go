package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/retro"
)

// A tablesFlag holds the values of --tables and --memory.
type tablesFlag struct {
	cmd    *cobra.Command
	dir    string
	memory *memoryFlag

	mustKeep bool // the command's tables are its product, so a read-only folder is refused
}

// addTablesFlag adds --tables and --memory to a command that builds tables.
func addTablesFlag(cmd *cobra.Command) *tablesFlag {
	f := &tablesFlag{cmd: cmd, memory: addMemoryFlag(cmd)}
	cmd.Flags().StringVar(&f.dir, "tables", "", "keep built tables in the folder `DIR`, and reuse those that it has")
	// This fails only for a flag that does not exist.
	_ = cmd.MarkFlagDirname("tables")
	return f
}

// withoutProofs leaves the table checker no memory, for a command that does not
// run it.
func (f *tablesFlag) withoutProofs() *tablesFlag {
	f.memory.Checker = false
	return f
}

// files returns the tables and proofs in the folder, which the command may read.
func (f *tablesFlag) files() []string {
	entries, _ := os.ReadDir(f.dir) // there may be no folder, or none yet
	var files []string
	for _, entry := range entries {
		if extension := filepath.Ext(entry.Name()); extension == ".cct" || extension == ".proof" {
			files = append(files, filepath.Join(f.dir, entry.Name()))
		}
	}
	return files
}

// options has tables kept in the folder, and any damage there reported. It holds
// the process to the limit on memory.
func (f *tablesFlag) options(progress func(done, total int)) retro.Options {
	shares := f.memory.Enforce()
	return retro.Options{
		Dir: f.dir, Memory: shares.Tables, Threads: shares.Threads, Progress: progress, Building: f.announce,
		Damaged: func(err error) { f.cmd.PrintErrf("crosscheck: %v; building it again\n", err) },
	}
}

// announce says what a long build is for, and about how long it takes.
func (f *tablesFlag) announce(n retro.Notice) error {
	if n.ReadOnly && f.mustKeep {
		return fmt.Errorf("%s is read-only, and lacks a table for %v", f.dir, n.Material)
	}
	if n.Time > 0 {
		clearBar()
		f.cmd.PrintErrln("crosscheck:", describeBuild(n, f.dir))
	}
	return nil
}

func describeBuild(n retro.Notice, dir string) string {
	text := fmt.Sprint("building ", n.Material)
	if n.DTZ {
		text = fmt.Sprint("building the DTZ of ", n.Material)
	}
	if n.Tables > 1 {
		text += " and " + harness.Count(n.Tables-1, "other table")
	}
	text += ", in " + roughly(n.Time)
	switch {
	case n.ReadOnly:
		text += fmt.Sprintf("; %s is read-only, so nothing is kept", dir)
	case dir == "":
		text += "; --tables DIR would keep the work"
	}
	return text
}

// optionsBesideSearch is like options, and sets a part of the memory aside for
// minimax.
func (f *tablesFlag) optionsBesideSearch(progress func(done, total int)) (tables retro.Options, searchMemory int64) {
	f.memory.Search = true
	return f.options(progress), f.memory.Enforce().Search
}
