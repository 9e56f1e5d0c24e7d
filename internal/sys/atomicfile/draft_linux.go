package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"golang.org/x/sys/unix"
)

// newDraft prefers an unnamed file, which needs support from the file system,
// and /proc to be given a name.
func newDraft(dir string) (*draft, error) {
	file, err := os.OpenFile(dir, os.O_WRONLY|unix.O_TMPFILE, 0o666)
	if err != nil {
		return newHiddenDraft(dir)
	}
	d := &draft{file: file}
	if _, err := os.Stat(d.procPath()); err != nil {
		d.discard()
		return newHiddenDraft(dir)
	}
	return d, nil
}

func (d *draft) publish(path string) error {
	if d.name == "" {
		if err := d.link(path); !errors.Is(err, fs.ErrExist) {
			return err
		}
		// A link cannot replace a file, so the complete draft takes two steps.
		name := hiddenName(filepath.Dir(path))
		if err := d.link(name); err != nil {
			return err
		}
		d.name = name
	}
	return d.rename(path)
}

func (d *draft) link(path string) error {
	return unix.Linkat(unix.AT_FDCWD, d.procPath(), unix.AT_FDCWD, path, unix.AT_SYMLINK_FOLLOW)
}

func (d *draft) procPath() string { return "/proc/self/fd/" + strconv.Itoa(int(d.file.Fd())) }
