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
	"strings"

	"github.com/crosscheck/crosscheck/internal/harness"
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
	files []file // with paths within dir
}

// An Input describes an input of a [Set].
type Input struct {
	Path    string   `json:"path"` // within the set, with slashes
	Cases   int      `json:"cases"`
	Rejects []string `json:"rejects"` // the names of mistakes

	group, name string
	content     []byte
}

// A Mistake is a wrong solver: one of the catalogue, or the setter's own.
type Mistake struct {
	Name  string `json:"name"`
	Habit string `json:"habit"` // completes "a solver that"
}

// Generate makes a set for dir, which must be empty or absent, and writes nothing
// yet. The same seed gives the same set. It has an input that rejects each of the
// commands, which must be wrong solvers.
func (job Job) Generate(ctx context.Context, dir string, seed uint64, reject ...[]string) (*Set, error) {
	return job.generate(ctx, dir, "", seed, reject)
}

// generate puts the groups of tests into the folder data, within dir.
func (job Job) generate(ctx context.Context, dir, data string, seed uint64, reject [][]string) (*Set, error) {
	if err := checkEmpty(dir); err != nil {
		return nil, err
	}
	set, err := job.Judge.choose(ctx, rand.New(rand.NewPCG(seed, 0)), reject)
	if err != nil {
		return nil, err
	}
	set.dir = dir
	listed := map[string]ledger{sampleGroup: {}, secretGroup: {}}
	for i, input := range set.Inputs {
		job.report(i, len(set.Inputs))
		solution, checks, err := verifiedSolution(ctx, job.Judge, input)
		if err != nil {
			return nil, err
		}
		path := filepath.Join(data, input.group, input.name)
		set.Inputs[i].Path = filepath.ToSlash(path)
		set.files = append(set.files, file{path, input.content}, file{answerName(path), solution})
		listed[input.group][input.name] = Entry{input.name, checksum(input.content), answerName(input.name), checksum(solution), checks, nil}
	}
	for _, group := range []string{sampleGroup, secretGroup} {
		manifest := newManifest(job.Judge.Info(), listed[group])
		set.files = append(set.files, file{filepath.Join(data, group, manifestName), manifest.Encode()})
	}
	return set, nil
}

// choose formats the problem's tests, and finds whom each rejects. It leaves out one
// with no queries, as there can be under a user's rules.
func (j judge[Q, A]) choose(ctx context.Context, random *rand.Rand, reject [][]string) (*Set, error) {
	if j.Tests == nil {
		return nil, fmt.Errorf("the problem %s cannot choose tests", j.Name)
	}
	if _, err := j.Confirm(ctx, nil); err != nil {
		return nil, err
	}
	programs, added, err := j.findFailures(ctx, reject)
	if err != nil {
		return nil, err
	}
	tests, solvers, err := j.Tests(ctx, random)
	if err != nil {
		return nil, err
	}
	set := &Set{Mistakes: harness.Map(solvers, func(s harness.WrongSolver[Q]) Mistake { return Mistake{s.Name, s.Habit} })}
	for _, program := range programs {
		set.Mistakes = append(set.Mistakes, program.Mistake)
	}
	for _, test := range append(tests, added...) {
		if len(test.Queries) == 0 {
			continue
		}
		failing, err := j.failing(ctx, programs, test.Queries)
		if err != nil {
			return nil, err
		}
		rejects := append(rejected(solvers, test.Queries), failing...)
		group, name := secretGroup, test.Name+inputSuffix
		if test.Name == harness.SampleTest {
			group = sampleGroup
		}
		set.Inputs = append(set.Inputs, Input{group + "/" + name, len(test.Queries), rejects, group, name, j.Format.Input(test.Queries)})
	}
	return set, nil
}

// rejected names the solvers that get one of the queries wrong.
func rejected[Q comparable](solvers []harness.WrongSolver[Q], queries []Q) []string {
	names, holds := []string{}, harness.SetOf(queries)
	for _, solver := range solvers {
		if slices.ContainsFunc(solver.Wrong, func(q Q) bool { return holds[q] }) {
			names = append(names, solver.Name)
		}
	}
	return names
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
func verifiedSolution(ctx context.Context, j Judge, input Input) (solution []byte, checks []string, err error) {
	if _, err := j.Validate(input.Path, bytes.NewReader(input.content)); err != nil {
		return nil, nil, err
	}
	key, err := j.Load(ctx, input.Path, bytes.NewReader(input.content))
	if err != nil {
		return nil, nil, err
	}
	if checks, err = key.Confirm(ctx); err != nil {
		return nil, nil, err
	}
	solution, err = key.Solution(ctx)
	return solution, checks, err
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
	for _, f := range s.files {
		folder := s.dir
		names := strings.Split(filepath.ToSlash(f.path), "/")
		for _, name := range names[:len(names)-1] {
			if folder = filepath.Join(folder, name); slices.Contains(made, folder) {
				continue
			}
			// This fails if another run has begun to write here since the folder was empty.
			if err := os.Mkdir(folder, 0o777); err != nil {
				return err
			}
			made = append(made, folder)
		}
		f.path = filepath.Join(s.dir, f.path)
		if err := f.write(ctx); err != nil {
			return err
		}
		made = append(made, f.path)
	}
	return nil
}
