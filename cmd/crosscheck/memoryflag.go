package main

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/docker/go-units"
	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/sys/memory"
	"github.com/crosscheck/crosscheck/retro"
)

// A memoryFlag is the value of --memory, a limit on the whole process.
type memoryFlag struct{ memory.Budget }

// addMemoryFlag adds --memory to a command.
func addMemoryFlag(cmd *cobra.Command) *memoryFlag {
	f := &memoryFlag{memory.Budget{Checker: true}}
	cmd.Flags().Var(f, "memory", "keep the process within `SIZE`, in MiB or with a unit as in 2G (default: most of what it may have)")
	return f
}

func (*memoryFlag) Type() string { return "size" }

func (f *memoryFlag) String() string { return strconv.FormatInt(f.Limit/units.MiB, 10) }

func (f *memoryFlag) Set(text string) (err error) {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "MiB"
	}
	if f.Limit, err = units.RAMInBytes(text); err != nil {
		return errors.New("want a number of MiB, or a size such as 512MiB or 2G")
	}
	if f.Limit < 0 || f.Limit > memory.MaxLimit {
		return fmt.Errorf("the most is %s", units.BytesSize(memory.MaxLimit))
	}
	return nil
}

// explainMemory restates a refusal for lack of memory, which speaks of the tables'
// share, in terms of the command's --memory.
func explainMemory(cmd *cobra.Command, err error) error {
	refusal, refused := errors.AsType[*retro.MemoryError](err)
	if !refused || !cmd.Flags().Changed("memory") {
		return err
	}
	f, ok := cmd.Flags().Lookup("memory").Value.(*memoryFlag)
	if !ok || f.Limit == 0 {
		return err
	}
	return f.tooLittle(refusal.Material, f.TablesNeed(refusal.Need, refusal.Limit))
}

// checkWithoutTables refuses too low a limit for a command that reads no table. For
// any other the tables do that, and add their own need.
func (f *memoryFlag) checkWithoutTables() error {
	own := memoryFlag{memory.Budget{Limit: f.Limit, Held: f.Held}}
	if f.Limit == 0 || f.Limit >= own.LeastMiB(units.KiB)*units.MiB {
		return nil
	}
	return own.tooLittle(game.Material{}, units.KiB)
}

// tooLittle refuses an ending whose tables need more than the limit leaves them.
func (f *memoryFlag) tooLittle(m game.Material, tables int64) error {
	work := "this command"
	if m != (game.Material{}) && f.Held == 0 && f.LeastTables == 0 {
		work = fmt.Sprint("building ", m)
	}
	return unfinished(fmt.Errorf("%s needs about %d MiB of memory, and the limit is %v MiB", work, f.LeastMiB(tables), f))
}
