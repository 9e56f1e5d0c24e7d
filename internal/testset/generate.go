package testset

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"github.com/crosscheck/crosscheck/internal/contest"
	"github.com/crosscheck/crosscheck/internal/judge"
	"github.com/crosscheck/crosscheck/oracle"
)

// The folders of a generated set, as in a Kattis package's data.
const (
	sampleGroup = "sample"
	secretGroup = "secret"
)

// A Set is verified test data that waits to be written.
type Set struct {
	Inputs   []Input
	Mistakes []Mistake

	dir   string
	files []file
}

// An Input describes an input of a [Set].
type Input struct {
	Path    string   `json:"path"` // within the set, with slashes
	Cases   int      `json:"cases"`
	Rejects []string `json:"rejects"` // the names of mistakes

	group, name string
	content     []byte
}

// A Mistake is a wrong solver of the catalogue.
type Mistake struct {
	Name  string `json:"name"`
	Habit string `json:"habit"` // completes "a solver that"
}

// Generate makes a set for dir, which must be empty or absent, and writes nothing
// yet. The same seed gives the same set.
func (job Job) Generate(ctx context.Context, dir string, seed uint64) (*Set, error) {
	if err := checkEmpty(dir); err != nil {
		return nil, err
	}
	j, err := job.newJudge(ctx)
	if err != nil {
		return nil, err
	}
	choose := choosePositions
	if job.Problem == contest.Attacks {
		choose = choosePairs
	}
	set, err := choose(ctx, j, rand.New(rand.NewPCG(seed, 0)))
	if err != nil {
		return nil, err
	}
	set.dir = dir
	listed := map[string]ledger{sampleGroup: {}, secretGroup: {}}
	for i, input := range set.Inputs {
		job.report(i, len(set.Inputs))
		solution, err := verifiedSolution(j, input)
		if err != nil {
			return nil, err
		}
		path := filepath.Join(dir, input.group, input.name)
		set.files = append(set.files, file{path, input.content}, file{answerName(path), solution})
		listed[input.group][input.name] = newEntry(job.Problem, input.name, checksum(input.content), checksum(solution))
	}
	for _, group := range []string{sampleGroup, secretGroup} {
		manifest := newManifest(job.Problem, job.Rules, listed[group])
		set.files = append(set.files, file{filepath.Join(dir, group, manifestName), manifest.Encode()})
	}
	return set, nil
}

func checkEmpty(dir string) error {
	entries, err := os.ReadDir(dir)
	switch {
	case dir == "":
		return errors.New("the folder's name is empty")
	case len(entries) > 0:
		return fmt.Errorf("%s: the folder is not empty: it holds %s", dir, entries[0].Name())
	case errors.Is(err, fs.ErrNotExist):
		return nil
	}
	return err
}

// verifiedSolution solves an input, once the strict validator has passed it.
func verifiedSolution(j *judge.Judge, input Input) ([]byte, error) {
	if _, err := contest.Validate(j.Problem, input.Path, bytes.NewReader(input.content), oracle.New(j.Rules).Legal); err != nil {
		return nil, err
	}
	key, err := j.Load(input.Path, bytes.NewReader(input.content))
	if err != nil {
		return nil, err
	}
	return key.Solution()
}

// Write writes the set. If it fails, it takes back what it has written, so that
// the folder can be tried again.
func (s *Set) Write(ctx context.Context) (err error) {
	if err := os.MkdirAll(s.dir, 0o777); err != nil {
		return err
	}
	var made []string
	defer func() {
		if err != nil {
			for _, path := range slices.Backward(made) {
				_ = os.Remove(path) // the first error is the one to report
			}
		}
	}()
	for _, group := range []string{sampleGroup, secretGroup} {
		path := filepath.Join(s.dir, group)
		if err := os.Mkdir(path, 0o777); err != nil {
			return err
		}
		made = append(made, path)
	}
	for _, f := range s.files {
		if err := f.write(ctx); err != nil {
			return err
		}
		made = append(made, f.path)
	}
	return nil
}
