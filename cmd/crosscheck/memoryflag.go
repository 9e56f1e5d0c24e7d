package main

import (
	"errors"
	"fmt"
	"runtime/debug"
	"strconv"

	"github.com/docker/go-units"
	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/retro"
)

const maxMemory = units.PiB

// A memoryFlag is the value of --memory, a limit on the whole process.
type memoryFlag struct {
	limit int64 // zero leaves each solver to its default
	memoryUse
}

// addMemoryFlag adds --memory to a command.
func addMemoryFlag(cmd *cobra.Command) *memoryFlag {
	f := &memoryFlag{memoryUse: memoryUse{checker: true}}
	cmd.Flags().Var(f, "memory", "keep the process within `SIZE`, in MiB or with a unit as in 2G (default: most of what it may have)")
	return f
}

func (*memoryFlag) Type() string { return "size" }

func (f *memoryFlag) String() string { return strconv.FormatInt(f.limit/units.MiB, 10) }

func (f *memoryFlag) Set(text string) (err error) {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "MiB"
	}
	if f.limit, err = units.RAMInBytes(text); err != nil {
		return errors.New("want a number of MiB, or a size such as 512MiB or 2G")
	}
	if f.limit < 0 || f.limit > maxMemory {
		return fmt.Errorf("the most is %s", units.BytesSize(maxMemory))
	}
	return nil
}

// enforce holds the runtime to the limit, and divides it.
func (f *memoryFlag) enforce() memoryShares {
	if f.limit == 0 {
		return memoryShares{threads: f.threads}
	}
	debug.SetMemoryLimit(max(f.limit, fixedReserve) - programMemory)
	return f.divide(f.limit)
}

// explainMemory restates a refusal for lack of memory, which speaks of the tables'
// share, in terms of the command's --memory.
func explainMemory(cmd *cobra.Command, err error) error {
	refusal, refused := errors.AsType[*retro.MemoryError](err)
	if !refused || !cmd.Flags().Changed("memory") {
		return err
	}
	f, ok := cmd.Flags().Lookup("memory").Value.(*memoryFlag)
	if !ok || f.limit == 0 {
		return err
	}
	// A command with two sets of rules has divided the share again.
	sets := (f.divide(f.limit).tables + refusal.Limit - 1) / refusal.Limit
	return f.tooLittle(refusal.Material, sets*refusal.Need)
}

// tooLittle refuses an ending whose tables need more than the limit leaves them.
func (f *memoryFlag) tooLittle(m game.Material, tables int64) error {
	return unfinished(fmt.Errorf("building %v needs about %d MiB of memory, and the limit is %v MiB", m, f.leastMiB(tables), f))
}
