// Package compare shows what a change of rules does to an ending: which positions
// become legal or illegal, and which change their result. It reports as text, as
// JSON, and as a web page.
package compare

import (
	"context"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/oracle"
	"github.com/crosscheck/crosscheck/retro"
)

// A Report compares an ending under rules A and B. It counts every placement with
// either side to move, and none with a right to castle or to capture en passant.
type Report struct {
	Material string `json:"material"`
	RulesA   string `json:"rules_a"`
	RulesB   string `json:"rules_b"`

	// See [game.Rules.Ignored] and [game.Rules.Redefined].
	IgnoredA   []string `json:"ignored_a,omitempty"`
	IgnoredB   []string `json:"ignored_b,omitempty"`
	RedefinedA bool     `json:"redefined_a,omitempty"`
	RedefinedB bool     `json:"redefined_b,omitempty"`

	Common int64 `json:"common"` // legal under both
	OnlyA  int64 `json:"only_a"`
	OnlyB  int64 `json:"only_b"`

	// Of the common positions, those whose result changes, and those that the
	// same side wins in fewer plies under B, or in more.
	Changed int64 `json:"changed"`
	Faster  int64 `json:"faster"`
	Slower  int64 `json:"slower"`

	Changes []Change `json:"changes"` // the largest first

	material game.Material
	endings  [2]*ending
}

// A Change is the positions that have one outcome under A and another under B.
// The simplest and the deepest have the fewest and the most plies, under both
// rules together.
type Change struct {
	From     Outcome `json:"from"`
	To       Outcome `json:"to"`
	Count    int64   `json:"count"`
	Simplest Example `json:"simplest"`
	Deepest  Example `json:"deepest"`
}

// An Example is a position and its play under each of the rules.
type Example struct {
	FEN string `json:"fen"`
	A   Play   `json:"a"`
	B   Play   `json:"b"`

	position game.Position
}

// A Play is a position's value for the side to move, with the best line. Why
// explains a draw, or a line that does not end in checkmate.
type Play struct {
	Result string   `json:"result"`
	Plies  int      `json:"plies"`
	Line   []string `json:"line"`
	Why    string   `json:"why,omitempty"`

	outcome Outcome
	choices []report.Choice
}

// Run solves an ending under two rules and compares the tables. It reports the
// progress of each build, and then of the comparison, to options.Progress.
func Run(ctx context.Context, m game.Material, a, b *game.Rules, options retro.Options) (*Report, error) {
	r := &Report{Material: m.String(), RulesA: a.Name(), RulesB: b.Name(), Changes: []Change{}, material: m}
	r.IgnoredA, r.IgnoredB, r.RedefinedA, r.RedefinedB = a.Ignored(), b.Ignored(), a.Redefined(), b.Redefined()
	options.Memory -= options.Memory / 2 // for each of the two
	if err := solver.Fit(ctx, options, map[*game.Rules][]game.Material{a: {m}, b: {m}}); err != nil {
		return nil, err
	}
	for i, rules := range []*game.Rules{a, b} {
		tables := retro.New(rules, options)
		table, err := tables.Table(ctx, m)
		if err != nil {
			return nil, err
		}
		r.endings[i] = &ending{rules, oracle.New(rules), tables, table}
	}
	d, err := differenceOf(ctx, m, r.endings, options.Progress)
	if err != nil {
		return nil, err
	}
	r.Common, r.OnlyA, r.OnlyB, r.Faster, r.Slower = d.common, d.only[0], d.only[1], d.faster, d.slower
	for i, e := range r.endings {
		// The count leans on symmetries of its own finding, and this proves them.
		if got, want := d.common+d.only[i], e.legalPositions(); got != want {
			return nil, fmt.Errorf("compared %d positions of %v under %s, but its table has %d", got, m, e.rules.Name(), want)
		}
	}
	for _, s := range d.largestFirst() {
		change := Change{From: s.from, To: s.to, Count: s.count}
		if change.Simplest, err = r.example(ctx, s.simplest.position); err != nil {
			return nil, err
		}
		if change.Deepest, err = r.example(ctx, s.deepest.position); err != nil {
			return nil, err
		}
		r.Changed += s.count
		r.Changes = append(r.Changes, change)
	}
	return r, nil
}

func (r *Report) example(ctx context.Context, p game.Position) (Example, error) {
	a, err := r.endings[0].play(ctx, p)
	if err != nil {
		return Example{}, err
	}
	b, err := r.endings[1].play(ctx, p)
	return Example{FEN: r.endings[0].rules.FEN(p), A: a, B: b, position: p}, err
}

// An ending is the material, solved under one of the rules.
type ending struct {
	rules   *game.Rules
	referee *oracle.Referee
	tables  *retro.Tablebase
	table   *retro.Table
}

func (e *ending) probe(ctx context.Context) report.Probe {
	return func(p game.Position) (game.Value, error) { return e.tables.Probe(ctx, p) }
}

func (e *ending) legalPositions() (n int64) {
	for _, turn := range turns {
		s := e.table.Summary(turn)
		n += s.Wins + s.Draws + s.Losses
	}
	return n
}

func (e *ending) play(ctx context.Context, p game.Position) (Play, error) {
	v, err := e.table.Probe(p)
	if err != nil {
		return Play{}, err
	}
	play := Play{Result: v.Result.String(), Plies: v.Plies, outcome: outcomeOf(p.Turn(), v.Result)}
	if v.Result == game.Draw {
		play.Why, err = report.WhyDraw(e.referee, p, e.probe(ctx))
	} else {
		play.choices, err = report.BestLine(e.referee, p, e.probe(ctx))
		if n := len(play.choices); n > 0 {
			p = play.choices[n-1].Next
		}
		if e.referee.Outcome(p).Termination != oracle.Checkmate { // which the line shows
			play.Why = report.WhyOver(e.referee, p)
		}
	}
	play.Line = report.SANs(play.choices)
	return play, err
}
