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

// FullBatches is the memory for which the problems have chosen the sizes of their
// batches. It holds those that are under way, with their text and their answers.
const FullBatches = 200 * units.MiB

const (
	// programMemory is the program's code, which Go's runtime does not count.
	programMemory = 12 * units.MiB

	// A process needs fixedReserve for itself, and one part in slackDivisor for
	// garbage that is not yet collected.
	fixedReserve = 24 * units.MiB
	slackDivisor = 8

	// checkerMemory is the most that one thread of the table checker takes.
	checkerMemory = 50 * units.MiB

	// nothing is a share that the tables refuse. Even its half is not zero, their default.
	nothing = 2

	// The checker, the search and the batches each get one part in helperDivisor of the rest.
	helperDivisor = 4
)

// A Budget is a limit on the whole process, with what runs beside the tables.
type Budget struct {
	Limit int64 // in bytes; zero leaves each solver to its default

	Checker, Search bool
	Sweep           bool // the search covers whole endings, and gets a double share
	Runs            int  // how many batches of queries a subject is given at once, if any
	Threads         int  // zero for one on each core

	// Held is the bytes that the command keeps for its own work, such as a sample.
	Held int64
	// LeastTables is the smallest share that is of any use to the tables.
	LeastTables int64
}

// Shares are the parts of a limit. Zero means a default.
type Shares struct {
	Tables, Search int64
	Batches        int64 // to be compared with FullBatches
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
	shares := Shares{Threads: b.Threads}
	if b.Search {
		shares.Search = max(rest/helperDivisor, 1)
	}
	if b.Sweep {
		shares.Search *= 2
	}
	own := b.Held
	if b.Runs > 0 {
		// Beside those of the runs, one batch is being made and one judged.
		const idle = 2
		all := min(max(rest/helperDivisor, checkerMemory), FullBatches*int64(b.Runs+idle)/(1+idle))
		own, shares.Batches = own+all, all*(1+idle)/int64(b.Runs+idle)
	}
	// The checker takes turns with the command's own work.
	if b.Checker {
		threads := cmp.Or(b.Threads, runtime.GOMAXPROCS(0))
		shares.Threads = min(threads, int(max(rest/helperDivisor/checkerMemory, 1)))
		own = max(own, min(int64(threads)*checkerMemory, max(rest/helperDivisor, checkerMemory)))
	}
	if shares.Tables = rest - own - shares.Search; shares.Tables < max(b.LeastTables, nothing) {
		shares.Tables = nothing
	}
	return shares
}

// LeastMiB returns the least limit that leaves the tables so many bytes.
func (b Budget) LeastMiB(tables int64) int64 {
	return int64(sort.Search(MaxLimit/units.MiB, func(mib int) bool { return b.divide(int64(mib)*units.MiB).Tables >= tables }))
}

// Spare adds some bytes to those held, if that leaves enough to build tables of four
// men. Otherwise it returns the least limit that would, in MiB.
func (b *Budget) Spare(bytes int64) (needMiB int64) {
	const smallTables = 32 * units.MiB
	with := *b
	with.Held += bytes
	if need := with.LeastMiB(smallTables); bytes > 0 && b.Limit != 0 && b.Limit < need*units.MiB {
		return need
	}
	*b = with
	return 0
}

// TablesNeed returns what all the tables need, given that one set of them was refused
// for needing more than it had. A command with two sets of rules divides their share again.
func (b Budget) TablesNeed(need, had int64) int64 {
	sets := (b.divide(b.Limit).Tables + had - 1) / had
	return sets * need
}
