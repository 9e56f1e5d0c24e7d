// Package atomicfile writes files that appear whole or not at all.
//
// A kill may leave a hidden draft named .crosscheck-*.tmp, which nothing reads.
// On Linux, where the file system allows it, a draft has no name until it is
// complete, and then only for the instant before it replaces an older file.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write creates or replaces the file at a path that the user gave, with what write
// writes, through a buffer. If it fails, the file is as it was. A replaced file
// keeps its permissions, a symbolic link is followed, and a device or pipe is
// written to directly. The folder must exist.
func Write(path string, write func(io.Writer) error) error {
	if old, err := os.Stat(path); err == nil && !old.Mode().IsRegular() {
		return writeInPlace(path, write)
	}
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	return writeDraft(path, target, write, newDraft)
}

// Replace is [Write] for a name that the program chose, such as a table's in a
// folder of tables. A link of that name is itself replaced: the user never asked
// for a write to the file that it points at.
func Replace(path string, write func(io.Writer) error) error {
	return writeDraft(path, path, write, newDraft)
}

// writeDraft replaces target, and names path in its errors.
func writeDraft(path, target string, write func(io.Writer) error, create func(dir string) (*draft, error)) error {
	d, err := create(filepath.Dir(target))
	if err != nil {
		return blame(path, err)
	}
	defer d.discard()
	if old, err := os.Lstat(target); err == nil && old.Mode().IsRegular() {
		_ = d.file.Chmod(old.Mode().Perm()) // not every file system has permissions
	}
	if err := fill(d.file, path, write); err != nil {
		return err
	}
	if err := d.file.Sync(); err != nil {
		return blame(path, err)
	}
	return blame(path, d.publish(target))
}

func writeInPlace(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(fill(file, path, write), file.Close())
}

func fill(file *os.File, path string, write func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(blamingWriter{file, path}, 64<<10)
	if err := write(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

// A draft is a file that is being written.
type draft struct {
	file *os.File
	name string // empty while it has no name of its own to remove
}

func newHiddenDraft(dir string) (*draft, error) {
	name := hiddenName(dir)
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, err
	}
	return &draft{file, name}, nil
}

func hiddenName(dir string) string {
	return filepath.Join(dir, ".crosscheck-"+rand.Text()+".tmp")
}

// rename closes the draft first, since Windows cannot rename an open file.
func (d *draft) rename(path string) error {
	if err := d.file.Close(); err != nil {
		return err
	}
	if err := os.Rename(d.name, path); err != nil {
		return err
	}
	d.name = ""
	return nil
}

// discard removes whatever is left of the draft.
func (d *draft) discard() {
	_ = d.file.Close()
	if d.name != "" {
		_ = os.Remove(d.name)
	}
}

// blame makes an error of the system name the user's file, not the draft.
func blame(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return &fs.PathError{Op: "write", Path: path, Err: err}
}

type blamingWriter struct {
	file *os.File
	path string
}

func (w blamingWriter) Write(p []byte) (int, error) {
	n, err := w.file.Write(p)
	return n, blame(w.path, err)
}
