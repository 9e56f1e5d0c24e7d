package construct

import (
	"context"
	"time"

	"github.com/go-air/gini"
	"github.com/go-air/gini/z"
)

// A model gives the value of each literal in a solution of a formula.
type model func(literal) bool

// solve returns a model of the formula, or ErrImpossible if it has none. Every
// formula gets a new solver: clauses learnt from another would change the model.
func (f *cnf) solve(ctx context.Context) (model, error) {
	solver := gini.NewVc(f.variables+1, f.clauses)
	for _, l := range f.literals {
		solver.Add(z.Dimacs2Lit(int(l)))
	}
	// Gini cannot be waited for and stopped at once, and a search that is stopped
	// and resumed depends on the clock. So it runs undisturbed, and is polled.
	search := solver.GoSolve()
	for pause := 100 * time.Microsecond; ; pause = min(pause+pause/4, 10*time.Millisecond) {
		select {
		case <-ctx.Done():
			search.Stop()
			return nil, ctx.Err()
		case <-time.After(pause):
		}
		switch result, _ := search.Test(); result {
		case satisfiable:
			return func(l literal) bool { return solver.Value(z.Dimacs2Lit(int(l))) }, nil
		case unsatisfiable:
			return nil, ErrImpossible
		}
	}
}

// Gini's results.
const (
	satisfiable   = 1
	unsatisfiable = -1
)
