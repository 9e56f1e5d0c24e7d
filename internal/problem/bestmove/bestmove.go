// Package bestmove is the problem that a chess engine solves: to search a position,
// and give a move, a score and a line. A search proves little, so no one answer is
// the right one. What is judged is whether each claim in it is true.
package bestmove

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/ending"
	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/internal/uci"
	"github.com/crosscheck/crosscheck/oracle"
)

const familyName = "uci"

// Family has a problem for each material.
var Family = problem.Family[harness.Problem[Query, Answer]]{
	Name: familyName, Rules: game.Chess, Member: ending.Family.Member, ReadSetting: readSetting, Open: problem.Opener(Open),
}

// A Query is a position in which the game is not over, with its value. That is unknown
// if it has more men than the material.
type Query struct {
	ending.Query
	clock int
	count game.Count
	text  string // as an engine is given it: a FEN, and any moves that lead from it
}

func (q Query) proved() bool { return q.Right.Result != game.Unknown }

func provedOf(queries []Query) []Query {
	return slices.DeleteFunc(slices.Clone(queries), func(q Query) bool { return !q.proved() })
}

func (q Query) moment() solver.Moment {
	return solver.Moment{Position: q.Position, Clock: q.clock, Count: q.count}
}

func (q Query) atClock() string {
	if q.count.Started() {
		return fmt.Sprintf(" with the count at %d of %d", q.count.Plies, q.count.Limit)
	} else if q.clock == 0 {
		return ""
	}
	return fmt.Sprint(" with the clock at ", q.clock)
}

// An Answer is the engine's turns: one, or in a game as many as it took.
type Answer struct {
	turns []turn
	game  *notation.PlayedGame // nil unless Play is set
}

// A turn is one search, and what is wrong with it.
type turn struct {
	Query
	said     string    // its bestmove line
	findings []finding // the gravest first
}

// A Problem is one ending under one set of rules. It serves one test.
type Problem struct {
	problem.Spec
	values  *ending.Problem
	referee *oracle.Referee
	summary *Summary
}

// DefaultLimit is short, so that a test gets through many positions, and the same on
// every machine.
const DefaultLimit = "nodes 10000"

const replyTimeout = 10 * time.Second

// Open returns the problem of the material that spec names.
func Open(spec problem.Spec) (*Problem, error) {
	values, err := ending.Open(spec)
	if err != nil {
		return nil, err
	}
	if spec.Limit.String() == "" {
		spec.Limit, err = uci.ParseLimit(DefaultLimit)
	}
	return &Problem{Spec: spec, values: values, referee: values.Tables.Referee}, err
}

// Harness gives the timeout for each reply, and not for a whole run.
func (p *Problem) Harness() harness.Problem[Query, Answer] {
	return harness.Problem[Query, Answer]{
		Name: p.values.Material.String(), Rules: report.CountedLabel(p.Rules), Timeout: replyTimeout,
		Varies: true, Minor: append(slices.Clone(weaknesses), Unconverted),
		Judge: p.Judge, Query: p.Query, Expected: p.Expected, Given: p.Given, Criticize: p.Criticize,
		Domain: p.Domain, Confirm: p.Confirm, Explain: p.Explain, NewObserver: p.NewObserver,
		Record: problem.Recorder[Query, Answer](familyName, p.Rules, p.settings(), p.entry), Recall: p.Recall, Opinions: p.Opinions,
		Start: p.start, Stress: p.stress,
	}
}

func (p *Problem) start(command []string) harness.Subject[Query, Answer] {
	return uci.NewSubject(p, command)
}

// Setup returns what the engine is told first.
func (p *Problem) Setup() uci.Setup {
	setup := p.Engine
	setup.Rules = p.Rules
	return setup
}

// Converse has the engine search a position, or play it out.
func (p *Problem) Converse(ctx context.Context, engine *uci.Engine, q Query) (Answer, error) {
	if p.Play {
		return p.playOut(ctx, engine, q)
	}
	t, _, err := p.ask(ctx, engine, q)
	return Answer{turns: []turn{t}}, err
}

