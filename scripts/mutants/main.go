// Mutants measures the tests by the planted bugs that they catch. Run it through
// scripts/mutants.sh.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

var (
	check   = flag.Bool("check", false, "only see that each plant applies and compiles")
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
	compile := func(_ int, w workshop) error { return w.goCommand(ctx, "build", "./"+w.plant.folder()) }
	if err := eachPlant(ctx, plants, compile); err != nil {
		return err
	}
	log.Printf("%d plants apply and compile", len(plants))
	if *check {
		return nil
	}
	if err := inWorkshop(plant{}, func(w workshop) error { return passesClean(ctx, w) }); err != nil {
		return fmt.Errorf("with no plant: %w", err)
	}

	verdicts := make([][]verdict, len(plants))
	err = eachPlant(ctx, plants, func(i int, w workshop) (err error) {
		if verdicts[i], err = w.judge(ctx); err != nil {
			return err
		}
		logVerdicts(w.plant, verdicts[i])
		if !anyCaught(verdicts[i]) {
			return errors.New("nothing catches it")
		}
		return nil
	})
	if ctx.Err() == nil {
		fmt.Print(table(plants, verdicts))
	}
	return err
}

// choose returns the plants that match a pattern such as "retro-*", or all.
func choose(patterns []string) ([]plant, error) {
	plants, err := parsePlants(plantsText)
	if err != nil || len(patterns) == 0 {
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
func eachPlant(ctx context.Context, plants []plant, work func(i int, w workshop) error) error {
	failures := make([]error, len(plants))
	var group errgroup.Group
	group.SetLimit(max(*jobs, 1))
	for i, p := range plants {
		group.Go(func() error {
			if err := inWorkshop(p, func(w workshop) error { return work(i, w) }); err != nil {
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

// passesClean makes sure that a failure of a layer can only be a plant's doing.
func passesClean(ctx context.Context, w workshop) error {
	verdicts, err := w.judge(ctx)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(verdicts, func(v verdict) bool { return v.caught }); i >= 0 {
		return fmt.Errorf("%s fails:\n%s", layers[i].name, verdicts[i].output)
	}
	var costs []string
	for i, l := range layers {
		costs = append(costs, fmt.Sprintf("%s %.1f", l.name, verdicts[i].cpu.Seconds()))
	}
	log.Printf("every layer passes with no plant; CPU seconds: %s", strings.Join(costs, ", "))
	return nil
}

func logVerdicts(p plant, verdicts []verdict) {
	text := row(p, verdicts)
	for i, v := range verdicts {
		if *verbose && v.caught {
			text += fmt.Sprintf("%s:\n%s", columns()[i], v.output)
		}
	}
	log.Print(text)
}

func columns() (names []string) {
	for _, l := range layers {
		names = append(names, l.name)
	}
	return append(names, "Own tests")
}

// table returns Markdown, without the plants that got no verdict.
func table(plants []plant, verdicts [][]verdict) string {
	names := columns()
	text := "| Plant | Bug | " + strings.Join(names, " | ") + " |\n|---|---|" + strings.Repeat("--:|", len(names)) + "\n"
	caught, ran := make([]int, len(names)), make([]int, len(names))
	for i, p := range plants {
		if verdicts[i] != nil {
			text += row(p, verdicts[i])
		}
		for j, v := range verdicts[i] {
			if v.ran {
				ran[j]++
			}
			if v.caught {
				caught[j]++
			}
		}
	}
	text += "| **Caught** | |"
	for j := range names {
		text += fmt.Sprintf(" %d of %d |", caught[j], ran[j])
	}
	return text + "\n"
}

func row(p plant, verdicts []verdict) string {
	text := fmt.Sprintf("| `%s` | %s |", p.name, p.bug)
	for _, v := range verdicts {
		switch {
		case v.caught:
			text += fmt.Sprintf(" **%.2f** |", v.cpu.Seconds())
		case v.ran:
			text += " – |"
		default:
			text += " |"
		}
	}
	return text + "\n"
}
