// Package memory divides a limit on the memory of the process among its parts.
package memory

import (
	"cmp"
	"runtime"
	"runtime/debug"
	"sort"

	"github.com/docker/go-units"
)

// MaxLimit is the greatest limit, in bytes.
const MaxLimit = units.PiB

const (
	// programMemory is the program's code, which Go's runtime does not count.
	programMemory = 12 * units.MiB

	// A process needs fixedReserve for itself, and one part in slackDivisor for
	// garbage that is not yet collected.
	fixedReserve = 24 * units.MiB
	slackDivisor = 8

	// checkerMemory is the most that one thread of the table checker takes.
	checkerMemory = 50 * units.MiB

	// batchMemory is what stress takes for the batches of an ending's positions that
	// are under way, with their text and their answers.
	batchMemory = 160 * units.MiB

	// The checker and the search each get one part in helperDivisor of the rest.
	helperDivisor = 4
)

// A Budget is a limit on the whole process, with what runs beside the tables.
type Budget struct {
	Limit int64 // in bytes; zero leaves each solver to its default

	Checker, Search bool
	Sweep           bool // the search covers whole endings, and gets a double share
	Batches         bool
	Threads         int // zero for one on each core
}

// Shares are the parts of a limit. Zero means a default.
type Shares struct {
	Tables, Search int64
	Threads        int
}

// Enforce holds the runtime to the limit, and divides it.
func (b Budget) Enforce() Shares {
	if b.Limit == 0 {
		return Shares{Threads: b.Threads}
	}
	debug.SetMemoryLimit(max(b.Limit, fixedReserve) - programMemory)
	return b.divide(b.Limit)
}

// divide shares out a limit. Where the checker's share is too small for all the
// threads, there are fewer.
func (b Budget) divide(limit int64) Shares {
	rest := limit - limit/slackDivisor - fixedReserve
	if b.Batches {
		rest -= batchMemory
	}
	shares := Shares{Tables: rest, Threads: b.Threads}
	if b.Search {
		shares.Search = max(rest/helperDivisor, 1)
	}
	if b.Sweep {
		shares.Search *= 2
	}
	if b.Checker {
		threads := cmp.Or(b.Threads, runtime.GOMAXPROCS(0))
		shares.Threads = min(threads, int(max(rest/helperDivisor/checkerMemory, 1)))
		shares.Tables -= min(int64(threads)*checkerMemory, max(rest/helperDivisor, checkerMemory))
	}
	shares.Tables = max(shares.Tables-shares.Search, 2) // even its half must not be zero
	return shares
}

// LeastMiB returns the least limit that leaves the tables so many bytes.
func (b Budget) LeastMiB(tables int64) int64 {
	return int64(sort.Search(MaxLimit/units.MiB, func(mib int) bool { return b.divide(int64(mib)*units.MiB).Tables >= tables }))
}

// TablesNeed returns what all the tables need, given that one set of them was refused
// for needing more than it had. A command with two sets of rules divides their share again.
func (b Budget) TablesNeed(need, had int64) int64 {
	sets := (b.divide(b.Limit).Tables + had - 1) / had
	return sets * need
}
