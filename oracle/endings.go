package oracle

import (
	"cmp"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// Endings returns m and every ending that captures and promotions lead to, each
// after all of its own sub-endings. It returns none if the rules lack one of
// m's kinds.
func (r *Referee) Endings(m game.Material) []game.Material {
	if _, ok := r.unplaced(game.White, m.Men()); !ok {
		return nil
	}
	var endings []game.Material
	var visit func(men []game.Man)
	visit = func(men []game.Man) {
		m, err := game.NewMaterial(men...)
		if err != nil || slices.Contains(endings, m) {
			return // a king was taken, or the ending is listed
		}
		for i, man := range men {
			others := slices.Concat(men[:i], men[i+1:])
			visit(others)
			for _, man.Kind = range r.pieces[man.Color][man.Kind].Promotions {
				visit(append(others, man))
			}
		}
		endings = append(endings, m)
	}
	visit(m.Men())
	slices.SortStableFunc(endings, func(a, b game.Material) int { return cmp.Compare(a.Len(), b.Len()) })
	return endings
}

// SubEndings returns the endings that one move may lead to from m: by a capture, a
// promotion, or both. It returns none if the rules lack one of m's kinds.
func (r *Referee) SubEndings(m game.Material) []game.Material {
	men := m.Men()
	if _, ok := r.unplaced(game.White, men); !ok {
		return nil
	}
	var endings []game.Material
	add := func(men []game.Man) {
		if m, err := game.NewMaterial(men...); err == nil && !slices.Contains(endings, m) {
			endings = append(endings, m)
		}
	}
	without := func(men []game.Man, i int) []game.Man { return slices.Concat(men[:i], men[i+1:]) }
	for i, mover := range men {
		add(without(men, i))
		piece, promoted := r.pieces[mover.Color][mover.Kind], slices.Clone(men)
		for _, promoted[i].Kind = range piece.Promotions {
			add(promoted)
			for j, victim := range men {
				if victim.Color != mover.Color && r.pieces[victim.Color][victim.Kind].exposed()&piece.PromotionZone != 0 {
					add(without(promoted, j))
				}
			}
		}
	}
	return endings
}

// exposed returns the squares on which p may be captured, en passant or not.
func (p *piece) exposed() game.SquareSet {
	squares := p.Squares
	for from := range p.Squares.All() {
		for to := range p.opening[from].All() {
			squares |= between(from, to)
		}
	}
	return squares
}
