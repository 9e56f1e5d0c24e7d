package construct

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// An encoding is a circuit from a board to its two counts. It walks the board
// by file and rank, and shares no attack logic with the bitboards.
type encoding struct {
	cnf
	squares  [64]squareInputs
	attacked [2]unaryCounter // by the colour of the men attacked
}

// squareInputs say what stands on a square.
type squareInputs struct {
	man                [2]literal // by colour; neither on an empty square
	straight, diagonal literal    // how the man slides; neither for a knight
}

// A unaryCounter counts men on the whole board and in its quarters, which are those of
// a1, h1, a8 and h8.
type unaryCounter struct {
	total    unary
	quarters [4]unary
}

type offset struct{ file, rank int }

var (
	straightSteps = []offset{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}
	diagonalSteps = []offset{{1, 1}, {1, -1}, {-1, -1}, {-1, 1}}
	knightLeaps   = []offset{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}
)

// from returns the square at the offset from another, if it is on the board.
func (o offset) from(square int) (int, bool) {
	file, rank := square%8+o.file, square/8+o.rank
	return rank*8 + file, 0 <= file && file < 8 && 0 <= rank && rank < 8
}

// encode returns the circuit for boards of the given kinds, with its counts
// left free.
func encode(kinds []kind) *encoding {
	e := new(encoding)
	for i := range e.squares {
		e.squares[i] = squareInputs{[2]literal{e.variable(), e.variable()}, e.variable(), e.variable()}
	}
	var empty [64]literal
	for i, s := range e.squares {
		empty[i] = e.and(-s.man[white], -s.man[black])
		e.require(-s.man[white], -s.man[black])
		for _, k := range allKinds {
			if !slices.Contains(kinds, k) {
				straight, diagonal := s.is(k)
				e.require(-straight, -diagonal)
			}
		}
	}
	for colour := range e.attacked {
		var victims [64]literal
		for i, threats := range e.threats(1-colour, &empty) {
			victims[i] = e.and(e.squares[i].man[colour], e.or(threats...))
		}
		e.attacked[colour] = e.tally(&victims)
	}
	return e
}

// is returns the two literals that together say that the man is of kind k.
func (s squareInputs) is(k kind) (straight, diagonal literal) {
	return is(s.straight, k&rook != 0), is(s.diagonal, k&bishop != 0)
}

// is returns the literal which says that l has the value.
func is(l literal, value bool) literal {
	if value {
		return l
	}
	return -l
}

// threats returns, for each square, a literal for each way in which a man of
// the colour may attack it.
func (e *encoding) threats(colour int, empty *[64]literal) (threats [64][]literal) {
	var straight, diagonal [64]literal
	for i, s := range e.squares {
		straight[i] = e.and(s.man[colour], s.straight)
		diagonal[i] = e.and(s.man[colour], s.diagonal)
		knight := -e.or(-s.man[colour], s.straight, s.diagonal)
		for _, leap := range knightLeaps {
			if to, ok := leap.from(i); ok {
				threats[to] = append(threats[to], knight)
			}
		}
	}
	for _, step := range straightSteps {
		e.addRays(&threats, step, &straight, empty)
	}
	for _, step := range diagonalSteps {
		e.addRays(&threats, step, &diagonal, empty)
	}
	return threats
}

// addRays follows each line from the edge in one direction. A ray leaves a
// square if a slider stands there, or if a ray arrives and the square is empty.
func (e *encoding) addRays(threats *[64][]literal, step offset, slider, empty *[64]literal) {
	for edge := range 64 {
		if _, inner := (offset{-step.file, -step.rank}).from(edge); inner {
			continue
		}
		var ray literal
		for from := edge; ; {
			to, ok := step.from(from)
			if !ok {
				break
			}
			if from == edge {
				ray = slider[from]
			} else {
				ray = e.or(slider[from], e.and(empty[from], ray))
			}
			threats[to] = append(threats[to], ray)
			from = to
		}
	}
}

// unaryCounter adds up the squares in Z-order, so that each partial sum covers a compact
// block. What a solver learns about a corner then fits in a short clause.
func (e *encoding) tally(squares *[64]literal) (t unaryCounter) {
	var ordered [64]literal
	for square, l := range squares {
		place := 0
		for bit := range 3 {
			place |= (square%8>>bit&1)<<(2*bit) | (square/8>>bit&1)<<(2*bit+1)
		}
		ordered[place] = l
	}
	q := &t.quarters
	for i := range q {
		q[i] = e.count(ordered[16*i : 16*(i+1)])
	}
	t.total = e.add(e.add(q[0], q[1]), e.add(q[2], q[3]))
	return t
}

// breakSymmetry rules out most mirror images, which makes refutations up to a
// hundred times faster. No pair is lost: mirrors bring the quarter with the most
// attacked white men to a1, and a flip about a1-h8 then orders its neighbours.
func (e *encoding) breakSymmetry() {
	q := &e.attacked[white].quarters
	e.atLeast(q[0], q[1])
	e.atLeast(q[0], q[3])
	e.atLeast(q[1], q[2])
}

// counts returns the literals that together say that the counts are those
// wanted, which must be from 0 to 64.
func (e *encoding) counts(want game.Attacked) []literal {
	return append(e.attacked[white].total.equals(want.White), e.attacked[black].total.equals(want.Black)...)
}

// facts returns the literals that together say that the board is this one.
func (e *encoding) facts(board game.Board) []literal {
	var facts []literal
	for i, s := range e.squares {
		colour, k, occupied := manOf(board[i])
		if !occupied {
			facts = append(facts, -s.man[white], -s.man[black])
			continue
		}
		straight, diagonal := s.is(k)
		facts = append(facts, s.man[colour], straight, diagonal)
	}
	return facts
}

// decode reads the board from a model of the formula.
func (e *encoding) decode(holds model) (board game.Board) {
	for i, s := range e.squares {
		k := knight
		if holds(s.straight) {
			k |= rook
		}
		if holds(s.diagonal) {
			k |= bishop
		}
		for colour, man := range s.man {
			if holds(man) {
				board[i] = letterOf(colour, k)
			}
		}
	}
	return board
}
