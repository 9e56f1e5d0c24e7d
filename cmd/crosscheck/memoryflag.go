package main

import (
	"errors"
	"fmt"
	"runtime/debug"
	"strconv"

	"github.com/docker/go-units"
	"github.com/spf13/cobra"
)

const (
	maxMemory = units.PiB

	// programMemory is the program's code, which Go's runtime does not count.
	programMemory = 12 * units.MiB

	// Beside the solvers' tables and memos, a process needs fixedReserve for
	// itself and for the checker, and one part in slackDivisor for garbage.
	fixedReserve = 32 * units.MiB
	slackDivisor = 8

	// A search that works beside tables gets one part in searchDivisor.
	searchDivisor = 4
)

// A memoryFlag is the value of --memory, a limit on the whole process.
type memoryFlag struct {
	limit int64 // zero leaves each solver to its default
}

// addMemoryFlag adds --memory to a command.
func addMemoryFlag(cmd *cobra.Command) *memoryFlag {
	f := new(memoryFlag)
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

// forSolvers holds the runtime to the limit, and returns how much of it the
// solvers may take together: zero if there is none.
func (f *memoryFlag) forSolvers() int64 {
	if f.limit == 0 {
		return 0
	}
	debug.SetMemoryLimit(max(f.limit, fixedReserve) - programMemory)
	return solversShare(f.limit)
}

// solversShare is never so small that a part of it is zero, which means no limit.
func solversShare(limit int64) int64 {
	return max(limit-limit/slackDivisor-fixedReserve, searchDivisor)
}

// limitFor returns the least --memory, in MiB, that leaves the solvers so many bytes.
func limitFor(solvers int64) int64 {
	return (solvers+fixedReserve)*slackDivisor/(slackDivisor-1)/units.MiB + 1
}
