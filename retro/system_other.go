//go:build !linux

package retro

import (
	"math"

	"github.com/pbnjay/memory"
)

// processMemory returns the machine's memory, or no limit if that is not known.
func processMemory() int64 {
	if total := memory.TotalMemory(); total > 0 {
		return int64(min(total, math.MaxInt))
	}
	return math.MaxInt
}

func freeDisk(string) (bytes int64, known bool) { return 0, false }

func prepareMemory[T row | uint32]([]T) {}
