package movegen

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation"
)

// A Query asks for the moves of the position that some moves lead to. For more than one ply,
// it also asks in how many ways play can go on after each, as go perft does.
type Query struct {
	Start, End game.Position
	Plies      int

	line string // the moves in UCI notation, each after a space; unlike a slice, it is comparable
}

// Plain returns the query for the moves of a position.
func Plain(p game.Position) Query { return Query{Start: p, End: p, Plies: 1} }

// Line returns the moves that lead from Start to End.
func (q Query) Line() (moves []game.Move) {
	for word := range strings.FieldsSeq(q.line) {
		move, _ := game.ParseMove(word) // [Problem.play] wrote it
		moves = append(moves, move)
	}
	return moves
}

// Query returns a FEN, and after it any "moves" and "perft".
func (p *Problem) Query(q Query) string {
	text := p.Rules.FEN(q.Start)
	if q.line != "" {
		text += " moves" + q.line
	}
	if q.Plies > 1 {
		text += fmt.Sprint(" perft ", q.Plies)
	}
	return text
}

// play returns q with more moves in its line, unless one is illegal.
func (p *Problem) play(q Query, moves ...game.Move) (Query, error) {
	for _, move := range moves {
		next, err := p.referee.Play(q.End, move)
		if err != nil {
			return q, err
		}
		// Most FENs give a right after every double step, and a generator may misuse it.
		if p.mayOpen(q.End, move) && next.Len() == q.End.Len() && p.Rules.Validate(next.WithEnPassant(move)) == nil {
			next = next.WithEnPassant(move)
		}
		q.End, q.line = next, q.line+" "+move.String()
	}
	return q, nil
}

// mayOpen is a quick test, which every move that allows en passant passes.
func (p *Problem) mayOpen(position game.Position, move game.Move) bool {
	man, _ := position.At(move.From)
	piece, _ := p.Rules.Piece(man.Color, man.Kind)
	return move.Promotion == 0 && piece.InitialZone.Has(move.From) &&
		slices.ContainsFunc(piece.Steps, func(s game.Step) bool { return s.Initial && leapsOf(s, move) > 0 })
}

// positions returns the position before each move of q's line, and then its End.
func (p *Problem) positions(q Query) []game.Position {
	list := []game.Position{q.Start}
	for _, move := range q.Line() {
		next, _ := p.play(Plain(list[len(list)-1]), move) // a line is legal
		list = append(list, next.End)
	}
	return list
}

// branch returns the query for the count of one of q's legal moves.
func (p *Problem) branch(q Query, move game.Move) Query {
	q, _ = p.play(q, move)
	q.Plies--
	return q
}

// deepened returns q for as many plies as are likely to keep its count within a budget.
func (p *Problem) deepened(q Query, budget float64) Query {
	for ; q.Plies < maxPlies; q.Plies++ {
		count := float64(p.referee.Perft(q.End, q.Plies))
		if count == 0 || count*max(math.Pow(count, 1/float64(q.Plies)), 8) > budget {
			break
		}
	}
	return q
}

// maxPlies is the most that a query counts.
const maxPlies = 6

// An Answer lists moves in any order. For more than one ply, it has a count for each.
type Answer struct {
	Moves  []game.Move
	Counts []int64
}

// String returns the answer sorted, as "moves a1a2 a1b1", or with counts as "counts a1a2:5 a1b1:8".
func (a Answer) String() string {
	if len(a.Counts) == 0 {
		return notation.MoveList(a.Moves)
	}
	words := make([]string, len(a.Moves))
	for i, move := range a.Moves {
		words[i] = fmt.Sprintf("%v:%d", move, a.Counts[i])
	}
	slices.Sort(words)
	return countsWord + strings.Join(words, " ")
}

const countsWord = "counts "

// right returns the referee's answer.
func (p *Problem) right(q Query) Answer {
	a := Answer{Moves: p.referee.Moves(q.End)}
	if q.Plies > 1 {
		a.Counts = harness.Map(a.Moves, func(move game.Move) int64 { return p.count(q, move) })
	}
	return a
}

// count returns the right count of one of q's legal moves.
func (p *Problem) count(q Query, move game.Move) int64 {
	next, _ := p.referee.Play(q.End, move)
	return p.referee.Perft(next, q.Plies-1)
}

// miscounted yields the places of the wrong counts in an answer whose moves are right.
func (p *Problem) miscounted(q Query, given Answer) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, count := range given.Counts {
			if count != p.count(q, given.Moves[i]) && !yield(i) {
				return
			}
		}
	}
}

// firstMiscounted returns the first of those places, if there is one.
func (p *Problem) firstMiscounted(q Query, given Answer) (int, bool) {
	for i := range p.miscounted(q, given) {
		return i, true
	}
	return 0, false
}
