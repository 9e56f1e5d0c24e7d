package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// A build is the tree with one plant in it, and the programs made from that.
type build struct {
	plant   plant
	dir     string
	overlay string
}

// withBuild calls work, and removes all that it has built.
func withBuild(p plant, work func(build) error) error {
	dir, err := os.MkdirTemp("", "mutant")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	overlay, err := p.writeOverlay(dir)
	if err != nil {
		return err
	}
	return work(build{p, dir, overlay})
}

func (b build) goCommand(ctx context.Context, verb string, args ...string) error {
	output, err := exec.CommandContext(ctx, "go", append([]string{verb, b.overlay}, args...)...).CombinedOutput()
	if err != nil {
		return fmt.Errorf("does not compile: %w\n%s", err, output)
	}
	return nil
}

// program returns the path of what an attempt needs, and compiles it the first time.
func (b build) program(ctx context.Context, a attempt) (string, error) {
	name, verb, args := "crosscheck", "build", []string{"./cmd/crosscheck"}
	if a.folder != "" {
		name, verb, args = filepath.Base(a.folder), "test", []string{"-c", "-vet=off", "./" + a.folder}
	}
	if a.inputs > 0 {
		name, args = name+"-instrumented", append([]string{"-fuzz=."}, args...)
	}
	path := filepath.Join(b.dir, name+".exe")
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	return path, b.goCommand(ctx, verb, append([]string{"-ldflags=-s -w", "-o", path}, args...)...)
}

// fuzzFolder returns a new folder to fuzz in, with no corpus and no records. A record is
// saved beside it.
func (b build) fuzzFolder() (string, error) {
	root, err := os.MkdirTemp(b.dir, "run")
	if err != nil {
		return "", err
	}
	dir := filepath.Join(root, "fuzz")
	return dir, os.Mkdir(dir, 0o777)
}

// An outcome is how an attempt ended.
type outcome struct {
	status int
	cpu    time.Duration
	output string
}

// attemptTimeout is many times what the slowest attempt takes, but a bug can make one loop.
const attemptTimeout = 10 * time.Minute

// execute makes an attempt. To run no test, to be killed or to time out is an error,
// since it says nothing about the plant.
func (b build) execute(ctx context.Context, a attempt) (outcome, error) {
	program, err := b.program(ctx, a)
	if err != nil {
		return outcome{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, a.args...)
	if a.folder != "" {
		cmd.Dir, cmd.Args = a.folder, append(cmd.Args, "-test.failfast", "-test.run=^"+a.pattern)
	}
	if a.folder == "fuzz" {
		cmd.Args = append(cmd.Args, "-unshrunk", "-unseeded")
	}
	if a.inputs > 0 {
		if cmd.Dir, err = b.fuzzFolder(); err != nil {
			return outcome{}, err
		}
		cmd.Args = append(cmd.Args, "-test.run=^$", "-test.fuzz=^"+a.pattern+"$", fmt.Sprintf("-test.fuzztime=%dx", a.inputs),
			"-test.parallel=1", "-test.fuzzcachedir=corpus")
	}
	output, err := cmd.CombinedOutput()
	if exit, failed := errors.AsType[*exec.ExitError](err); err != nil && (!failed || !exit.Exited()) {
		return outcome{}, fmt.Errorf("%v: %w", cmd.Args[1:], err)
	}
	for _, noVerdict := range []string{"no tests to run", "no fuzz tests to fuzz", "flag provided but not defined"} {
		if strings.Contains(string(output), noVerdict) {
			return outcome{}, fmt.Errorf("%s: %s", a.pattern, noVerdict)
		}
	}
	state := cmd.ProcessState
	return outcome{state.ExitCode(), state.UserTime() + state.SystemTime(), string(output)}, nil
}
