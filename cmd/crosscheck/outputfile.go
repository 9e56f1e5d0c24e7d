package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// checkOutputFile refuses, before any work, a file that cannot be written or that is
// one of the command's inputs under any name. An input of "-" is standard input.
// The role, such as "--html", is for the message.
func checkOutputFile(role, path string, inputs ...string) error {
	if info, err := os.Stat(path); path == "" || err == nil && info.IsDir() {
		return fmt.Errorf("%s needs the name of a file, not %q", role, path)
	}
	if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
		return fmt.Errorf("%s %s: there is no folder %s", role, path, filepath.Dir(path))
	}
	output, err := os.Stat(path)
	if err != nil || !output.Mode().IsRegular() {
		return nil // a terminal, say, may be both read and written
	}
	for _, name := range inputs {
		input, err := os.Stat(name)
		if name == "-" {
			name = "stdin"
			input, err = os.Stdin.Stat()
		}
		if err == nil && os.SameFile(input, output) {
			return fmt.Errorf("%s %s would overwrite the input %s; choose another name", role, path, name)
		}
	}
	return nil
}

// checkReplaceable refuses a file with content, unless it is an earlier output of the
// same kind, such as "a plan".
func checkReplaceable(role, path, kind string, isOurs func(io.Reader) bool) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if !isOurs(file) {
		return fmt.Errorf("%s %s would overwrite a file that is not %s of Crosscheck's; remove it, or choose another name", role, path, kind)
	}
	return nil
}

// rulesFiles returns the files that some values of RULES may name, as FILE or as
// FILE:VARIANT.
func rulesFiles(specs ...string) []string {
	var files []string
	for _, spec := range specs {
		files = append(files, spec)
		if colon := strings.LastIndexByte(spec, ':'); colon > 0 {
			files = append(files, spec[:colon])
		}
	}
	return files
}
