package testset

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	inputSuffix  = ".in"
	answerSuffix = ".ans"
)

func isInput(name string) bool { return strings.HasSuffix(name, inputSuffix) }

func isAnswer(name string) bool { return strings.HasSuffix(name, answerSuffix) }

func answerName(input string) string { return strings.TrimSuffix(input, inputSuffix) + answerSuffix }

func inputName(answer string) string { return strings.TrimSuffix(answer, answerSuffix) + inputSuffix }

// isMisnamed reports whether a name is that of a test's file but for its case, or for
// the ".txt" that an editor has added. No judge would find such a file.
func isMisnamed(name string) bool {
	meant := strings.TrimSuffix(strings.ToLower(name), ".txt")
	return !isInput(name) && !isAnswer(name) && (isInput(meant) || isAnswer(meant))
}

// A folder holds test files, and has one manifest.
type folder struct {
	path     string
	whole    bool            // all of it was asked for, not just some inputs
	inputs   map[string]bool // those asked for
	answers  []string        // all that there are, if whole
	misnamed []string

	holdsTests bool // here or below, if whole
}

func (f *folder) join(name string) string { return filepath.Join(f.path, name) }

// folders is keyed by real path, so that each is met once, however it is named.
type folders map[string]*folder

// findFolders returns the folders of the given inputs, and the given folders
// with all those below them, in order.
func findFolders(paths []string) ([]*folder, error) {
	found := make(folders)
	for _, path := range paths {
		if err := found.add(path); err != nil {
			return nil, err
		}
	}
	return slices.SortedFunc(maps.Values(found), func(a, b *folder) int { return cmp.Compare(a.path, b.path) }), nil
}

func (found folders) add(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		holdsTests, err := found.search(path)
		if err == nil && !holdsTests {
			err = fmt.Errorf("%s: the folder holds no %s file, in lower case", path, inputSuffix)
		}
		return err
	case !isInput(path):
		return fmt.Errorf("%s: the name of an input must end in %s", path, inputSuffix)
	}
	f, err := found.at(filepath.Dir(path))
	if err != nil {
		return err
	}
	f.inputs[filepath.Base(path)] = true
	return nil
}

func (found folders) at(path string) (*folder, error) {
	key, err := realPath(path)
	if err != nil {
		return nil, err
	}
	if found[key] == nil {
		found[key] = &folder{path: filepath.Clean(path), inputs: make(map[string]bool)}
	}
	return found[key], nil
}

func realPath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// search follows symbolic links, with which packages share groups of tests, and
// passes over hidden names such as .git. It reports whether it met any tests.
func (found folders) search(path string) (holdsTests bool, err error) {
	f, err := found.at(path)
	if err != nil {
		return false, err
	}
	if f.whole {
		return f.holdsTests, nil
	}
	f.whole = true
	entries, err := os.ReadDir(path)
	if err != nil {
		return false, err
	}
	for _, entry := range entries {
		switch name := entry.Name(); {
		case strings.HasPrefix(name, "."):
		case isDir(f.join(name), entry):
			below, err := found.search(f.join(name))
			if err != nil {
				return false, err
			}
			f.holdsTests = f.holdsTests || below
		case isInput(name):
			f.inputs[name], f.holdsTests = true, true
		case isMisnamed(name):
			f.misnamed = append(f.misnamed, name)
		case isAnswer(name):
			f.answers, f.holdsTests = append(f.answers, name), true
		}
	}
	return f.holdsTests, nil
}

func isDir(path string, entry fs.DirEntry) bool {
	if entry.Type() != fs.ModeSymlink {
		return entry.IsDir()
	}
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// openRegular refuses what could keep a reader waiting, such as a pipe.
func openRegular(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: not a regular file", path)
	}
	return os.Open(path)
}

// readManifest returns nil if the folder has none.
func (f *folder) readManifest() (*Manifest, error) {
	file, err := openRegular(f.join(manifestName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	m, err := ReadManifest(file.Name(), file)
	if err != nil {
		return nil, err
	}
	names, err := f.inputsByListedName()
	for i, entry := range m.Files {
		if name, ok := names[entry.Input]; ok {
			m.Files[i].Input, m.Files[i].Answer = name, answerName(name)
		}
	}
	return m, err
}

// listedName returns a name as JSON holds it, with U+FFFD for each byte that is not UTF-8.
func listedName(name string) string { return string([]rune(name)) }

// inputsByListedName refuses two inputs that a manifest could not tell apart.
func (f *folder) inputsByListedName() (map[string]string, error) {
	files, err := os.ReadDir(f.path)
	names := make(map[string]string)
	for _, file := range files {
		name := file.Name()
		if other, taken := names[listedName(name)]; taken {
			return nil, fmt.Errorf("%s: %q and %q differ only in bytes that are not UTF-8; rename one", f.path, other, name)
		}
		if isInput(name) {
			names[listedName(name)] = name
		}
	}
	return names, err
}

// skipped returns a finding for each misnamed file.
func (f *folder) skipped() []Finding {
	var findings []Finding
	for _, name := range f.misnamed {
		findings = append(findings, Finding{Path: f.join(name), Status: Skipped, Cause: "a test's name must end in exactly .in or .ans"})
	}
	return findings
}
