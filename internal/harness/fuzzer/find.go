package fuzzer

import (
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/crosscheck/crosscheck/internal/sys/atomicfile"
)

// findsVariable tells the workers the folder in which to leave their finds.
const findsVariable = "CROSSCHECK_FUZZ_FINDS"

// A find is a failure as it was first seen.
type find struct {
	Inputs [][]byte // those that the function had learnt from, and the one that failed
	Cause  string
}

// name returns the name that Go gives to the crasher of the failing input.
func (found find) name() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "go test fuzz v1\n[]byte(%q)\n", found.Inputs[len(found.Inputs)-1]))
	return fmt.Sprintf("%x", sum[:8])
}

func (found find) leave(dir string) error {
	return atomicfile.Replace(filepath.Join(dir, found.name()), func(w io.Writer) error { return gob.NewEncoder(w).Encode(found) })
}

// takeFind returns nil if there is none. If several workers have failed at once, it takes the
// find that Go has kept as a crasher of the test.
func takeFind(dir, test string) (*find, error) {
	entries, err := os.ReadDir(dir)
	chosen := ""
	for _, entry := range entries {
		_, missing := os.Stat(filepath.Join("testdata", "fuzz", test, entry.Name()))
		if draft := entry.Name()[0] == '.'; !draft && (chosen == "" || missing == nil) {
			chosen = entry.Name()
		}
	}
	if chosen == "" {
		return nil, err
	}
	file, err := os.Open(filepath.Join(dir, chosen))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var found find
	return &found, gob.NewDecoder(file).Decode(&found)
}
