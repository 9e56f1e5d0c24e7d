package anygame

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/retro"
)

const family = "game"

// A game may be far larger than a record should be, so a record names its file and keeps
// its digest.
const digestSetting = "sha256 "

// Family has a problem for each file NAME.jsonl.
var Family = problem.Family[harness.Problem[Query[int], Answer]]{
	Name: family,
	Member: func(name string) error {
		if !IsFile(name) {
			return fmt.Errorf("%q is not a .jsonl file", name)
		}
		return nil
	},
	ReadSetting: func(s *problem.Settings, line string) error {
		if path, ok := strings.CutPrefix(line, record.FileSetting); ok && IsFile(path) {
			s.GameFile = path
		} else if !strings.HasPrefix(line, digestSetting) {
			return fmt.Errorf(`the setting %.40q is neither "file NAME.jsonl" nor "sha256 DIGEST"`, line)
		}
		return nil
	},
	Open: problem.Opener(func(spec problem.Spec) (*File, error) {
		if spec.Name == "" && spec.GameFile == "" {
			return nil, errors.New(`a line "setting: file NAME.jsonl" must follow for the problem game`)
		}
		return Open(cmp.Or(spec.Name, spec.GameFile), spec.Tables)
	}),
}

// IsFile reports whether an argument names the file of a game.
func IsFile(name string) bool { return strings.EqualFold(filepath.Ext(name), ".jsonl") }

// A File is the problem of the game that a file lists.
type File struct {
	Problem[int]
	*listing
	path string
}

// defaultMemory also has the collector keep the process near it, since the garbage of reading
// a file would double the heap.
var defaultMemory = sync.OnceValue(func() int64 {
	limit := retro.DefaultMemory()
	debug.SetMemoryLimit(limit + limit/8)
	return limit
})

// Open reads a game, and does not yet solve it.
func Open(path string, tables retro.Options) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if tables.Memory == 0 {
		tables.Memory = defaultMemory()
	}
	l, err := readListing(path, file, tables.Memory)
	if err != nil {
		return nil, err
	}
	return &File{Problem[int]{
		Name: filepath.Base(path), Game: l.game(), Starts: l.inOrder(), Tables: tables,
		Word: func(s int) string { return l.states[s].text },
		Key:  func(s int) string { return strconv.Quote(l.states[s].text) },
	}, l, path}, nil
}

// Harness adds what lets a program be asked, and test data be made.
func (f *File) Harness() harness.Problem[Query[int], Answer] {
	digest := f.digest()
	p := f.Problem.Harness(family, record.FileSetting+f.path, digestSetting+digest)
	p.Digest, p.Format, p.Files, p.Partial, p.Tests = digest, f, f, Answer.Partial, f.tests
	p.Recall = func(ctx context.Context, r record.Record) ([]Query[int], error) {
		if !slices.Contains(r.Settings, digestSetting+digest) {
			return nil, r.Blame(fmt.Errorf("the game in %s has changed since the record was made: its sha256 is now %s", f.path, digest))
		}
		return f.recall(ctx, r)
	}
	return p
}
