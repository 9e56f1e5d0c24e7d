package fuzz

import (
	"context"
	"fmt"
	"time"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/domain"
	"github.com/crosscheck/crosscheck/internal/gen"
	"github.com/crosscheck/crosscheck/internal/shrink"
	"github.com/crosscheck/crosscheck/internal/verify"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/retro"
)

// The fuzzer allows an input ten seconds, of which these are for a failure.
var (
	shrinkingTime = 3 * time.Second
	secondOpinion = minimax.Options{MaxNodes: 1_000_000}
)

// An exam holds a user's solver against the table of one ending.
type exam[A Answer] struct {
	solve    func(game.Position) (A, error)
	material game.Material
	solvers  *verify.Solvers
	table    *retro.Table
	order    shrink.Positions
}

// A mistake is a wrong answer.
type mistake struct {
	position game.Position
	got      string
	failed   bool // the solver gave an error or panicked
}

func newExam[A Answer](ctx context.Context, rules *game.Rules, name string, solve func(game.Position) (A, error)) (*exam[A], error) {
	material, err := game.ParseMaterial(name)
	if err != nil {
		return nil, err
	}
	e := &exam[A]{solve: solve, material: material, solvers: verify.NewSolvers(rules)}
	if e.table, err = e.solvers.Tables.Table(ctx, material); err != nil {
		return nil, err
	}
	e.order = shrink.Positions{Referee: e.solvers.Referee, Plies: func(p game.Position) int { return e.right(p).Plies }}
	return e, nil
}

// right returns no value for a position that the table refuses, as it does those
// of another material.
func (e *exam[A]) right(p game.Position) game.Value {
	value, _ := e.table.Probe(p)
	return value
}

// ask returns nil if the solver is right about p.
func (e *exam[A]) ask(p game.Position) (m *mistake) {
	defer func() {
		if cause := recover(); cause != nil {
			m = &mistake{p, fmt.Sprint("panic: ", cause), true}
		}
	}()
	answer, err := e.solve(p)
	if err != nil {
		return &mistake{p, "error: " + err.Error(), true}
	}
	right := e.right(p)
	if given := any(answer); right.Result != game.Unknown && (given == right || given == right.Result) {
		return nil
	}
	if value, ok := any(answer).(game.Value); ok && value.Result == game.Draw && value.Plies != 0 {
		return &mistake{p, fmt.Sprintf("a draw with Plies %d, not 0", value.Plies), false}
	}
	return &mistake{p, fmt.Sprint(answer), false}
}

// try asks about the position that data stands for, and shrinks a mistake.
func (e *exam[A]) try(ctx context.Context, data []byte) error {
	source := gen.NewSource(data)
	p, ok := gen.Position(source, e.solvers.Referee, e.material)
	if !ok {
		return fmt.Errorf("found no legal position of %v", e.material)
	}
	if tangled := gen.Tangled(source, e.solvers.Referee, p); e.isAsked(tangled) {
		p = tangled
	}
	m := e.ask(p)
	if m == nil {
		return nil
	}
	shrinking, stop := context.WithTimeout(ctx, shrinkingTime)
	defer stop()
	shrink.Minimize(shrinking, p, e.order.Plainer, func(q game.Position) bool {
		if !e.isAsked(q) {
			return false
		}
		plainer := e.ask(q)
		if plainer == nil || plainer.failed != m.failed {
			return false
		}
		m = plainer
		return true
	})
	return fmt.Errorf("wrong answer for %w", e.explain(ctx, m))
}

// isAsked reports whether a legal position is one of [domain.Positions].
func (e *exam[A]) isAsked(p game.Position) bool {
	_, hasRight := p.EnPassant()
	return p.Material() == e.material && (!hasRight || domain.RightCounts(e.solvers.Referee, p))
}

// explain blames the solver only if minimax does not contradict the table.
func (e *exam[A]) explain(ctx context.Context, m *mistake) error {
	rules := e.solvers.Rules
	if _, err := e.solvers.Restart(secondOpinion).CompareValues(ctx, m.position); err != nil && ctx.Err() == nil {
		return fmt.Errorf("a position on which Crosscheck itself is at fault: %w", err)
	}
	return fmt.Errorf("%s (%s): got %s, want %v", rules.FEN(m.position), rules.Name(), m.got, e.right(m.position))
}
