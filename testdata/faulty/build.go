// Faulty builds the plain solver with one fault file applied.
//
//	go run ./testdata/faulty FAULT DIR
//
// It writes DIR/NAME.go and the program DIR/NAME, and prints the arguments
// that test the program with crosscheck stress.
package main

import (
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

//go:embed solver/main.go
var plain string

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: go run ./testdata/faulty FAULT DIR")
		os.Exit(2)
	}
	if err := build(os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", os.Args[1], err)
		os.Exit(1)
	}
}

func build(fault, dir string) error {
	text, err := os.ReadFile(fault)
	if err != nil {
		return err
	}
	parts := strings.Split(strings.ReplaceAll(string(text), "\r\n", "\n"), "-- old --\n")
	header := map[string]string{}
	for line := range strings.Lines(parts[0]) {
		key, value, _ := strings.Cut(line, ":")
		header[key] = strings.TrimSpace(value)
	}
	for _, key := range []string{"name", "problem", "args"} {
		if header[key] == "" {
			return fmt.Errorf("the header has no %s", key)
		}
	}
	source := strings.ReplaceAll(plain, "\r\n", "\n")
	for i, edit := range parts[1:] {
		before, after, ok := strings.Cut(edit, "-- new --\n")
		if !ok {
			return fmt.Errorf("edit %d has no new text", i+1)
		}
		if n := strings.Count(source, before); n != 1 {
			return fmt.Errorf("the old text of edit %d occurs %d times, not once", i+1, n)
		}
		source = strings.Replace(source, before, after, 1)
	}
	program, err := filepath.Abs(filepath.Join(dir, header["name"]))
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(program+".go", []byte(source), 0o666); err != nil {
		return err
	}
	cmd := exec.Command("go", "build", "-o", program, program+".go")
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return err
	}
	fmt.Println(header["problem"], "--", program, header["args"])
	return nil
}
