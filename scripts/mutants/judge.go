package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// A verdict is what the layers made of a plant.
type verdict struct {
	caught []catch
	missed []string // the names of layers
	blamed bool     // every command that judges a program owned up to the fault
}

// A catch is a layer's failure.
type catch struct {
	layer  string
	cpu    time.Duration // spent until then
	output string
}

// A control is the build without a plant. An attempt's failure counts as a catch only
// if the control passes that attempt.
type control struct {
	build
	mu     sync.Mutex
	passed map[string]bool
}

func (c *control) passes(ctx context.Context, a attempt) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	name := fmt.Sprint(a)
	if c.passed[name] {
		return nil
	}
	out, err := c.execute(ctx, a)
	if err == nil && out.status != 0 {
		err = fmt.Errorf("%s fails with no plant:\n%s", name, out.output)
	}
	c.passed[name] = err == nil
	return err
}

// judge tries the layers on a plant until one catches it, or else every layer.
func judge(ctx context.Context, b build, clean *control, every bool) (v verdict, err error) {
	for _, l := range b.plant.layers() {
		attempts := l.attempts(b.plant)
		if len(attempts) == 0 || len(v.caught) > 0 && (!every || l.name == ownTests) {
			continue
		}
		c, caught, err := try(ctx, b, clean, attempts)
		if err != nil {
			return v, err
		}
		if c.layer = l.name; !caught {
			v.missed = append(v.missed, l.name)
			continue
		}
		v.caught = append(v.caught, c)
		if l.name == "verify" && b.plant.folder() == "retro" && strings.Contains(c.output, "the checker: they DISAGREE") {
			if err := checkBlame(ctx, b, clean); err != nil {
				return v, err
			}
			v.blamed = true
		}
	}
	if len(v.caught) == 0 {
		return v, errors.New("nothing catches it")
	}
	return v, nil
}

// try makes attempts until one fails.
func try(ctx context.Context, b build, clean *control, attempts []attempt) (c catch, caught bool, err error) {
	for _, a := range attempts {
		out, err := b.execute(ctx, a)
		if err != nil {
			return c, false, err
		}
		if c.cpu += out.cpu; out.status != 0 {
			c.output = out.output
			return c, true, clean.passes(ctx, a)
		}
	}
	return c, false, nil
}

// checkBlame takes a build whose table of kpk is wrong. Its commands must neither
// blame a correct program nor write an answer down, but say whose fault it is.
func checkBlame(ctx context.Context, b build, clean *control) error {
	clean.mu.Lock()
	correct, err := clean.program(ctx, attempt{})
	clean.mu.Unlock()
	if err != nil {
		return err
	}
	const samples, unfinished = "testdata/samples/kpk", 3
	data, generated := filepath.Join(b.dir, "data"), filepath.Join(b.dir, "generated")
	if err := os.CopyFS(data, os.DirFS(filepath.Dir(samples))); err != nil {
		return err
	}
	for _, args := range [][]string{
		{"stress", "kpk", "--", correct, "solve"},
		{"regress", "--problem", "kpk", "--", correct, "solve"},
		{"answers", "kpk", filepath.Join(data, "kpk.in")},
		{"check", "kpk", samples + ".in", samples + ".ans"},
		{"generate", "kpk", generated},
		{"table", "KPvK", "--rules", "forward", "--prove"},
	} {
		out, err := b.execute(ctx, attempt{args: args})
		if err != nil {
			return err
		}
		// To accept a correct answer is no fault, even without a proof.
		judges := args[0] == "regress" || args[0] == "check"
		if ownsUp := out.status == unfinished && strings.Contains(out.output, "the fault is Crosscheck's"); !ownsUp && (out.status != 0 || !judges) {
			return fmt.Errorf("%s does not blame Crosscheck, and exits with %d:\n%s", args[0], out.status, out.output)
		}
	}
	if written, _ := os.ReadDir(generated); len(written) > 0 { // the folder need not exist
		return fmt.Errorf("generate wrote %s from a wrong table", written[0].Name())
	}
	return nil
}
