package stress

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/contest"
)

// A query is one line of input, with the truth about it.
type query struct {
	position game.Position // for kpk and for an ending
	right    game.Value

	pair       game.Attacked // for attacks
	impossible bool
}

// An answer is what a program said to a query. The format fills its own fields.
type answer struct {
	value    game.Value // for an ending
	hasPlies bool
	verdict  contest.Answer // for kpk
	board    *game.Board    // for attacks; nil is "Impossible"
}

// A format is how a problem's queries are put, and its answers read and judged.
type format interface {
	input([]query) []byte
	outputLimit(queries int) int
	read(output []byte, queries int) ([]answer, error)
	accepts(query, answer) bool

	// These three are for people.
	line(query) string
	expected(query) string
	given(answer) string
}

// A batch is the input of one run.
type batch struct {
	queries []query
	input   []byte
}

func (q query) isPair() bool { return q.position.Len() == 0 }

// complexity is least for the query that is easiest to check by eye: few men to
// attack; or pawns about to promote, then a short mate, then men close together.
// It is below 1<<32.
func (q query) complexity() int64 {
	if q.isPair() {
		return int64(q.pair.White+q.pair.Black)<<8 | int64(q.pair.White)
	}
	var toPromote, spread int64
	for i := range q.position.Len() {
		man := q.position.Man(i)
		switch {
		case man.Kind != game.Pawn:
		case man.Color == game.White:
			toPromote += int64(7 - man.Square.Rank())
		default:
			toPromote += int64(man.Square.Rank())
		}
		for j := range i {
			spread += int64(distance(man.Square, q.position.Man(j).Square))
		}
	}
	return toPromote<<24 | int64(q.right.Plies)<<8 | spread
}

// distance counts a king's moves between two squares.
func distance(a, b game.Square) int {
	files, ranks := a.File()-b.File(), a.Rank()-b.Rank()
	return max(files, -files, ranks, -ranks)
}

// simplestFirst returns a sorted copy in which equals keep their order.
func simplestFirst(queries []query) []query {
	// Sorting plain numbers is several times as fast as sorting the queries.
	keys := make([]uint64, len(queries))
	for i, q := range queries {
		keys[i] = uint64(q.complexity())<<32 | uint64(i)
	}
	slices.Sort(keys)
	sorted := make([]query, len(queries))
	for i, key := range keys {
		sorted[i] = queries[uint32(key)]
	}
	return sorted
}

// mapped returns f of each element.
func mapped[From, To any](list []From, f func(From) To) []To {
	results := make([]To, len(list))
	for i, element := range list {
		results[i] = f(element)
	}
	return results
}
