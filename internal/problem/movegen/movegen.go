// Package movegen is the problem of listing the legal moves of a position. A program reads
// one FEN a line and prints its moves on a line. An engine is asked go perft, and may first
// have to play some moves. The right moves are the referee's, so no table is needed.
package movegen

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/problem/ending"
	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/internal/uci"
	"github.com/crosscheck/crosscheck/oracle"
)

const familyName = "movegen"

// WrongMoves is the failure of a list with a move too few or too many, or with a wrong count.
const WrongMoves harness.Kind = "wrong-moves"

// Family has a problem for each material, and one for all positions that has its own name.
var Family = problem.Family[harness.Problem[Query, Answer]]{
	Name: familyName, Rules: game.Chess, Member: member, ReadSetting: readSetting, Open: problem.Opener(Open),
}

func member(name string) error {
	if name == familyName {
		return nil
	}
	return ending.Family.Member(name)
}

// A Problem is one ending, or all positions, under one set of rules.
type Problem struct {
	problem.Spec
	Plays bool // the subject is made to play moves

	values  *ending.Problem // for its material and its solvers
	referee *oracle.Referee
	kinds   [2]kinds // by colour
}

// Open returns the problem of the material that spec names, or without one of all positions.
func Open(spec problem.Spec) (*Problem, error) {
	if spec.Name == familyName {
		spec.Name = ""
	}
	values, err := ending.Open(spec)
	if err != nil {
		return nil, err
	}
	return &Problem{
		Spec: spec, Plays: spec.UCI && spec.Name == "", values: values, referee: values.Tables.Referee,
		kinds: [2]kinds{kindsOf(spec.Rules, game.White), kindsOf(spec.Rules, game.Black)},
	}, nil
}

// Harness gives a program a minute for each run, and an engine ten seconds for each reply.
func (p *Problem) Harness() harness.Problem[Query, Answer] {
	h := harness.Problem[Query, Answer]{
		Name: cmp.Or(p.values.Material.String(), familyName), Rules: report.Label(p.Rules), Timeout: time.Minute,
		Judge: p.Judge, Query: p.Query, Expected: p.Expected, Given: Answer.String, Criticize: p.Criticize, Narrow: p.Narrow,
		Domain: p.Domain, Confirm: p.Confirm, Explain: p.Explain, NewObserver: p.NewObserver,
		Record: problem.Recorder[Query, Answer](familyName, p.Rules, p.settings(), p.entry), Recall: p.Recall, Opinions: p.Opinions,
		Format: p,
	}
	if p.UCI {
		h.Timeout = 10 * time.Second
		h.Start = func(command []string) harness.Subject[Query, Answer] { return uci.NewSubject(p, command) }
	}
	return h
}

// Judge wants each legal move once, in any order, and each count right.
func (p *Problem) Judge(q Query, given Answer) harness.Kind {
	if !sameMoves(p.referee.Moves(q.End), given.Moves) {
		return WrongMoves
	}
	if _, wrong := p.firstMiscounted(q, given); wrong {
		return WrongMoves
	}
	return harness.Right
}

// sameMoves reports whether given has each legal move once, and no other.
func sameMoves(legal, given []game.Move) bool {
	var listed [64]game.SquareSet // by start
	for _, m := range given {
		if m.Promotion == 0 && m.From < 64 {
			listed[m.From] |= 1 << m.To
		}
	}
	return len(given) == len(legal) && !slices.ContainsFunc(legal, func(m game.Move) bool {
		return m.Promotion == 0 && !listed[m.From].Has(m.To) || m.Promotion != 0 && !slices.Contains(given, m)
	})
}

// shown is the most moves that one sentence names.
const shown = 8

// Criticize names the missing and the extra moves, or else the first wrong count, and the
// moves that led there.
func (p *Problem) Criticize(q Query, given Answer) (list, cause string) {
	wrong := harness.Map(p.Compare(q.End, given.Moves), WrongMove.String)
	if len(wrong) > shown {
		wrong = append(wrong[:shown], fmt.Sprintf("and %d more", len(wrong)-shown))
	}
	if cause = strings.Join(wrong, ", "); cause == "" {
		i, _ := p.firstMiscounted(q, given)
		move := given.Moves[i]
		cause = fmt.Sprintf("perft %d counts %d for %s, where %d is right", q.Plies, given.Counts[i], p.describe(q.End, move), p.count(q, move))
	}
	if q.line != "" {
		cause = "after " + p.describeLine(q) + ": " + cause
	}
	return given.String(), cause
}

// Expected returns the right answer.
func (p *Problem) Expected(q Query) string { return p.right(q).String() }

// Explain draws the position that the line leads to.
func (p *Problem) Explain(_ context.Context, q Query, _ *Answer) (harness.Explanation, error) {
	return harness.Explanation{Board: report.Diagram(q.End), FEN: p.Rules.FEN(q.End)}, nil
}
