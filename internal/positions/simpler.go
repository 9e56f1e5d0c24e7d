package positions

import (
	"cmp"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// Complexity is least for the position that is easiest to check by eye: few men,
// then no en passant right, then pawns about to promote, then a short mate, then
// men close together.
func Complexity(p game.Position, plies int) uint32 {
	var passed, toPromote, spread int
	if _, ok := p.EnPassant(); ok {
		passed = 1
	}
	for i := range p.Len() {
		man := p.Man(i)
		switch {
		case man.Kind != game.Pawn:
		case man.Color == game.White:
			toPromote += 7 - man.Square.Rank()
		default:
			toPromote += man.Square.Rank()
		}
		for j := range i {
			spread += distance(man.Square, p.Man(j).Square)
		}
	}
	return uint32(p.Len())<<29 | uint32(passed<<28|toPromote<<23|plies<<8|spread)
}

// distance counts a king's moves between two squares.
func distance(a, b game.Square) int {
	files, ranks := a.File()-b.File(), a.Rank()-b.Rank()
	return max(files, -files, ranks, -ranks)
}

// Simpler returns the legal positions that are less complex than p and one change
// away, the simplest first. A move counts as a change, because a wrong value most
// often comes from a wrong successor.
func Simpler(referee *oracle.Referee, p game.Position, plies func(game.Position) int) []game.Position {
	complexity := func(q game.Position) uint32 { return Complexity(q, plies(q)) }
	candidates := append(rearranged(referee, p), p.WithEnPassant(game.Move{}))
	for _, move := range referee.Moves(p) {
		if next, err := referee.Play(p, move); err == nil {
			candidates = append(candidates, next)
		}
	}
	limit := complexity(p)
	candidates = slices.DeleteFunc(candidates, func(q game.Position) bool { return complexity(q) >= limit })
	slices.SortStableFunc(candidates, func(a, b game.Position) int { return cmp.Compare(complexity(a), complexity(b)) })
	return candidates
}

// rearranged returns p without one of its men, or with one on any other square.
// The en passant right stays wherever it can.
func rearranged(referee *oracle.Referee, p game.Position) (found []game.Position) {
	last, _ := p.EnPassant()
	add := func(men []game.Man) {
		q, err := game.NewPosition(p.Turn(), men...)
		if err != nil || referee.Legal(q) != nil {
			return
		}
		if with := q.WithEnPassant(last); referee.Legal(with) == nil {
			q = with
		}
		found = append(found, q)
	}
	for i := range p.Len() {
		men := slices.Collect(p.Men())
		add(slices.Concat(men[:i], men[i+1:]))
		for men[i].Square = range game.Square(64) {
			add(men)
		}
	}
	return found
}
