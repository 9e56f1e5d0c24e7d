package fuzzer

import (
	"encoding/gob"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/sys/atomicfile"
)

// findsVariable tells the workers the folder in which to leave their finds.
const findsVariable = "CROSSCHECK_FUZZ_FINDS"

// A find is a failure as it was first seen.
type find struct {
	Inputs [][]byte // those that the function had learnt from, and the one that failed
	Cause  string

	fatal bool // it has ended a worker, and would end any other process
}

func (found find) crasher(test string) record.Crasher {
	return record.Crasher{Test: test, Data: found.Inputs[len(found.Inputs)-1]}
}

func (found find) leave(dir string) error {
	path := filepath.Join(dir, found.crasher("").Name())
	return atomicfile.Replace(path, func(w io.Writer) error { return gob.NewEncoder(w).Encode(found) })
}

// crashers returns the paths of those that Go has saved for a test.
func crashers(test string) []string {
	paths, _ := filepath.Glob(filepath.Join("testdata", "fuzz", test, "*")) // a test's name is no pattern
	return paths
}

// takeFind returns nil if there is none. Several workers may have failed at once, so it goes by
// the one crasher that Go has added to the old ones. Go adds none for a seed.
func takeFind(dir, test string, old []string) (*find, error) {
	added := slices.DeleteFunc(crashers(test), func(path string) bool { return slices.Contains(old, path) })
	if len(added) == 0 {
		entries, err := os.ReadDir(dir)
		if len(entries) == 0 {
			return nil, err
		}
		return readFind(filepath.Join(dir, entries[len(entries)-1].Name())) // any drafts sort first
	}
	found, err := readFind(filepath.Join(dir, filepath.Base(added[0])))
	if !errors.Is(err, fs.ErrNotExist) {
		return found, err
	}
	c, err := record.LoadCrasher(added[0])
	return &find{[][]byte{c.Data}, "it ended its process, or took more than " + inputTime.String(), true}, err
}

func readFind(path string) (*find, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var found find
	return &found, gob.NewDecoder(file).Decode(&found)
}
