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
	"github.com/crosscheck/crosscheck/internal/harness/record"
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
var Family = problem.Family[*Problem]{Name: familyName, Rules: game.Chess, Member: ending.Family.Member, Open: Open}

// A Problem is one ending under one set of rules.
type Problem struct {
	UCI    bool      // the subject is an engine
	Engine uci.Setup // but for its Rules

	values  *ending.Problem // for its material, and to replay records
	referee *oracle.Referee
	rules   *game.Rules
}

// Open returns the problem of the material that spec names.
func Open(spec problem.Spec) (*Problem, error) {
	values, err := ending.OpenAs(familyName, spec)
	if err != nil {
		return nil, err
	}
	return &Problem{values: values, referee: values.Tables.Referee, rules: spec.Rules}, nil
}

// Subject returns the engine or the program that a command starts.
func (p *Problem) Subject(command []string) harness.Subject[game.Position, []game.Move] {
	if p.UCI {
		return uci.NewEngine(p, command)
	}
	return harness.NewProgram(p, command)
}

// Info gives a program a minute for each run, and an engine ten seconds for each reply.
func (p *Problem) Info() harness.Info {
	info := harness.Info{Name: p.values.Material.String(), Family: familyName, Rules: p.rules, Timeout: time.Minute, Settings: []string{linesWord}}
	if p.UCI {
		info.Timeout, info.Settings = 10*time.Second, append([]string{uciWord}, p.Engine.Lines()...)
	}
	return info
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
func (p *Problem) Query(position game.Position) string { return p.rules.FEN(position) }

// Expected returns the legal moves.
func (p *Problem) Expected(position game.Position) string { return p.Given(p.referee.Moves(position)) }

// Given returns a list of moves, sorted.
func (*Problem) Given(moves []game.Move) string { return record.MoveList(moves) }

// Explain draws the position.
func (p *Problem) Explain(_ context.Context, position game.Position, _ *[]game.Move) (harness.Explanation, error) {
	return harness.Explanation{Board: report.Diagram(position), FEN: p.Query(position)}, nil
}
