package oracle

import (
	"cmp"
	"iter"
	"slices"
	"sync"

	"github.com/crosscheck/crosscheck/game"
)

// A piece is a [game.Piece] with every step walked out from every square.
type piece struct {
	game.Piece
	color game.Color
	kind  game.Kind

	// By start.
	routes  [64][]route        // sorted and without repeats
	leaps   [64][]route        // the same, but for those of rides
	free    [64]reach          // on an empty board
	crosses [64]game.SquareSet // where a man would block some route
	opening [64]game.SquareSet // the ends of moves that open it to en passant
	zeroing [64]game.SquareSet // the ends of quiet moves that reset the clock

	opens [64]game.SquareSet // by end: the starts of the moves that open it

	canOpen, canZero bool // whether it has any such move

	symmetric func() [symmetryCount]bool // whether each symmetry leaves it as it is
}

// A route is a way to reach a square, if all of clear is empty. It has that
// square in the set of each purpose that it serves.
type route struct {
	to    game.Square
	clear game.SquareSet
	reach
}

// A reach is where a man can end a move, for each purpose.
type reach struct {
	moves, captures, enPassant game.SquareSet
}

func (a reach) union(b reach) reach {
	return reach{a.moves | b.moves, a.captures | b.captures, a.enPassant | b.enPassant}
}

func newPiece(color game.Color, kind game.Kind, rule game.Piece) *piece {
	p := &piece{Piece: rule, color: color, kind: kind}
	p.symmetric = sync.OnceValue(p.findSymmetries)
	var routes, leaps []route
	for from := range rule.Squares.All() {
		routes, leaps = routes[:0], leaps[:0]
		var all, always game.SquareSet // its moves, and those that need no Initial step
		for _, step := range rule.Steps {
			if step.Initial && !rule.InitialZone.Has(from) {
				continue
			}
			for r := range walk(from, step) {
				routes, all = append(routes, r), all|r.moves
				if !isRide(step) {
					leaps = append(leaps, r)
				}
				if !step.Initial {
					always |= r.moves
				}
				if step.Zeroing {
					p.zeroing[from] |= r.moves
				}
			}
		}
		for to := range (all &^ always &^ rule.PromotionZone).All() {
			if between(from, to) != 0 {
				p.opening[from] |= only(to)
				p.opens[to] |= only(from)
			}
		}
		p.leaps[from] = merge(leaps)
		p.routes[from] = merge(routes)
		for i := range p.routes[from] {
			r := &p.routes[from][i]
			r.enPassant &= rule.EnPassantZone &^ all
			p.free[from], p.crosses[from] = p.free[from].union(r.reach), p.crosses[from]|r.clear
		}
		p.canOpen, p.canZero = p.canOpen || p.opening[from] != 0, p.canZero || p.zeroing[from] != 0
	}
	return p
}

// reachFrom follows every route that no man blocks.
func (p *piece) reachFrom(from game.Square, occupied game.SquareSet) reach {
	if p.crosses[from]&occupied == 0 {
		return p.free[from]
	}
	var all reach
	routes := p.routes[from]
	for i := range routes {
		if r := &routes[i]; r.clear&occupied == 0 {
			all = all.union(r.reach)
		}
	}
	return all
}

// zeroesForEver reports whether a move that resets the clock can be played again
// and again. False wins could then support each other at one distance.
func (p *piece) zeroesForEver() bool {
	for from := range p.Squares.All() {
		reached := p.zeroing[from] & p.Squares
		for before := game.SquareSet(0); reached != before; {
			before = reached
			for s := range before.All() {
				reached |= p.free[s].moves & p.Squares
			}
		}
		if reached.Has(from) {
			return true
		}
	}
	return false
}

// walk yields the routes of one step, leap by leap.
func walk(from game.Square, step game.Step) iter.Seq[route] {
	return func(yield func(route) bool) {
		from, clear := from, game.SquareSet(0)
		for range step.Range {
			to, ok := shift(from, step.Leap)
			if !ok {
				break
			}
			for _, offset := range step.Via {
				if via, ok := shift(from, offset); ok {
					clear |= only(via)
				}
			}
			r := route{to: to, clear: clear}
			if step.Moves {
				r.moves = only(to)
			}
			if step.Captures {
				r.captures = only(to)
			}
			if step.EnPassant {
				r.enPassant = only(to)
			}
			if !yield(r) {
				return
			}
			from, clear = to, clear|only(to)
		}
	}
}

// merge sorts routes and joins those that go the same way, so that two
// spellings of one piece come out equal.
func merge(routes []route) []route {
	compare := func(a, b route) int { return cmp.Or(cmp.Compare(a.to, b.to), cmp.Compare(a.clear, b.clear)) }
	slices.SortFunc(routes, compare)
	merged := make([]route, 0, len(routes))
	for _, r := range routes {
		if last := len(merged) - 1; last >= 0 && compare(merged[last], r) == 0 {
			merged[last].reach = merged[last].union(r.reach)
		} else {
			merged = append(merged, r)
		}
	}
	return merged
}

func only(s game.Square) game.SquareSet { return 1 << s }

// shift returns the square at an offset from s, if it is on the board.
func shift(s game.Square, by game.Offset) (game.Square, bool) {
	file, rank := s.File()+by.Files, s.Rank()+by.Ranks
	return game.SquareAt(file, rank), 0 <= file && file < 8 && 0 <= rank && rank < 8
}

// between returns the squares strictly between two that share a rank, a file or
// a diagonal, and none for any other two.
func between(from, to game.Square) game.SquareSet {
	toward := game.Offset{Files: cmp.Compare(to.File(), from.File()), Ranks: cmp.Compare(to.Rank(), from.Rank())}
	var passed game.SquareSet
	for s, ok := shift(from, toward); ok; s, ok = shift(s, toward) {
		if s == to {
			return passed
		}
		passed |= only(s)
	}
	return 0
}
