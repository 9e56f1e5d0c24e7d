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

// adviseHugePages spares a build most of its page faults and TLB misses. It is
// only advice, so a kernel that refuses it changes nothing else.
func adviseHugePages(rows []row) {
	_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&rows[0])), len(rows)*rowBytes), unix.MADV_HUGEPAGE)
}
