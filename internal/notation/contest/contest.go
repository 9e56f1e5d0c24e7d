// Package contest holds the formats of the two contest problems, kpk and attacks.
//
// Input is read forgivingly, as people save and type it ([ReadPositions],
// [ReadPairs]), or strictly, as a judge's validator must ([ValidatePositions],
// [ValidatePairs]). A program's output is read within bounds of time and memory
// ([ReadAnswers], [ReadBoards]). Text that any of them refuses gives a [*FormatError];
// other errors are the source's own.
package contest

import (
	"fmt"
	"io/fs"

	"github.com/crosscheck/crosscheck/internal/sys/textfile"
)

// The limits of the forgiving readers.
const (
	MaxInputBytes = 256 << 20
	MaxPositions  = 10_000_000
	MaxPairs      = 1_000_000
)

// CheckSize refuses a file that is over MaxInputBytes, which a reader could tell
// only by reading that far.
func CheckSize(file fs.FileInfo) error {
	if file.Size() > MaxInputBytes {
		return fmt.Errorf("the file is larger than the limit of %d MiB", MaxInputBytes>>20)
	}
	return nil
}

// A FormatError says where and why text was refused.
type FormatError = textfile.LineError
