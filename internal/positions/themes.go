package positions

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A Theme is a kind of position that tends to show a solver's faults.
type Theme string

// The themes.
const (
	Deepest        Theme = "deepest"         // the longest mate for one side to move
	NearMate       Theme = "near-mate"       // the game ends within nearPlies
	OnlyMove       Theme = "only-move"       // one move keeps the result, and others do not
	Zugzwang       Theme = "zugzwang"        // to pass would give a better result
	Stalemate      Theme = "stalemate"       // no move, and no check
	StalemateTrick Theme = "stalemate-trick" // a move stalemates and so fails to win, or draws by offering one
	Underpromotion Theme = "underpromotion"  // it gets a better result than the usual promotion
	EnPassant      Theme = "en-passant"      // such a capture is legal
)

const (
	nearPlies = 16

	// Of a telling sample, near mates take one part in nearShare, and each of the
	// other themes at most one in themeShare.
	nearShare, themeShare = 3, 20

	// A search for one theme gives up after so many layouts, or so many candidates
	// for each position that it was to find.
	themeScan, themeTries = 1 << 13, 16
)

// A search finds the positions of one theme.
type search struct {
	theme Theme
	// candidates narrows a layout down, by whole sheets, to where the theme is likely.
	candidates func(game.Layout) game.KingSet
	// refine returns a position of the theme that is p or is made from it.
	refine func(p game.Position) (game.Position, bool)
}

func (s *sampler) addTelling() {
	for _, summary := range s.summaries {
		if summary.Longest > 0 {
			s.add(summary.Deepest, s.value(summary.Deepest), Deepest)
		}
	}
	searches := []search{
		{EnPassant, s.beforeEnPassant, s.allowEnPassant},
		{Underpromotion, s.badUsualPromotions, where(s.mustUnderpromote)},
		{Zugzwang, s.zugzwangs, where(func(game.Position) bool { return true })},
		{StalemateTrick, s.hemmedKings, where(s.hasStalemateTrick)},
		{OnlyMove, s.notLost, where(s.hasOnlyMove)},
	}
	if !s.options.Playable {
		searches = append(searches, search{Stalemate, s.hemmedKings, where(s.isStalemate)})
	}
	for _, search := range searches {
		s.find(search, (s.options.Count+themeShare-1)/themeShare)
	}
	s.spread(min(s.options.Count/nearShare, s.options.Count-len(s.chosen)), func(v game.Value) bool {
		return v.Result != game.Draw && v.Plies <= nearPlies && s.options.Wanted(v)
	}, NearMate)
}

func where(holds func(game.Position) bool) func(game.Position) (game.Position, bool) {
	return func(p game.Position) (game.Position, bool) { return p, holds(p) }
}

// find adds up to count positions of a theme, trying one of each layout in turn.
func (s *sampler) find(search search, count int) {
	type pool struct {
		at   game.Layout
		left game.KingSet
	}
	tries := count * themeTries
	try := func(from *pool) (dry bool) {
		k, ok := pick(s.random, &from.left)
		if !ok || count == 0 || tries == 0 || s.err != nil {
			return true
		}
		remove(&from.left, k)
		tries--
		if p, ok := search.refine(s.place(from.at, k)); ok && s.add(p, s.value(p), search.theme) {
			count--
		}
		return false
	}
	var pools []*pool
	scanned := 0
	for at := range s.layouts() {
		if scanned++; scanned > themeScan || count == 0 || tries == 0 {
			break
		}
		if from := (pool{at, search.candidates(at)}); !try(&from) {
			pools = append(pools, new(from))
		}
	}
	for len(pools) > 0 {
		pools = slices.DeleteFunc(pools, try)
	}
}