// ask reviews a search at once, so that its many lines need not be kept.
func (p *Problem) ask(ctx context.Context, engine *uci.Engine, q Query) (turn, game.Move, error) {
	search, err := engine.Search(q.text, p.Limit)
	if err != nil {
		return turn{}, game.Move{}, err
	}
	findings, err := p.review(ctx, q, search)
	return turn{q, search.Conclusion(), findings}, p.Setup().ReadMove(q.Position, search.Best), err
}

// Judge returns the answer's gravest fault or, if the test is strict, weakness.
func (p *Problem) Judge(_ Query, a Answer) harness.Kind { return p.gravest(a).kind }

// Criticize returns the engine's line that is to blame.
func (p *Problem) Criticize(_ Query, wrong Answer) (said, cause string) {
	f := p.gravest(wrong)
	return f.said, f.cause
}

func (p *Problem) gravest(a Answer) finding {
	last := a.turns[len(a.turns)-1] // a game ends at its first fault
	switch {
	case last.hasFault():
		return last.findings[0]
	case !p.Strict:
	case a.game != nil && a.game.Comment != "":
		return finding{Unconverted, last.said, a.game.Comment}
	case a.game == nil && last.findings != nil:
		return last.findings[0]
	}
	return finding{}
}

func (t turn) hasFault() bool {
	return len(t.findings) > 0 && slices.Contains(faults, t.findings[0].kind)
}

// Query returns the position as the engine is given it.
func (*Problem) Query(q Query) string { return q.text }

// Expected returns the position's value.
func (*Problem) Expected(q Query) string {
	if !q.proved() {
		return "position whose value is not proved"
	}
	value := q.Right.String() + inMoves(q.Right)
	if q.Right.Result == game.Draw || q.atClock() == "" {
		return value
	}
	return value + ", unless that is too late" + q.atClock()
}

// Given returns the engine's last bestmove.
func (*Problem) Given(a Answer) string { return a.turns[len(a.turns)-1].said }

// Explain shows the position, and its best line or why it is a draw.
func (p *Problem) Explain(ctx context.Context, q Query, _ *Answer) (harness.Explanation, error) {
	if !q.proved() {
		return harness.Explanation{Board: report.Diagram(q.Position), FEN: p.Rules.FEN(q.Position)}, nil
	}
	return p.values.Explain(ctx, q.Query, nil)
}

// Confirm has the values of the queries proved, and searched by the other solvers.
func (p *Problem) Confirm(ctx context.Context, queries []Query) ([]string, error) {
	return p.values.Confirm(ctx, harness.Map(provedOf(queries), func(q Query) ending.Query { return q.Query }))
}

func (p *Problem) newQuery(m solver.Moment, right game.Value) Query {
	return Query{ending.Query{Position: m.Position, Right: right}, m.Clock, m.Count, p.Rules.FullFEN(m.Position, m.Clock, m.Count)}
}

// after returns the query after a move, without its value.
func (p *Problem) after(q Query, move game.Move) (Query, error) {
	next, err := p.referee.Play(q.Position, move)
	if err != nil {
		return Query{}, err
	}
	m := q.moment().After(p.referee, move, next)
	if !hasMoves(q.text) {
		q.text += movesWord
	}
	return Query{ending.Query{Position: next}, m.Clock, m.Count, q.text + " " + p.Setup().WriteMove(q.Position, move).String()}, nil
}

// advance returns the query after a move.
func (p *Problem) advance(ctx context.Context, q Query, move game.Move) (Query, error) {
	next, err := p.after(q, move)
	if err == nil {
		next.Right, err = p.values.Tables.Probe(ctx, next.Position)
	}
	return next, err
}

// underLimit returns a position's result under the limits on moves, which may be unknown.
func (p *Problem) underLimit(ctx context.Context, q Query) (game.Result, error) {
	arbiter := p.values.Tables.Arbiter(ctx)
	result := arbiter.Result(q.moment())
	return result, arbiter.Err
}
