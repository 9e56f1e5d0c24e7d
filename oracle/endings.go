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
