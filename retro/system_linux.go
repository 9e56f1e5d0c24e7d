package retro

import (
	"math"
	"sync"
	"unsafe"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/pbnjay/memory"
	"golang.org/x/sys/unix"
)

// processMemory returns the least of the machine's memory, its container's
// limit, and the process's own.
var processMemory = sync.OnceValue(func() int64 {
	least := min(memory.TotalMemory(), math.MaxInt)
	if limit, err := memlimit.FromCgroup(); err == nil && limit > 0 {
		least = min(least, limit)
	}
	var space unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_AS, &space) == nil {
		// The Go runtime reserves over a gibibyte of addresses that it never uses.
		least = min(least, space.Cur-min(space.Cur/8*7, 5<<28))
	}
	return int64(least)
})

// freeDisk returns the bytes that can still be written in a folder that exists.
func freeDisk(dir string) (bytes int64, known bool) {
	var fs unix.Statfs_t
	err := unix.Statfs(dir, &fs)
	return int64(fs.Bavail) * int64(fs.Bsize), err == nil
}

// prepareMemory spares a build most of its page faults: by huge pages, or else by
// mapping all the pages at once. It is only advice, so a kernel that refuses it
// changes nothing else.
func prepareMemory[T row | uint32](list []T) {
	const fewPages = 32 << 10
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(list))), len(list)*int(unsafe.Sizeof(*new(T))))
	switch {
	case len(bytes) >= hugePageBytes:
		_ = unix.Madvise(bytes, unix.MADV_HUGEPAGE)
	case len(bytes) > fewPages:
		_ = unix.Madvise(bytes, unix.MADV_POPULATE_WRITE)
	}
}
