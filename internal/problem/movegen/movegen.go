// Package movegen is the problem of listing the legal moves of a position. A program
// reads one FEN a line and prints its moves on a line; an engine is asked go perft 1.
// The right moves are the referee's, so the problem needs no table.
package movegen

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/ending"
	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/internal/uci"
	"github.com/crosscheck/crosscheck/oracle"
)

const familyName = "movegen"

// WrongMoves is the failure of a list with a move too few or too many.
const WrongMoves harness.Kind = "wrong-moves"

// Family has a problem for each material.
var Family = problem.Family[harness.Problem[game.Position, []game.Move]]{
	Name: familyName, Rules: game.Chess, Member: ending.Family.Member, ReadSetting: readSetting, Open: problem.Opener(Open),
}

// A Problem is one ending under one set of rules.
type Problem struct {
	problem.Spec
	values  *ending.Problem // for its material, and to replay records
	referee *oracle.Referee
}

// Open returns the problem of the material that spec names.
func Open(spec problem.Spec) (*Problem, error) {
	values, err := ending.Open(spec)
	if err != nil {
		return nil, err
	}
	return &Problem{Spec: spec, values: values, referee: values.Tables.Referee}, nil
}

// Harness gives a program a minute for each run, and an engine ten seconds for each reply.
func (p *Problem) Harness() harness.Problem[game.Position, []game.Move] {
	h := harness.Problem[game.Position, []game.Move]{
		Name: p.values.Material.String(), Rules: report.Label(p.Rules), Timeout: time.Minute,
		Judge: p.Judge, Query: p.Query, Expected: p.Expected, Given: p.Given, Criticize: p.Criticize,
		Domain: p.Domain, Confirm: p.Confirm, Explain: p.Explain, NewObserver: p.NewObserver,
		Record: problem.Recorder[game.Position, []game.Move](familyName, p.Rules, p.settings(), p.entry), Recall: p.Recall, Opinions: p.values.Opinions,
		Format: p,
	}
	if p.UCI {
		h.Timeout = 10 * time.Second
		h.Start = func(command []string) harness.Subject[game.Position, []game.Move] { return uci.NewSubject(p, command) }
	}
	return h
}

// Judge wants each legal move once, in any order.
func (p *Problem) Judge(position game.Position, given []game.Move) harness.Kind {
	if p.Compare(position, given) != nil {
		return WrongMoves
	}
	return harness.Right
}

// Criticize names the missing and the extra moves.
func (p *Problem) Criticize(position game.Position, given []game.Move) (list, cause string) {
	const shown = 8
	wrong := harness.Map(p.Compare(position, given), WrongMove.String)
	if len(wrong) > shown {
		wrong = append(wrong[:shown], fmt.Sprintf("and %d more", len(wrong)-shown))
	}
	return p.Given(given), strings.Join(wrong, ", ")
}

// Query returns the position's FEN.
func (p *Problem) Query(position game.Position) string { return p.Rules.FEN(position) }

// Expected returns the legal moves.
func (p *Problem) Expected(position game.Position) string { return p.Given(p.referee.Moves(position)) }

// Given returns a list of moves, sorted.
func (*Problem) Given(moves []game.Move) string { return notation.MoveList(moves) }

// Explain draws the position.
func (p *Problem) Explain(_ context.Context, position game.Position, _ *[]game.Move) (harness.Explanation, error) {
	return harness.Explanation{Board: report.Diagram(position), FEN: p.Query(position)}, nil
}
