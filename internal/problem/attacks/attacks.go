// Package attacks is the contest problem of building a board on which given numbers
// of white and black men are attacked. Any board with those counts is right.
package attacks

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/oracle"
)

const name = "attacks"

// Family has the one problem attacks, whose men always move as in chess.
var Family = problem.Family[harness.Problem[Query, Answer]]{Name: name, Open: problem.Opener(Open)}

// A Query is a pair of counts, and whether any board has them.
type Query struct {
	Pair       game.Attacked
	Impossible bool
}

// An Answer is a board, or nil for "Impossible".
type Answer = *game.Board

// A Problem builds boards only when it must, and each only once.
type Problem struct {
	built map[game.Attacked]solver.BoardAnswer
}

// Open returns the problem.
func Open(problem.Spec) (*Problem, error) {
	return &Problem{make(map[game.Attacked]solver.BoardAnswer)}, nil
}

// Harness returns the problem with its abilities.
func (p *Problem) Harness() harness.Problem[Query, Answer] {
	return harness.Problem[Query, Answer]{
		Name: name, Timeout: 10 * time.Second,
		Judge: p.Judge, Query: p.Query, Expected: p.Expected, Given: p.Given,
		Domain: p.Domain, Confirm: p.Confirm, Explain: p.Explain, NewObserver: p.NewObserver,
		Record: problem.Recorder[Query, Answer](name, nil, nil, p.entry), Recall: p.Recall, Opinions: p.Opinions,
		Format: p, Files: p, Objection: p.Objection, Tests: p.Tests, Package: &judgePackage,
	}
}

// Judge has the referee count the board.
func (*Problem) Judge(q Query, board Answer) harness.Kind {
	if board == nil {
		return harness.Verdict(q.Impossible)
	}
	return harness.Verdict(oracle.Attacked(*board) == q.Pair)
}

// Query returns the pair as the input gives it.
func (*Problem) Query(q Query) string { return contest.FormatPair(q.Pair) }

// Expected describes a right answer.
func (*Problem) Expected(q Query) string {
	if q.Impossible {
		return impossible
	}
	return boardWith(q.Pair)
}

// Given describes an answer.
func (*Problem) Given(board Answer) string {
	if board == nil {
		return impossible
	}
	return boardWith(oracle.Attacked(*board))
}

func boardWith(counts game.Attacked) string {
	return fmt.Sprintf("a board with %d white and %d black men attacked", counts.White, counts.Black)
}

// possible returns the queries of pairs within the contest's limits, which all have
// a board.
func possible(pairs []game.Attacked) []Query {
	return harness.Map(pairs, func(pair game.Attacked) Query { return Query{Pair: pair} })
}

func pairsOf(queries []Query) []game.Attacked {
	return harness.Map(queries, func(q Query) game.Attacked { return q.Pair })
}

// Domain returns the contest's pairs, those with the fewest men first.
func (*Problem) Domain(context.Context) (harness.Domain[Query], error) {
	d := harness.Listed(possible(contest.Pairs()), contest.ContestMaxPairs, func(q Query) uint32 {
		return uint32((q.Pair.White+q.Pair.Black)<<8 | q.Pair.White)
	})
	d.Examples, d.Timed = possible(contest.SamplePairs()), true
	return d, nil
}

// boardsFor returns a right answer for each pair.
func (p *Problem) boardsFor(ctx context.Context, pairs ...game.Attacked) ([]Answer, error) {
	fresh := slices.DeleteFunc(slices.Clone(pairs), func(pair game.Attacked) bool {
		_, known := p.built[pair]
		return known
	})
	answers, err := solver.BuildBoards(ctx, fresh, solver.BoardOptions{})
	if err != nil {
		return nil, err
	}
	maps.Copy(p.built, answers)
	return harness.Map(pairs, func(pair game.Attacked) Answer {
		if answer := p.built[pair]; !answer.Impossible {
			return &answer.Board
		}
		return nil
	}), nil
}

// Confirm has nothing to add: the referee counts every board that is judged, and
// every board that is built.
func (*Problem) Confirm(context.Context, []Query) ([]string, error) { return []string{"oracle"}, nil }

// Objection builds a board before it says that there is one.
func (p *Problem) Objection(ctx context.Context, q Query, wrong Answer) (string, error) {
	if wrong != nil {
		got := oracle.Attacked(*wrong)
		return fmt.Sprintf("the board has %d white and %d black men attacked, not %d and %d",
			got.White, got.Black, q.Pair.White, q.Pair.Black), nil
	}
	right, err := p.boardsFor(ctx, q.Pair)
	if err == nil && right[0] == nil {
		err = fmt.Errorf("%w: it finds no board for the contest's pair %s", solver.ErrFault, p.Query(q))
	}
	return fmt.Sprintf("%s has a board, and is not Impossible", p.Query(q)), err
}

// Explain shows the subject's board and a right one.
func (p *Problem) Explain(ctx context.Context, q Query, given *Answer) (why harness.Explanation, err error) {
	right, err := p.boardsFor(ctx, q.Pair)
	if err != nil {
		return why, err
	}
	if given != nil && *given != nil {
		why.Board = contest.FormatBoard(*given, contest.Knight)
	}
	why.RightBoard = contest.FormatBoard(right[0], contest.Knight)
	return why, nil
}
