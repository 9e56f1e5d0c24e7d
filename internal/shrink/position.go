package shrink

import (
	"cmp"
	"iter"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/gen"
	"github.com/crosscheck/crosscheck/oracle"
)

// Positions orders positions from the plainest: fewer men, then no en passant
// right, then fewer plies to the end, then men nearer to a1.
type Positions struct {
	Referee *oracle.Referee
	Plies   func(game.Position) int // nil if the distance does not matter
}

// Compare returns a negative number if p is plainer than q.
func (o Positions) Compare(p, q game.Position) int {
	order := cmp.Or(p.Len()-q.Len(), rights(p)-rights(q))
	if order == 0 && o.Plies != nil {
		order = o.Plies(p) - o.Plies(q)
	}
	return cmp.Or(order, spread(p)-spread(q))
}

func rights(p game.Position) int {
	if _, ok := p.EnPassant(); ok {
		return 1
	}
	return 0
}

func spread(p game.Position) (sum int) {
	for man := range p.Men() {
		sum += man.Square.File() + man.Square.Rank()
	}
	return sum
}

// Plainer yields legal positions that are plainer than p and one change away,
// the plainest first. A move counts as a change, because a wrong value most often
// comes from a wrong successor.
func (o Positions) Plainer(p game.Position) iter.Seq[game.Position] {
	candidates := append(o.rearranged(p), p.WithEnPassant(game.Move{}))
	for _, move := range o.Referee.Moves(p) {
		if next, err := o.Referee.Play(p, move); err == nil {
			candidates = append(candidates, next)
		}
	}
	candidates = slices.DeleteFunc(candidates, func(q game.Position) bool { return o.Compare(q, p) >= 0 })
	slices.SortStableFunc(candidates, o.Compare)
	return slices.Values(candidates)
}

// rearranged returns p without one of its men, or with one on any other square.
// The en passant right stays wherever it can.
func (o Positions) rearranged(p game.Position) (found []game.Position) {
	last, _ := p.EnPassant()
	add := func(men []game.Man) {
		q, ok := gen.Place(o.Referee, p.Turn(), men)
		if !ok {
			return
		}
		if with := q.WithEnPassant(last); o.Referee.Legal(with) == nil {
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
