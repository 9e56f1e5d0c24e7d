// Mutants measures the tests by the planted bugs that they catch. Run it through
// scripts/mutants.sh.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path"
	"runtime"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

var (
	check   = flag.Bool("check", false, "only see that each plant applies and compiles")
	every   = flag.Bool("every", false, "try every layer, not only until one catches the plant")
	power   = flag.Bool("fuzz", false, "measure how soon the plain fuzz command finds each plant")
	runs    = flag.Int("runs", 3, "with -fuzz, how many runs to take the median of")
	limit   = flag.Duration("limit", time.Minute, "with -fuzz, how long a run may take")
	jobs    = flag.Int("j", runtime.GOMAXPROCS(0), "how many plants to try at once")
	verbose = flag.Bool("v", false, "show how each layer failed")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := measure(ctx, flag.Args()); err != nil {
		log.Fatal("mutants: ", err)
	}
}

func measure(ctx context.Context, patterns []string) error {
	plants, err := choose(patterns)
	if err != nil {
		return err
	}
	if *check {
		if err := checkTypes(ctx, plants); err != nil {
			return err
		}
		log.Printf("%d plants apply and compile", len(plants))
		return nil
	}
	if *power {
		return measurePower(ctx, plants)
	}
	rows := make([]string, len(plants))
	err = withBuild(plant{}, func(unplanted build) error {
		clean := &control{build: unplanted, passed: make(map[string]bool)}
		return eachPlant(ctx, plants, func(i int, b build) error {
			v, err := judge(ctx, b, clean, *every)
			rows[i] = row(b.plant, v)
			logVerdict(rows[i], v, err)
			return err
		})
	})
	if ctx.Err() == nil {
		fmt.Print("| Plant | Bug | Caught by (CPU seconds) | Missed by |\n|---|---|---|---|\n", strings.Join(rows, ""))
	}
	return err
}

// choose returns the plants that match a pattern such as "retro-*", or all.
func choose(patterns []string) ([]plant, error) {
	plants, err := parsePlants(plantsText, false)
	blind, errBlind := parsePlants(blindText, true)
	if plants, err = append(plants, blind...), cmp.Or(err, errBlind); err != nil || len(patterns) == 0 {
		return plants, err
	}
	var chosen []plant
	for _, pattern := range patterns {
		before := len(chosen)
		for _, p := range plants {
			if matched, _ := path.Match(pattern, p.name); matched {
				chosen = append(chosen, p)
			}
		}
		if len(chosen) == before {
			return nil, fmt.Errorf("no plant is named %s", pattern)
		}
	}
	return chosen, nil
}

// eachPlant goes on past failures, and returns them all.
func eachPlant(ctx context.Context, plants []plant, work func(i int, b build) error) error {
	failures := make([]error, len(plants))
	var group errgroup.Group
	group.SetLimit(max(*jobs, 1))
	for i, p := range plants {
		group.Go(func() error {
			if err := withBuild(p, func(b build) error { return work(i, b) }); err != nil {
				failures[i] = fmt.Errorf("%s: %w", p.name, err)
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return errors.Join(failures...)
}

func logVerdict(text string, v verdict, err error) {
	for _, c := range v.caught {
		if *verbose {
			text += fmt.Sprintf("%s:\n%s", c.layer, c.output)
		}
	}
	if err != nil {
		text += err.Error()
	}
	log.Print(text)
}

// row returns a line of a Markdown table.
func row(p plant, v verdict) string {
	var caught []string
	for _, c := range v.caught {
		caught = append(caught, fmt.Sprintf("%s (%.1f)", c.layer, c.cpu.Seconds()))
	}
	if v.blamed {
		caught = append(caught, "blames Crosscheck")
	}
	return fmt.Sprintf("| `%s` | %s | %s | %s |\n", p.name, p.bug, cmp.Or(strings.Join(caught, ", "), "**nothing**"), strings.Join(v.missed, ", "))
}
