package movegen

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/positions"
)

// Narrow yields the queries for the moves that an answer miscounts. Taking the first that
// fails, again and again, leads down to the position whose moves are wrong.
func (p *Problem) Narrow(q Query, given Answer) iter.Seq[Query] {
	// If none of a few fails alone, the search has spoilt its own board.
	const tries = 3
	return func(yield func(Query) bool) {
		if !sameMoves(p.referee.Moves(q.End), given.Moves) {
			return
		}
		tried := 0
		for i := range p.miscounted(q, given) {
			if tried++; !yield(p.branch(q, given.Moves[i])) || tried == tries {
				return
			}
		}
	}
}

// Simpler yields q with fewer plies, a shorter line, fewer men or fewer rights.
func (p *Problem) Simpler(q Query) iter.Seq[Query] {
	return func(yield func(Query) bool) {
		// offer passes over what is not legal, and reports whether to go on.
		offer := func(start game.Position, line []game.Move, plies int) bool {
			next, err := p.play(Query{Start: start, End: start, Plies: plies}, line...)
			return err != nil || yield(next)
		}
		line := q.Line()
		for plies := 1; plies < q.Plies; plies++ {
			if !offer(q.Start, line, plies) {
				return
			}
		}
		for start, shorter := range p.shorterLines(q) {
			if !offer(start, shorter, q.Plies) {
				return
			}
		}
		for start := range p.sparser(q.Start) {
			if !offer(start, line, q.Plies) {
				return
			}
		}
		// Only a wrong count says which move to follow. After a crash, each is tried.
		if q.Plies > 1 {
			for _, move := range p.referee.Moves(q.End) {
				if !yield(p.branch(q, move)) {
					return
				}
			}
		}
	}
}

// shorterLines yields starts and lines with fewer moves than q has, which may be illegal.
func (p *Problem) shorterLines(q Query) iter.Seq2[game.Position, []game.Move] {
	const longest = 40 // to try every pair of moves in
	return func(yield func(game.Position, []game.Move) bool) {
		line, before := q.Line(), p.positions(q)
		for cut := len(line); cut > 0; cut /= 2 {
			if !yield(before[cut], line[cut:]) || !yield(q.Start, line[:len(line)-cut]) {
				return
			}
		}
		for i := 0; i+2 <= len(line) && len(line) <= longest; i++ {
			rest := slices.Concat(line[:i], line[i+2:])
			if i > 0 && i+2 < len(line) && !yield(q.Start, rest) {
				return
			}
			// Later moves may need those men where they went.
			if start, ok := p.rearranged(q.Start, movedAhead(q.Start, line[i:i+2])); ok && i > 0 && !yield(start, rest) {
				return
			}
		}
	}
}

// movedAhead returns the men of p as they stand after some moves, whether or not those are legal.
func movedAhead(p game.Position, moves []game.Move) []game.Man {
	men := slices.Collect(p.Men())
	for _, move := range moves {
		men = slices.DeleteFunc(men, func(m game.Man) bool { return m.Square == move.To })
		if i := slices.IndexFunc(men, func(m game.Man) bool { return m.Square == move.From }); i >= 0 {
			men[i].Square = move.To
		}
	}
	return men
}

// sparser yields a position without some of its men, the most first, and then without each right.
func (p *Problem) sparser(position game.Position) iter.Seq[game.Position] {
	return func(yield func(game.Position) bool) {
		var kings, others []game.Man
		for man := range position.Men() {
			if man.Kind == game.King {
				kings = append(kings, man)
			} else {
				others = append(others, man)
			}
		}
		for size := (len(others) + 1) / 2; size > 0; size /= 2 {
			for i := 0; i < len(others); i += size {
				if fewer, ok := p.rearranged(position, slices.Concat(kings, others[:i], others[min(i+size, len(others)):])); ok && !yield(fewer) {
					return
				}
			}
		}
		if bare := position.WithEnPassant(game.Move{}); bare != position && !yield(bare) {
			return
		}
		for rook := range position.Castling().All() {
			if !yield(position.WithCastling(position.Castling() &^ (1 << rook))) {
				return
			}
		}
	}
}

// rearranged returns a position with other men, and the rights that they still allow. It
// refuses a new double check, which perhaps no game could reach.
func (p *Problem) rearranged(old game.Position, men []game.Man) (game.Position, bool) {
	position, ok := positions.Place(p.referee, old.Turn(), men)
	checkers := p.referee.Checkers(position, old.Turn())
	if !ok || bits.OnesCount64(uint64(checkers)) > 1 && checkers != p.referee.Checkers(old, old.Turn()) {
		return position, false
	}
	position = p.withRights(position, old.Castling())
	last, _ := old.EnPassant()
	if with := position.WithEnPassant(last); p.Rules.Validate(with) == nil && p.couldArise(with) {
		position = with
	}
	return position, true
}
