//go:build !windows

package retro

import "os"

// newScratchFile returns a file in dir, or among the temporary files, that has no
// name. So nothing is left of it however the process ends.
func newScratchFile(dir string) (*os.File, error) {
	file, err := os.CreateTemp(dir, ".crosscheck-*.tmp")
	if err != nil {
		return nil, err
	}
	return file, os.Remove(file.Name())
}
