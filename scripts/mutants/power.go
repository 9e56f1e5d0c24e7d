package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
)

const mainTarget = "FuzzSolversAgree"

// never is the time of a run that finds nothing.
const never = time.Duration(math.MaxInt64)

// measurePower prints how soon fuzzing finds each plant in the code for endings. It fails if
// one that an input can show is missed.
func measurePower(ctx context.Context, plants []plant) error {
	fmt.Print("| Plant | Median (s) | Runs (s) | Found by |\n|---|---|---|---|\n")
	var reachable []plant
	for _, p := range plants {
		if p.hidden != "" {
			fmt.Printf("| `%s` | unreachable | | %s |\n", p.name, p.hidden)
		} else if !p.aboutAttacks() {
			reachable = append(reachable, p)
		}
	}
	var cores sync.RWMutex // builds share them, and a run has them all
	medians := slices.Repeat([]time.Duration{never}, len(reachable))
	err := eachPlant(ctx, reachable, func(i int, b build) error {
		cores.RLock()
		program, err := b.program(ctx, fuzzing(mainTarget, 1))
		if cores.RUnlock(); err != nil {
			return err
		}
		cores.Lock()
		defer cores.Unlock()
		times, foundBy, err := b.timeRuns(ctx, program)
		if err != nil {
			return err
		}
		medians[i] = slices.Sorted(slices.Values(times))[len(times)/2]
		fmt.Printf("| `%s` | %s | %s | %s |\n", b.plant.name, seconds(medians[i]), seconds(times...), foundBy)
		if medians[i] == never {
			return errors.New("fuzzing misses it")
		}
		return nil
	})
	if ctx.Err() != nil {
		return ctx.Err()
	}
	byFile := make(map[bool][]time.Duration)
	for i, p := range reachable {
		byFile[p.blind] = append(byFile[p.blind], medians[i])
	}
	fmt.Println()
	summarize("plants.txt", byFile[false])
	summarize("blind.txt", byFile[true])
	return err
}

func summarize(file string, medians []time.Duration) {
	within := func(d time.Duration) string {
		n := len(slices.DeleteFunc(slices.Clone(medians), func(median time.Duration) bool { return median > d }))
		return fmt.Sprintf("%d (%d%%) within %g s", n, 100*n/len(medians), d.Seconds())
	}
	if len(medians) > 0 {
		fmt.Printf("%s: of %d reachable plants, %s, and %s\n", file, len(medians), within(*limit), within(5*time.Second))
	}
}

func seconds(times ...time.Duration) string {
	words := make([]string, len(times))
	for i, d := range times {
		if words[i] = fmt.Sprintf("%.1f", d.Seconds()); d == never {
			words[i] = "**missed**"
		}
	}
	return strings.Join(words, ", ")
}

// timeRuns fuzzes so many times, or until the median is sure to be a miss. It also returns
// the property of the first record.
func (b build) timeRuns(ctx context.Context, program string) (times []time.Duration, foundBy string, err error) {
	for misses := 0; len(times) < max(*runs, 1); {
		took, dir := never, ""
		if 2*misses < max(*runs, 1) {
			if dir, err = b.fuzzFolder(); err == nil {
				took, err = fuzzOnce(ctx, program, dir)
			}
		}
		if times = append(times, took); took == never {
			misses++
		} else if err == nil && foundBy == "" {
			foundBy, err = replayRecord(ctx, program, dir)
		}
		if err != nil {
			return nil, "", err
		}
	}
	return times, foundBy, nil
}

// fuzzOnce returns the time from the start of the program to its failure.
func fuzzOnce(ctx context.Context, program, dir string) (time.Duration, error) {
	cmd := exec.CommandContext(ctx, program, "-test.run=^$", "-test.fuzz="+mainTarget, "-test.fuzztime="+limit.String(),
		"-test.fuzzcachedir=corpus", "-unseeded", "-unshrunk")
	cmd.Dir = dir
	start := time.Now()
	output, err := cmd.CombinedOutput()
	if err == nil {
		return never, nil
	}
	if *verbose {
		log.Printf("%s", output)
	}
	if !bytes.Contains(output, []byte("--- FAIL: "+mainTarget)) {
		return 0, fmt.Errorf("%w\n%s", err, output)
	}
	return time.Since(start), nil
}

var (
	propertyLine = regexp.MustCompile(`(?m)^setting: property (.*)$`)
	failedReplay = regexp.MustCompile(`disagree: 1|(?m:^(panic|fatal error): )`) // to time out is a panic
)

// replayRecord requires that the record of a run fails on replay, and returns its property.
func replayRecord(ctx context.Context, program, dir string) (foundBy string, err error) {
	records, _ := filepath.Glob(filepath.Join(dir, "../testdata/disagreements/*.txt"))
	if len(records) != 1 {
		return fmt.Sprintf("**%d records**", len(records)), nil
	}
	text, err := os.ReadFile(records[0])
	if err != nil {
		return "", err
	}
	cmd := exec.CommandContext(ctx, program, "-test.run=TestRecordsReplay", "-test.timeout=20s")
	cmd.Dir = dir
	output, _ := cmd.CombinedOutput() // which must tell of a failure
	property := propertyLine.FindSubmatch(text)
	if property == nil || !failedReplay.Match(output) {
		return "", fmt.Errorf("its record does not fail on replay:\n%s\n%s", text, output)
	}
	return string(property[1]), nil
}
