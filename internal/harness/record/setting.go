package record

import (
	"path/filepath"
	"slices"
	"strings"
)

// FileSetting begins a setting that holds a path. A saved record has it from its own folder,
// so that it replays from any other.
const FileSetting = "file "

// ReadSettings hands each setting to read, with any path as from the working folder. An error
// names the line.
func (r Record) ReadSettings(read func(setting string) error) error {
	for i, setting := range r.Settings {
		if path, ok := strings.CutPrefix(setting, FileSetting); ok && !filepath.IsAbs(path) {
			setting = FileSetting + filepath.Join(filepath.Dir(r.problemAt.file), path)
		}
		if err := read(setting); err != nil && i < len(r.settingsAt) {
			return r.settingsAt[i].blame(err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// keptIn returns a new record as it is to be saved in dir.
func (r Record) keptIn(dir string) Record {
	r.Settings = slices.Clone(r.Settings)
	for i, setting := range r.Settings {
		if path, ok := strings.CutPrefix(setting, FileSetting); ok {
			r.Settings[i] = FileSetting + filepath.ToSlash(pathFrom(dir, path))
		}
	}
	return r
}

// pathFrom returns an absolute path where there is no relative one, as on another drive.
func pathFrom(dir, path string) string {
	dir, _ = filepath.Abs(dir) // without a working folder, a relative path could not have been read
	path, _ = filepath.Abs(path)
	if relative, err := filepath.Rel(dir, path); err == nil {
		return relative
	}
	return path
}
