package diagnose

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/contest"
	"github.com/crosscheck/crosscheck/retro"
)

// A model is a solver's flaws. With none it is the right solver.
type model []flaw

// singles returns a model for each flaw that makes sense under the rules.
func singles(rules *game.Rules) []model {
	pawn, _ := rules.Piece(game.White, game.Pawn)
	var models []model
	for _, f := range flaws {
		if f.needs == nil || f.needs(pawn) {
			models = append(models, model{f})
		}
	}
	return models
}

// pairs returns every model of two flaws that can go together.
func pairs(rules *game.Rules) []model {
	var models []model
	all := singles(rules)
	for i, a := range all {
		for _, b := range all[i+1:] {
			if a[0].topic != b[0].topic {
				models = append(models, slices.Concat(a, b))
			}
		}
	}
	return models
}

func (m model) habits() []string {
	habits := make([]string, len(m))
	for i, f := range m {
		habits[i] = f.Habit
	}
	return habits
}

// A workshop builds the solvers of models. What several of them share is
// computed once. It is safe for concurrent use.
type workshop struct {
	rules *game.Rules

	mu    sync.Mutex
	cores map[core]func() (valuer, error)
}

// A core is the costly part of a model: all but its distortions.
type core struct {
	definition, variant string
	goal                goal
}

func newWorkshop(rules *game.Rules) *workshop {
	return &workshop{rules: rules, cores: make(map[core]func() (valuer, error))}
}

func (w *workshop) build(ctx context.Context, m model) (valuer, error) {
	c := core{definition: w.rules.Definition(), variant: w.rules.Name()}
	for _, f := range m {
		if f.settings != "" {
			heir := c.variant + "-" + f.Name
			c.definition += fmt.Sprintf("\n[%s:%s]\n%s\n", heir, c.variant, f.settings)
			c.variant = heir
		}
		c.goal = max(c.goal, f.goal)
	}
	w.mu.Lock()
	if w.cores[c] == nil {
		w.cores[c] = sync.OnceValues(func() (valuer, error) { return c.solve(ctx) })
	}
	solved := w.cores[c]
	w.mu.Unlock()

	solve, err := solved()
	if err != nil {
		return nil, fmt.Errorf("computing a solver that %s: %w", strings.Join(m.habits(), " and "), err)
	}
	for _, f := range m {
		if f.distort != nil {
			solve = f.distort(solve)
		}
	}
	return solve, nil
}

func (c core) solve(ctx context.Context) (valuer, error) {
	rules, err := game.ParseRules("mistaken rules", []byte(c.definition), c.variant)
	if err != nil {
		return nil, err
	}
	tables := retro.New(rules, retro.Options{Threads: 1})
	if c.goal != mate {
		return race(ctx, rules, tables, c.goal)
	}
	table, err := tables.Table(ctx, contest.Material())
	if err != nil {
		return nil, err
	}
	return func(p game.Position) game.Value {
		// The only error is that p is illegal, and the value is then unknown.
		value, _ := table.Probe(p)
		return value
	}, nil
}
