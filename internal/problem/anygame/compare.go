package anygame

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"text/tabwriter"
	"time"

	"github.com/docker/go-units"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/retro"
)

// A Comparison sets the strategies side by side on one game.
type Comparison struct {
	Game         string `json:"game"`
	States       int    `json:"states"`
	Strategies   []Cost `json:"strategies"`
	Disagreement string `json:"disagreement,omitempty"`
}

// A Cost is what one strategy spent.
type Cost struct {
	Name    string  `json:"name"`
	Decided int     `json:"decided"` // states
	Visited int     `json:"visited"` // states, each as often as it was
	Seconds float64 `json:"seconds"`
	Memory  uint64  `json:"memory"` // all the bytes that it allocated
}

// The search is asked about no state that is deeper than it can go, and no more once it has
// given up a few times.
const searchPlies, mostUndecided = 10_000, 3

// Compare builds the table, proves it, and searches every state within so much memory.
func (p *Problem[S]) Compare(ctx context.Context, searchMemory int64) (*Comparison, error) {
	c := &Comparison{Game: p.Name}
	var table *retro.GameTable[S]
	err := c.measure(solver.Retro, func(cost *Cost) (err error) {
		if table, err = retro.SolveGame(ctx, p.Game, p.Tables, p.Starts...); err == nil {
			c.States, cost.Decided, cost.Visited = table.Len(), table.Len(), table.Len()
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	queries := harness.SimplestFirst(queriesOf(table), complexity)
	err = cmp.Or(c.measure(solver.Minimax, func(cost *Cost) error {
		search, undecided := minimax.NewGameSolver(p.Game, minimax.Options{MaxPlies: searchPlies, Memory: searchMemory}), 0
		for _, q := range queries {
			if q.Right.Plies > searchPlies || undecided == mostUndecided {
				continue
			}
			decided, err := solver.SearchAgrees(ctx, search, q.State, q.Right)
			if cost.Visited = search.Visits(); err != nil {
				return fmt.Errorf("%s: %w", p.Key(q.State), err)
			} else if decided {
				cost.Decided++
			} else {
				undecided++
			}
		}
		return nil
	}), c.measure(solver.TableChecker, func(cost *Cost) error {
		err := solver.CheckGame(ctx, p.Game, table)
		if err == nil {
			cost.Decided, cost.Visited = table.Len(), table.Len()
		}
		return err
	}))
	if errors.Is(err, solver.ErrFault) {
		c.Disagreement, err = err.Error(), nil
	}
	return c, err
}

func (c *Comparison) measure(name string, work func(*Cost) error) error {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	cost, start := Cost{Name: name}, time.Now()
	err := work(&cost)
	cost.Seconds = time.Since(start).Seconds()
	runtime.ReadMemStats(&after)
	cost.Memory = after.TotalAlloc - before.TotalAlloc
	c.Strategies = append(c.Strategies, cost)
	return err
}

// Agree reports whether the table is proved, and the search found no other value.
func (c *Comparison) Agree() bool { return c.Disagreement == "" }

// Print writes the comparison for a person.
func (c *Comparison) Print(w io.Writer) {
	fmt.Fprintf(w, "%s: %s\n", c.Game, harness.Count(c.States, "state"))
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Strategy\tDecided\tVisited\tTime\tAllocated")
	for _, s := range c.Strategies {
		fmt.Fprintf(table, "%s\t%s\t%s\t%.3fs\t%s\n", s.Name, harness.Number(s.Decided), harness.Number(s.Visited), s.Seconds, units.BytesSize(float64(s.Memory)))
	}
	table.Flush()
	if !c.Agree() {
		fmt.Fprintln(w, c.Disagreement)
	}
}
