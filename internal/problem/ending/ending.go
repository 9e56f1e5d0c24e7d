// Package ending is the problem of valuing every position of a material. A program
// reads one FEN a line, and prints one value a line.
package ending

import (
	"context"
	"fmt"
	"time"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/agreement"
	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/minimax"
)

// Family has a problem for each material, such as KQvKR.
var Family = problem.Family[harness.Problem[Query, Answer]]{
	Name:  agreement.RecordFamily,
	Rules: game.Chess,
	Member: func(name string) error {
		_, err := game.ParseMaterial(name)
		return err
	},
	Open: problem.Opener(Open),
}

// A Query is a legal position with its value.
type Query struct {
	Position game.Position
	Right    game.Value
}

// An Answer is a result for the side to move, with or without its distance.
type Answer struct {
	Value    game.Value
	HasPlies bool
}

// Partial reports whether a is a win or a loss without its distance.
func (a Answer) Partial() bool { return a.Value.Result != game.Draw && !a.HasPlies }

// A Problem is one ending under one set of rules.
type Problem struct {
	Tables   *solver.Tables
	Material game.Material // zero if the problem stands for the whole family

	// OnlyMaterial keeps a diagnosis from asking the subject about the endings that
	// follow a capture or a promotion.
	OnlyMaterial bool

	spec    problem.Spec // for its choice of queries
	rules   *game.Rules
	solvers *agreement.Solvers
}

// Open returns the problem of the material that spec names.
func Open(spec problem.Spec) (*Problem, error) {
	e := &Problem{Tables: solver.NewTables(spec.Rules, spec.Tables), spec: spec, rules: spec.Rules}
	if spec.Name == "" {
		return e, nil
	}
	var err error
	if e.Material, err = game.ParseMaterial(spec.Name); err != nil {
		return nil, err
	}
	if spec.Thorough {
		e.solvers = agreement.ThoroughSolvers(e.rules, e.Material, spec.Tables)
		e.Tables = e.solvers.Tables
	}
	return e, e.rules.ValidateMaterial(e.Material)
}

// Harness gives a run a minute, since a program may have to open tables.
func (e *Problem) Harness() harness.Problem[Query, Answer] {
	return harness.Problem[Query, Answer]{
		Name: e.Material.String(), Rules: report.Label(e.rules), Timeout: time.Minute,
		Judge: e.Judge, Query: e.Query, Expected: e.Expected, Given: e.Given,
		Domain: e.Domain, Confirm: e.Confirm, Explain: e.Explain, NewObserver: e.NewObserver,
		Record: problem.Recorder[Query, Answer](agreement.RecordFamily, e.rules, nil, e.entry), Recall: e.Recall, Opinions: e.Opinions,
		Format: e, Files: e, Partial: Answer.Partial, Tests: e.Tests,
	}
}

// Judge minds the distance only if the answer has one.
func (*Problem) Judge(q Query, a Answer) harness.Kind {
	return harness.Verdict(a.Value.Result == q.Right.Result && (!a.HasPlies || a.Value.Plies == q.Right.Plies))
}

// Query returns the position's FEN.
func (e *Problem) Query(q Query) string { return e.rules.FEN(q.Position) }

// Expected returns the right value.
func (*Problem) Expected(q Query) string { return q.Right.String() }

// Given returns the answer, with its distance if it has one.
func (*Problem) Given(a Answer) string {
	switch {
	case !a.HasPlies:
		return a.Value.Result.String()
	case a.Value.Result == game.Draw && a.Value.Plies != 0:
		return fmt.Sprintf("a draw with Plies %d, not 0", a.Value.Plies)
	}
	return a.Value.String()
}

// Solve returns the query about a legal position of any material.
func (e *Problem) Solve(ctx context.Context, p game.Position) (Query, error) {
	right, err := e.Tables.Probe(ctx, p)
	return Query{p, right}, err
}

// Explain shows the position, and its best line or why it is a draw.
func (e *Problem) Explain(ctx context.Context, q Query, _ *Answer) (why harness.Explanation, err error) {
	p, probe := q.Position, solver.ProbeOf(ctx, e.Tables)
	why.Board, why.FEN = report.Diagram(p), e.rules.FEN(p)
	switch {
	case q.Right.Result == game.Draw:
		why.Why, err = report.WhyDraw(e.Tables.Referee, p, probe)
	case q.Right.Plies == 0:
		why.Why = report.WhyOver(e.Tables.Referee, p)
	default:
		var line []report.Choice
		line, err = report.BestLine(e.Tables.Referee, p, probe)
		why.Why, why.Line = fmt.Sprintf("%v is to move, and has a %v.", p.Turn(), q.Right), report.SANs(line)
	}
	return why, err
}

// Solvers returns those that confirm the problem's answers, and keep their memos.
func (e *Problem) Solvers() *agreement.Solvers {
	if e.solvers == nil {
		e.solvers = agreement.SolversOf(e.Tables, minimax.Options{})
	}
	return e.solvers
}

// Confirm proves the tables behind the queries, and has the other solvers search them.
func (e *Problem) Confirm(ctx context.Context, queries []Query) ([]string, error) {
	return e.Solvers().Confirm(ctx, e.Material, len(queries), func(i int) agreement.Query {
		return agreement.Query{Position: queries[i].Position, Right: queries[i].Right}
	})
}
