package record

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/crosscheck/crosscheck/internal/sys/atomicfile"
	"github.com/crosscheck/crosscheck/internal/sys/child"
)

const extension = ".txt"

// Folder is where records are kept, unless another is named.
const Folder = "testdata/disagreements"

// ErrNone is wrapped by the error for a folder without records.
var ErrNone = errors.New("the folder holds no records")

// Name returns the record's file name, such as "kpk-h6b2g8b-1a2b3c4d.txt". It
// depends only on what is asked, so the same failure always has the same name.
func (r Record) Name() string {
	var last Entry
	if n := len(r.Entries); n > 0 {
		last = r.Entries[n-1]
	}
	words := strings.FieldsFunc(r.Problem+" "+cmp.Or(last.Label, last.Query), func(c rune) bool {
		return c > unicode.MaxASCII || !unicode.IsLetter(c) && !unicode.IsDigit(c)
	})
	sum := sha256.Sum256([]byte(r.Asked()))
	return fmt.Sprintf("%.60s-%x%s", strings.Join(words, "-"), sum[:4], extension)
}

// Regress returns the command that replays the record, once it is saved in dir.
func (r Record) Regress(dir string) []string {
	path := filepath.ToSlash(filepath.Join(dir, r.keptIn(dir).Name()))
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	return []string{"crosscheck", "regress", path}
}

// Save writes the record into dir, which it creates if need be, and returns the
// file's path. A record of the same failure that is already there is kept as it
// is, since someone may have added to its note.
func (r Record) Save(dir string) (path string, err error) {
	if r.Rerun == "" {
		r.Rerun = child.Quote(r.Regress(dir)...)
	}
	r = r.keptIn(dir)
	path = filepath.Join(dir, r.Name())
	if _, err := loadFile(path); !errors.Is(err, fs.ErrNotExist) {
		return path, err
	}
	return path, File{path, r}.write()
}

// Rewrite saves r in the place of the file, unless that would lose what a person has typed.
func (f File) Rewrite(r Record) error {
	text, err := os.ReadFile(f.Path)
	if err != nil {
		return err
	}
	if !bytes.Equal(text, f.Format()) {
		return fmt.Errorf("%s has been edited, so make this change there too", f.Path)
	}
	return File{f.Path, r}.write()
}

func (f File) write() error {
	text := f.Format()
	if _, err := Read(f.Path, bytes.NewReader(text)); err != nil {
		return fmt.Errorf("the record would not read back: %w", err)
	}
	if err := os.MkdirAll(filepath.Dir(f.Path), 0o777); err != nil {
		return err
	}
	return atomicfile.Replace(f.Path, func(w io.Writer) error {
		_, err := w.Write(text)
		return err
	})
}

// Load reads the record at path or, if that is a folder, every .txt file in and
// below it, in the order of their names. It fails if any is damaged, or if
// there is none.
func Load(path string) ([]File, error) {
	paths, err := find(path)
	if err != nil {
		return nil, err
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s: %w (*%s)", path, ErrNone, extension)
	}
	files := make([]File, len(paths))
	for i, path := range paths {
		if files[i], err = loadFile(path); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// LoadAny is [Load] for a folder that may be empty, or not there yet.
func LoadAny(dir string) ([]File, error) {
	files, err := Load(dir)
	if _, missing := os.Stat(dir); errors.Is(missing, fs.ErrNotExist) || errors.Is(err, ErrNone) {
		return nil, nil
	}
	return files, err
}

// find leaves out hidden files and folders, which belong to editors and the like.
func find(root string) (paths []string, err error) {
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return []string{root}, err
	}
	// The separator makes the walk follow a root that is a symbolic link.
	root += string(filepath.Separator)
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == root {
			return err
		}
		switch hidden := strings.HasPrefix(entry.Name(), "."); {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && !entry.IsDir() && strings.EqualFold(filepath.Ext(path), extension):
			paths = append(paths, path)
		}
		return nil
	})
	return paths, err
}

func loadFile(path string) (File, error) {
	f, err := os.Open(path)
	if err != nil {
		return File{}, err
	}
	defer f.Close()
	r, err := Read(path, f)
	return File{path, r}, err
}
