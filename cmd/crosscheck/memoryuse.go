package main

import (
	"cmp"
	"runtime"
	"sort"

	"github.com/docker/go-units"
)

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

// A memoryUse says what a command runs beside its tables.
type memoryUse struct {
	checker, search bool
	sweep           bool // the search covers whole endings, and gets a double share
	batches         bool
	threads         int // zero for one on each core
}

// memoryShares are the parts of a limit. Zero means a default.
type memoryShares struct {
	tables, search int64
	threads        int
}

// divide shares out a limit. Where the checker's share is too small for all the
// threads, there are fewer.
func (u memoryUse) divide(limit int64) memoryShares {
	rest := limit - limit/slackDivisor - fixedReserve
	if u.batches {
		rest -= batchMemory
	}
	shares := memoryShares{tables: rest, threads: u.threads}
	if u.search {
		shares.search = max(rest/helperDivisor, 1)
	}
	if u.sweep {
		shares.search *= 2
	}
	if u.checker {
		threads := cmp.Or(u.threads, runtime.GOMAXPROCS(0))
		shares.threads = min(threads, int(max(rest/helperDivisor/checkerMemory, 1)))
		shares.tables -= min(int64(threads)*checkerMemory, max(rest/helperDivisor, checkerMemory))
	}
	shares.tables = max(shares.tables-shares.search, 2) // even its half must not be zero
	return shares
}

// leastMiB returns the least limit that leaves the tables so many bytes.
func (u memoryUse) leastMiB(tables int64) int64 {
	return int64(sort.Search(maxMemory/units.MiB, func(mib int) bool { return u.divide(int64(mib)*units.MiB).tables >= tables }))
}
