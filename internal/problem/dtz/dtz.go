// Package dtz is the problem of valuing every position of a material under the
// fifty-move rule. A program reads one FEN a line, and prints a category on a line,
// with the distance to zeroing after it if it has one.
package dtz

import (
	"context"
	"fmt"
	"time"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/agreement"
	"github.com/crosscheck/crosscheck/internal/problem/ending"
	"github.com/crosscheck/crosscheck/internal/report"
)

const familyName = "dtz"

// Family has a problem for each material.
var Family = problem.Family[harness.Problem[Query, Answer]]{
	Name: familyName, Rules: game.Chess, Member: ending.Family.Member, ReadSetting: readSetting, Open: problem.Opener(Open),
}

// A Query is a legal position at one reading of the clock.
type Query struct {
	Position game.Position
	Clock    int
	DTZ      game.Value
}

// An Answer is a category for the side to move, with or without its DTZ.
type Answer struct {
	Category game.Category
	DTZ      int
	HasDTZ   bool
	Maybe    bool // the win or the loss may come one ply too late
}

// A Problem is one ending under one set of rules.
type Problem struct {
	// Rounded lets a DTZ be one ply short, as those of Syzygy's tables may be.
	Rounded bool

	spec   problem.Spec    // for its choice of queries
	values *ending.Problem // on the tables of DTZ
	rules  *game.Rules
}

// Open returns the problem of the material that spec names.
func Open(spec problem.Spec) (*Problem, error) {
	values, err := ending.Open(spec)
	if err != nil {
		return nil, err
	}
	values.Tables = values.Tables.DTZ()
	return &Problem{Rounded: spec.Rounded, spec: spec, values: values, rules: spec.Rules}, nil
}

// Harness gives a run a minute, since a program may have to open tables.
func (p *Problem) Harness() harness.Problem[Query, Answer] {
	var settings []string
	if p.Rounded {
		settings = []string{roundedSetting}
	}
	return harness.Problem[Query, Answer]{
		Name: p.values.Material.String(), Rules: report.Label(p.rules), Timeout: time.Minute,
		Judge: p.Judge, Query: p.Query, Expected: p.Expected, Given: p.Given,
		Domain: p.Domain, Confirm: p.Confirm, Explain: p.Explain, NewObserver: p.NewObserver,
		Record: problem.Recorder[Query, Answer](familyName, p.rules, settings, p.entry), Recall: p.Recall, Opinions: p.Opinions,
		Format: p,
	}
}

// Confirm proves the tables behind the queries, and has the first few played out
// against the clock.
func (p *Problem) Confirm(ctx context.Context, queries []Query) ([]string, error) {
	return p.values.Solvers().Confirm(ctx, p.values.Material, len(queries), func(i int) agreement.Query { return p.forSolvers(queries[i]) })
}

func (p *Problem) forSolvers(q Query) agreement.Query {
	return agreement.Query{Topic: agreement.Clock, Position: q.Position, Clock: q.Clock, Right: q.DTZ, Text: p.Query(q)}
}

// Judge minds the DTZ only if the answer has one.
func (p *Problem) Judge(q Query, a Answer) harness.Kind {
	return harness.Verdict(p.accepts(q, a, p.Rounded))
}

// accepts reports whether a follows from the right DTZ or, if rounded, from one that
// is a ply short.
func (p *Problem) accepts(q Query, a Answer, rounded bool) bool {
	if a.HasDTZ && !notation.StandsForDTZ(p.rules, a.DTZ, q.DTZ, rounded) {
		return false
	}
	// A rounded DTZ leaves in doubt only the last ply that is in time, and the next.
	// Syzygy stores the category at a clock of zero apart, so that never is.
	limit := p.rules.MoveLimit()
	over := q.Clock + q.DTZ.Plies - limit
	inDoubt := limit > 0 && q.Clock > 0 && q.DTZ.Plies > 0 && (over == 0 || over == 1)
	inTime := p.rules.Category(game.Value{Result: q.DTZ.Result}, 0)
	if a.Maybe {
		return inDoubt && a.Category == inTime
	}
	followsFromShort := rounded && inDoubt && q.DTZ.Plies > 1 && a.Category == inTime && (!a.HasDTZ || a.DTZ < q.DTZ.Plies)
	return a.Category == p.right(q).Category || followsFromShort
}

func (p *Problem) right(q Query) Answer {
	return Answer{Category: p.rules.Category(q.DTZ, q.Clock), DTZ: q.DTZ.Plies, HasDTZ: q.DTZ.Result != game.Draw}
}

// Query returns the FEN that a program is given.
func (p *Problem) Query(q Query) string { return string(p.appendFEN(nil, q)) }

// Expected returns the right category and DTZ.
func (p *Problem) Expected(q Query) string { return p.Given(p.right(q)) }

// Given returns a phrase such as "cursed-win, DTZ 47".
func (*Problem) Given(a Answer) string {
	text := a.Category.String()
	if a.HasDTZ {
		text = notation.CategoryWithDTZ(a.Category, a.DTZ)
	}
	if a.Maybe {
		return "maybe-" + text
	}
	return text
}

// Explain shows the position, and sets its DTZ beside its clock.
func (p *Problem) Explain(ctx context.Context, q Query, _ *Answer) (why harness.Explanation, err error) {
	if q.DTZ.Plies == 0 {
		why, err = p.values.Explain(ctx, ending.Query{Position: q.Position, Right: q.DTZ}, nil)
		why.FEN = p.Query(q)
		return why, err
	}
	winner := q.Position.Turn()
	if q.DTZ.Result == game.Loss {
		winner = winner.Other()
	}
	limit := p.rules.MoveLimit()
	needs := fmt.Sprintf("%v can force a mate, or a reset of the clock that keeps the win, by ply %d", winner, q.DTZ.Plies)
	switch {
	case limit > 0 && q.DTZ.Plies > limit:
		why.Why = fmt.Sprintf("%v can force mate, but only by letting the clock pass %d.", winner, limit)
	case limit == 0:
		why.Why = needs + "."
	default:
		why.Why = fmt.Sprintf("%s, and the clock leaves %d.", needs, max(limit-q.Clock, 0))
	}
	why.Board, why.FEN = report.Diagram(q.Position), p.Query(q)
	return why, nil
}
