package construct

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/go-air/gini"
	"github.com/go-air/gini/z"

	"github.com/crosscheck/crosscheck/game"
)

func modelOf(solver *gini.Gini) model {
	return func(l literal) bool { return solver.Value(l.toGini()) }
}

func (l literal) toGini() z.Lit { return z.Dimacs2Lit(int(l)) }

// Gini's results.
const (
	satisfiable   = 1
	unsatisfiable = -1
)

// given returns a solver for the formula with all the facts required. It is a new
// one every time: clauses learnt from another question would change the model,
// and gini's Copy yields a solver that is tens of times slower.
func (f *cnf) given(facts []literal) *gini.Gini {
	solver := gini.NewVc(f.variables+1, f.clauses)
	for _, l := range f.literals {
		solver.Add(l.toGini())
	}
	for _, fact := range facts {
		solver.Add(fact.toGini())
		solver.Add(z.LitNull)
	}
	return solver
}

// solve returns a model in which all the facts hold, ErrImpossible if there is
// none, or the context's error.
func (f *cnf) solve(ctx context.Context, facts []literal) (model, error) {
	solver := f.given(facts)
	// Gini cannot be waited for and stopped at once, and a search that is stopped
	// and resumed depends on the clock. So it runs undisturbed, and is polled.
	search := solver.GoSolve()
	for pause := 100 * time.Microsecond; ; pause = min(pause+pause/16, 10*time.Millisecond) {
		select {
		case <-ctx.Done():
			search.Stop()
			return nil, ctx.Err()
		case <-time.After(pause):
		}
		switch result, _ := search.Test(); result {
		case satisfiable:
			return modelOf(solver), nil
		case unsatisfiable:
			return nil, ErrImpossible
		}
	}
}

// everyBoard is the circuit that allows any board at all.
var everyBoard = sync.OnceValue(func() *encoding { return encode(allKinds) })

// AttackedBySAT counts the attacked men on a board as the SAT encoding does. It
// exists to test the encoding, and is far slower than [Attacked]. An error means
// that the encoding is wrong: it forbids the board, or allows it other counts.
func AttackedBySAT(board game.Board) (game.Attacked, error) {
	e := everyBoard()
	solver := e.given(e.facts(board))
	if solver.Solve() != satisfiable {
		return game.Attacked{}, errors.New("the SAT encoding forbids the board")
	}
	holds := modelOf(solver)
	got := game.Attacked{White: e.attacked[white].total.value(holds), Black: e.attacked[black].total.value(holds)}
	for _, count := range e.counts(got) {
		solver.Assume((-count).toGini())
		if solver.Solve() != unsatisfiable {
			return game.Attacked{}, errors.New("the SAT encoding allows the board more than one count")
		}
	}
	return got, nil
}
