package retro

import (
	"cmp"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// Endings lists the endings of three men up to men, the simplest first. Where
// the rules treat both colours alike, it leaves out the twin of an ending that
// has the colours swapped: KQvKR is listed, and KRvKQ is not.
func (tb *Tablebase) Endings(men int) []game.Material {
	ps := tb.set
	var choices []*piece
	for _, color := range colors {
		for _, kind := range ps.rules.Kinds() {
			if _, ok := ps.rules.Piece(color, kind); ok {
				choices = append(choices, ps.piece(color, kind))
			}
		}
	}
	colorBlind := ps.treatsColorsAlike(ps.rules.Kinds())
	var endings [][]*piece
	var extend func(pieces, choices []*piece)
	extend = func(pieces, choices []*piece) {
		if len(pieces) > 0 && (!colorBlind || ps.whiteLeads(pieces)) {
			endings = append(endings, pieces)
		}
		if len(pieces) < min(men-2, maxPieces) {
			for i, p := range choices {
				extend(append(slices.Clip(pieces), p), choices[i:])
			}
		}
	}
	extend(nil, choices)

	promotes := func(p *piece) bool { return len(p.promotions) > 0 }
	slices.SortStableFunc(endings, func(x, y []*piece) int {
		return cmp.Or(
			cmp.Compare(len(x), len(y)),
			cmp.Compare(countFunc(x, promotes), countFunc(y, promotes)),
			cmp.Compare(countFunc(x, isBlack), countFunc(y, isBlack)))
	})
	materials := make([]game.Material, len(endings))
	for i, pieces := range endings {
		materials[i] = endingOf(pieces).material
	}
	return materials
}

// whiteLeads reports whether White has more of pieces than Black, or as many and
// none that come later in a material's name.
func (ps *pieceSet) whiteLeads(pieces []*piece) bool {
	var places [2][]int
	for _, p := range pieces {
		places[p.color] = append(places[p.color], slices.Index(ps.rules.Kinds(), p.kind))
	}
	white, black := places[game.White], places[game.Black]
	return cmp.Or(cmp.Compare(len(black), len(white)), slices.Compare(white, black)) <= 0
}

func isBlack(p *piece) bool { return p.color == game.Black }

func countFunc(pieces []*piece, is func(*piece) bool) (n int) {
	for _, p := range pieces {
		if is(p) {
			n++
		}
	}
	return n
}
