package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A verdict is what one layer made of a plant.
type verdict struct {
	ran, caught bool
	cpu         time.Duration // spent until it failed, or passed
	output      string        // of the run that failed
}

// A workshop builds and tests the tree with one plant in it.
type workshop struct {
	plant   plant
	dir     string
	overlay string
}

// inWorkshop calls work, and removes all that it has built.
func inWorkshop(p plant, work func(workshop) error) error {
	dir, err := os.MkdirTemp("", "mutant")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	overlay, err := p.writeOverlay(dir)
	if err != nil {
		return err
	}
	return work(workshop{p, dir, overlay})
}

func (w workshop) goCommand(ctx context.Context, verb string, args ...string) error {
	output, err := exec.CommandContext(ctx, "go", append([]string{verb, w.overlay}, args...)...).CombinedOutput()
	if err != nil {
		return fmt.Errorf("does not compile: %w\n%s", err, output)
	}
	return nil
}

// testBinary builds a package's tests, unless it has done so before.
func (w workshop) testBinary(ctx context.Context, folder string, instrumented bool) (string, error) {
	path := filepath.Join(w.dir, fmt.Sprintf("%s-%t.exe", folder, instrumented))
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	args := []string{"-c", "-vet=off", "-ldflags=-s -w", "-o", path}
	if instrumented {
		args = append(args, "-fuzz=.")
	}
	return path, w.goCommand(ctx, "test", append(args, "./"+folder)...)
}

// try makes runs of a package's tests until one fails.
func (w workshop) try(ctx context.Context, folder string, runs []run) (verdict, error) {
	var v verdict
	for _, r := range runs {
		cmd, err := w.command(ctx, folder, r)
		if err != nil {
			return v, err
		}
		output, err := cmd.CombinedOutput()
		if exit, failed := errors.AsType[*exec.ExitError](err); err != nil && (!failed || !exit.Exited()) {
			return v, fmt.Errorf("%s: %w", r.pattern, err)
		}
		for _, noVerdict := range []string{"no tests to run", "no fuzz tests to fuzz", "test timed out", "flag provided but not defined"} {
			if strings.Contains(string(output), noVerdict) {
				return v, fmt.Errorf("%s: %s", r.pattern, noVerdict)
			}
		}
		v.ran, v.cpu = true, v.cpu+cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()
		if err != nil {
			v.caught, v.output = true, string(output)
			break
		}
	}
	return v, nil
}

func (w workshop) command(ctx context.Context, folder string, r run) (*exec.Cmd, error) {
	binary, err := w.testBinary(ctx, folder, r.inputs > 0)
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, binary, "-test.timeout=10m", "-test.failfast", "-test.run=^"+r.pattern)
	cmd.Dir = folder
	if folder == "fuzz" {
		cmd.Args = append(cmd.Args, "-exhaustive", "-unshrunk", "-unseeded")
	}
	if r.inputs > 0 {
		cmd.Dir = w.dir // which is where a crasher is saved
		cmd.Args = append(cmd.Args, "-test.run=^$", "-test.fuzz=^"+r.pattern+"$", fmt.Sprintf("-test.fuzztime=%dx", r.inputs),
			"-test.fuzzminimizetime=0s", "-test.parallel=1", "-test.fuzzcachedir=corpus")
	}
	return cmd, nil
}

// judge returns each layer's verdict and, last, that of the plant's own package,
// whose tests run only if no layer has caught it.
func (w workshop) judge(ctx context.Context) ([]verdict, error) {
	verdicts := make([]verdict, len(layers)+1)
	var err error
	for i, l := range layers {
		if verdicts[i], err = w.try(ctx, "fuzz", l.runs(w.plant)); err != nil {
			return nil, err
		}
	}
	if len(w.plant.edits) == 0 || anyCaught(verdicts) {
		return verdicts, nil
	}
	err = inWorkshop(plant{}, func(clean workshop) error {
		v, err := clean.try(ctx, w.plant.folder(), tests("Test"))
		if v.caught {
			return fmt.Errorf("its package fails without it:\n%s", v.output)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	verdicts[len(layers)], err = w.try(ctx, w.plant.folder(), tests("Test"))
	return verdicts, err
}

func anyCaught(verdicts []verdict) bool {
	return slices.ContainsFunc(verdicts, func(v verdict) bool { return v.caught })
}
