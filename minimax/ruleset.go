package minimax

import "github.com/crosscheck/crosscheck/game"

// A ruleset is [game.Rules] prepared for the mailbox. It never changes.
type ruleset struct {
	pieces    [64]*piece // by code
	castlings []castling

	// forfeits holds the castling rights that end with a move from or to a square.
	forfeits [256]rights

	kingMirrors mirrors
	stalemate   score
	baring      game.Baring
	hasGoals    bool
	moveLimit   int // in plies; where the rules have none, more than any distance
}

func newRuleset(rules *game.Rules) *ruleset {
	r := &ruleset{kingMirrors: allMirrors, stalemate: scoreOf(rules.Stalemate()), baring: rules.Baring(), moveLimit: longestPlies}
	if limit := rules.MoveLimit(); limit > 0 {
		r.moveLimit = min(limit, longestPlies)
	}
	for _, color := range []game.Color{game.White, game.Black} {
		r.kingMirrors &= r.addPiece(rules, color, game.King).mirrors
		for _, kind := range rules.Kinds() {
			r.addPiece(rules, color, kind)
		}
		for _, c := range rules.Castlings(color) {
			r.addCastling(color, c)
		}
	}
	return r
}

func (r *ruleset) king(c game.Color) *piece { return r.pieces[codeOf(c, game.King)&63] }

// mirrorsFor returns the reflections that change the value of no position with
// these sorted men and no rights.
func (r *ruleset) mirrorsFor(m men) mirrors {
	allowed := r.kingMirrors
	for slot := firstSlot; m.has(slot); slot++ {
		allowed &= r.pieces[m.code(slot)].mirrors
	}
	return allowed
}

// endsEarly reports whether a game can end other than by mate or stalemate.
func (r *ruleset) endsEarly() bool { return r.hasGoals || r.baring != game.NoBaring }

// ended reports whether a bare king or a man on its goal has ended the game, and
// with what score for the side to move.
func (r *ruleset) ended(m men) (score, bool) {
	mover, waiter := m.turn(), m.turn().Other()
	count := m.count()
	if r.baring != game.NoBaring {
		mayReply := r.baring == game.BareKingMayReply && count[waiter] == 1
		switch {
		case count[waiter] == 0 && count[mover] > 0:
			return won, true
		case count[mover] == 0 && count[waiter] > 0 && !mayReply:
			return lost, true
		}
	}
	arrived := r.king(waiter).goal.Has(m.square(int(waiter)))
	for slot := firstSlot; slot < maxMen; slot++ {
		if p := r.pieces[m.code(slot)]; p != nil && p.color == waiter && p.goal.Has(m.square(slot)) {
			arrived = true
		}
	}
	return lost, arrived
}

// count returns how many men each side has beside its king.
func (m men) count() (byColor [2]int) {
	for slot := firstSlot; slot < maxMen; slot++ {
		if c := m.code(slot); c != 0 {
			byColor[c.color()]++
		}
	}
	return byColor
}
