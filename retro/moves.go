package retro

import (
	"cmp"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// Moves returns the legal moves of p, in no particular order. It builds no
// table, but draws on the plays that tables are built from.
func (tb *Tablebase) Moves(p game.Position) ([]game.Move, error) {
	s, k, err := tb.set.splitLegal(p)
	if err != nil {
		return nil, err
	}
	turn := p.Turn()
	moves := make([]game.Move, 0, 32)
	if tb.set.isOver(&s, turn, k) {
		return moves, nil
	}
	for way := range s.castlings(turn) {
		if s.canCastle(way, turn, k) {
			moves = append(moves, game.Move{From: way.KingFrom, To: way.KingTo})
		}
	}
	for to := range game.SquareSet(around(1 << k[turn])).All() {
		next, stepped := s, k
		stepped[turn] = to
		if victim, ok := s.enemyOn(to, turn); ok {
			next = s.afterCapture(victim)
		}
		if next.isLegal(turn.Other(), stepped) {
			moves = append(moves, game.Move{From: k[turn], To: to})
		}
	}
	for _, play := range s.appendPlays(make([]play, 0, 64), turn) {
		next := tb.set.after(s, play)
		move := game.Move{From: s.squares[play.mover], To: play.to, Promotion: play.promotion}
		if play.path&k.squares() == 0 && next.isLegal(turn.Other(), k) && !slices.Contains(moves, move) {
			moves = append(moves, move)
		}
	}
	return moves, nil
}

// Predecessors un-moves p: it returns, in no particular order, the legal
// positions of the same material that have a move to p. Rights to castle or to
// capture en passant are ignored in p, and absent from the result.
func (tb *Tablebase) Predecessors(p game.Position) ([]game.Position, error) {
	s, k, err := tb.set.splitLegal(p)
	if err != nil {
		return nil, err
	}
	s = s.afterKingMove(game.White).afterKingMove(game.Black)
	mover := p.Turn().Other()
	target := make([]row, 1)
	target[0][k[game.White]] = 1 << k[game.Black]

	var found []game.Position
	var u unmover
	add := func(before setup, links ...link) {
		var legal row
		before.legal(&legal, mover)
		legal.keep(u.unmove(mover, links, target))
		for k := range legal.all {
			if !tb.set.isOver(&before, mover, k) {
				found = append(found, before.position(mover, k))
			}
		}
	}
	add(s, link{squares: everySquare, route: byKing})
	for man, piece := range s.pieces[:s.len] {
		if piece.color != mover {
			continue
		}
		for from := range game.SquareSet(piece.squares &^ s.occupied()).All() {
			before := s
			before.squares[man] = from
			var links []link
			for _, play := range before.appendPlays(nil, mover) {
				if int(play.mover) == man && play.to == s.squares[man] && play.promotion == 0 {
					links = append(links, link{squares: ^play.path})
				}
			}
			if len(links) > 0 {
				add(before, links...)
			}
		}
	}
	return found, nil
}

func (ps *pieceSet) splitLegal(p game.Position) (setup, kings, error) {
	if err := cmp.Or(p.WithinEnding(), ps.rules.Validate(p)); err != nil {
		return setup{}, kings{}, err
	}
	s, k := ps.split(p)
	if !s.isLegal(p.Turn(), k) {
		return setup{}, kings{}, errWaiterInCheck[p.Turn()]
	}
	return s, k, nil
}

// hasRoomFor reports whether the kings stand apart, and on no other man.
func (s *setup) hasRoomFor(k kings) bool {
	return kingsApart.bit(k) != 0 && s.occupied()&k.squares() == 0
}

// isLegal is [setup.legal] for a single position.
func (s *setup) isLegal(turn game.Color, k kings) bool {
	occupied := s.occupied()
	if !s.hasRoomFor(k) {
		return false
	}
	checks := func(h hop) bool { return h.to == k[turn.Other()] && h.path&(occupied|k.squares()) == 0 }
	for i, p := range s.pieces[:s.len] {
		if p.color == turn && slices.ContainsFunc(p.hops[capture][s.squares[i]], checks) {
			return false
		}
	}
	return true
}
