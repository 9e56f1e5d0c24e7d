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

// program returns the path of what a run needs, and compiles it the first time.
func (b build) program(ctx context.Context, r run) (string, error) {
	name, verb, args := "crosscheck", "build", []string{"./cmd/crosscheck"}
	if r.folder != "" {
		name, verb, args = filepath.Base(r.folder), "test", []string{"-c", "-vet=off", "./" + r.folder}
	}
	if r.inputs > 0 {
		name, args = name+"-instrumented", append([]string{"-fuzz=."}, args...)
	}
	path := filepath.Join(b.dir, name+".exe")
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	return path, b.goCommand(ctx, verb, append([]string{"-ldflags=-s -w", "-o", path}, args...)...)
}

// An outcome is how a run ended.
type outcome struct {
	status int
	cpu    time.Duration
	output string
}

// runTimeout is many times what the slowest run takes, but a bug can make one loop.
const runTimeout = 10 * time.Minute

// execute makes a run. To run no test, to be killed or to time out is an error,
// since it says nothing about the plant.
func (b build) execute(ctx context.Context, r run) (outcome, error) {
	program, err := b.program(ctx, r)
	if err != nil {
		return outcome{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, runTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, r.args...)
	if r.folder != "" {
		cmd.Dir, cmd.Args = r.folder, append(cmd.Args, "-test.failfast", "-test.run=^"+r.pattern)
	}
	if r.folder == "fuzz" {
		cmd.Args = append(cmd.Args, "-unshrunk", "-unseeded")
	}
	if r.inputs > 0 {
		cmd.Dir = b.dir // which is where a crasher is saved
		cmd.Args = append(cmd.Args, "-test.run=^$", "-test.fuzz=^"+r.pattern+"$", fmt.Sprintf("-test.fuzztime=%dx", r.inputs),
			"-test.fuzzminimizetime=0s", "-test.parallel=1", "-test.fuzzcachedir=corpus")
	}
	output, err := cmd.CombinedOutput()
	if exit, failed := errors.AsType[*exec.ExitError](err); err != nil && (!failed || !exit.Exited()) {
		return outcome{}, fmt.Errorf("%v: %w", cmd.Args[1:], err)
	}
	for _, noVerdict := range []string{"no tests to run", "no fuzz tests to fuzz", "flag provided but not defined"} {
		if strings.Contains(string(output), noVerdict) {
			return outcome{}, fmt.Errorf("%s: %s", r.pattern, noVerdict)
		}
	}
	state := cmd.ProcessState
	return outcome{state.ExitCode(), state.UserTime() + state.SystemTime(), string(output)}, nil
}
