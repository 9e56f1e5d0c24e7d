// Package panel puts one question to the independent solvers, and says where
// their answers differ.
package panel

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/record"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/oracle"
	"github.com/crosscheck/crosscheck/retro"
)

// The names under which answers are given.
const (
	Retro   = "retro"
	Minimax = "minimax"
	Oracle  = "oracle"
	Library = "library"
	Literal = "literal" // see Panel.Literal
)

// A Panel is the solvers of one set of rules. It is for one goroutine at a time.
type Panel struct {
	Rules   *game.Rules
	Tables  *retro.Tablebase
	Search  *minimax.Solver
	Referee *oracle.Referee

	budget minimax.Options
}

// New returns solvers that have solved nothing yet.
func New(rules *game.Rules) *Panel {
	return &Panel{
		Rules:   rules,
		Tables:  retro.New(rules, retro.Options{}),
		Search:  minimax.New(rules, minimax.Options{}),
		Referee: oracle.New(rules),
	}
}

// WithSearch returns a panel that shares p's tables and has a search of its own,
// with an empty memo.
func (p *Panel) WithSearch(budget minimax.Options) *Panel {
	return &Panel{p.Rules, p.Tables, minimax.New(p.Rules, budget), p.Referee, budget}
}

// MayGiveUp reports whether the search is entitled to leave a position unknown.
func (p *Panel) MayGiveUp(position game.Position) bool {
	return p.budget != minimax.Options{} || position.Len() > 3
}

// A Topic is what solvers can disagree about. Shrinking keeps it.
type Topic string

// The topics.
const (
	Value Topic = "the value"
	Moves Topic = "the legal moves"
)

// A Disagreement is the error for answers that cannot all be right.
type Disagreement struct {
	Topic   Topic
	FEN     string
	Answers []record.Answer
}

func (d *Disagreement) Error() string {
	var text strings.Builder
	fmt.Fprintf(&text, "disagreement on %s of %s", d.Topic, d.FEN)
	for _, a := range d.Answers {
		fmt.Fprintf(&text, "\n\t%s: %s", a.Solver, a.Text)
	}
	return text.String()
}

func (p *Panel) disagreement(topic Topic, position game.Position, answers ...record.Answer) error {
	return &Disagreement{topic, p.Rules.FEN(position), answers}
}

// Answer words what a solver returned. To refuse a legal position is an answer
// too, and a wrong one.
func Answer(solver string, value game.Value, err error) record.Answer {
	if err != nil {
		return record.Answer{Solver: solver, Text: "error: " + err.Error()}
	}
	return record.Answer{Solver: solver, Text: value.String()}
}

// CompareSolvers compares the search with the tables, and returns what the search
// found.
func (p *Panel) CompareSolvers(ctx context.Context, position game.Position) (game.Value, error) {
	stored, errStored := p.Tables.Probe(ctx, position)
	found, errFound := p.Search.Solve(ctx, position)
	excused := found.Result == game.Unknown && p.MayGiveUp(position)
	if errStored != nil || errFound != nil || found != stored && !excused {
		return found, p.disagreement(Value, position, Answer(Retro, stored, errStored), Answer(Minimax, found, errFound))
	}
	return found, nil
}

// CompareSuccessors compares the tables' value with [Panel.Implied].
func (p *Panel) CompareSuccessors(ctx context.Context, position game.Position) error {
	stored, errStored := p.Tables.Probe(ctx, position)
	implied, _, errImplied := p.Implied(ctx, position)
	if errStored != nil || errImplied != nil || stored != implied {
		return p.disagreement(Value, position, Answer(Retro, stored, errStored), Answer(Oracle, implied, errImplied))
	}
	return nil
}

// Implied returns the value that follows from the oracle's moves and the tables'
// values after them, and the first best move, if there is any.
func (p *Panel) Implied(ctx context.Context, position game.Position) (game.Value, game.Move, error) {
	options, err := p.options(ctx, position)
	switch {
	case err != nil:
		return game.Value{}, game.Move{}, err
	case len(options) > 0:
		return options[0].worth, options[0].move, nil
	case p.Referee.InCheck(position):
		return game.Value{Result: game.Loss}, game.Move{}, nil
	}
	return game.Value{Result: p.Rules.Stalemate()}, game.Move{}, nil
}

// An option is a legal move, and what the tables say it is worth to its maker.
type option struct {
	move  game.Move
	next  game.Position
	worth game.Value
}

// options returns the best first.
func (p *Panel) options(ctx context.Context, position game.Position) ([]option, error) {
	moves := p.Referee.Moves(position)
	options := make([]option, len(moves))
	for i, move := range moves {
		next, err := p.Referee.Play(position, move)
		if err != nil {
			return nil, err
		}
		worth, err := p.Tables.Probe(ctx, next)
		if err != nil {
			return nil, fmt.Errorf("after %v: %w", move, err)
		}
		switch worth.Result {
		case game.Win:
			worth = game.Value{Result: game.Loss, Plies: worth.Plies + 1}
		case game.Loss:
			worth = game.Value{Result: game.Win, Plies: worth.Plies + 1}
		}
		options[i] = option{move, next, worth}
	}
	slices.SortStableFunc(options, func(a, b option) int { return merit(b.worth) - merit(a.worth) })
	return options, nil
}

func merit(v game.Value) int {
	const beyondAnyGame = 1 << 20
	switch v.Result {
	case game.Win:
		return beyondAnyGame - v.Plies
	case game.Loss:
		return v.Plies - beyondAnyGame
	}
	return 0
}

// BestLine returns the positions of best play by the tables, from position to the
// end of the game. The line stops early at a draw, an error, or a distance that
// does not fall.
func (p *Panel) BestLine(ctx context.Context, position game.Position) []game.Position {
	line := []game.Position{position}
	for left := math.MaxInt; ; {
		options, err := p.options(ctx, line[len(line)-1])
		if err != nil || len(options) == 0 || options[0].worth.Result == game.Draw || options[0].worth.Plies >= left {
			return line
		}
		line, left = append(line, options[0].next), options[0].worth.Plies
	}
}
