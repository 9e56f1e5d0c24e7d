package retro

import (
	"math"
	"os"
	"strconv"
	"strings"
	"sync"
	"unsafe"

	"github.com/pbnjay/memory"
	"golang.org/x/sys/unix"
)

// processMemory returns the least of the machine's memory, its container's
// limit, and the process's own.
var processMemory = sync.OnceValue(func() int64 {
	least := min(memory.TotalMemory(), math.MaxInt)
	for _, file := range []string{"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"} {
		text, _ := os.ReadFile(file) // a file that is absent, like one that says "max", sets no limit
		if limit, err := strconv.ParseUint(strings.TrimSpace(string(text)), 10, 64); err == nil {
			least = min(least, limit)
		}
	}
	var space unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_AS, &space) == nil {
		// The Go runtime reserves over a gibibyte of addresses that it never uses.
		least = min(least, space.Cur-min(space.Cur/8*7, 5<<28))
	}
	return int64(least)
})

// prepareMemory spares a build most of its page faults: by huge pages, or else by
// mapping all the pages at once. It is only advice, so a kernel that refuses it
// changes nothing else.
func prepareMemory(rows []row) {
	const fewPages = 32 << 10
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(rows))), len(rows)*rowBytes)
	switch {
	case len(bytes) >= hugePageBytes:
		_ = unix.Madvise(bytes, unix.MADV_HUGEPAGE)
	case len(bytes) > fewPages:
		_ = unix.Madvise(bytes, unix.MADV_POPULATE_WRITE)
	}
}
