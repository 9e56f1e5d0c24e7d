package movegen

import (
	"math/bits"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/positions"
)

// kinds are the kinds of men that a side has beside its king.
type kinds struct {
	all, pieces, pawns []game.Kind // a pawn is whatever promotes
}

func kindsOf(rules *game.Rules, side game.Color) (k kinds) {
	for _, kind := range rules.Kinds() {
		if piece, ok := rules.Piece(side, kind); ok && piece.PromotionZone != 0 {
			k.all, k.pawns = append(k.all, kind), append(k.pawns, kind)
		} else if ok {
			k.all, k.pieces = append(k.all, kind), append(k.pieces, kind)
		}
	}
	return k
}

// A setup is a position in the making. It passes over any man that does not fit, so that
// every series of choices gives a legal position.
//
// Engines may rely on it that a game could have led to a position. So a side has no more men
// than promotions allow, and double checks and en passant rights come only from playing on.
type setup struct {
	*Problem
	*positions.Source

	turn   game.Color
	men    []game.Man
	taken  game.SquareSet // by a man, or kept empty
	rights game.SquareSet // to castle, if the men are there

	first func(game.Position) game.Move // the move that the motif is built for, if any
}

// add places a man, and reports whether he fits.
func (s *setup) add(side game.Color, kind game.Kind, square game.Square) bool {
	man := game.Man{Color: side, Kind: kind, Square: square}
	piece, ok := s.Rules.Piece(side, kind)
	if !ok || !(piece.Squares &^ s.taken).Has(square) || !s.hasRoomFor(man) {
		return false
	}
	s.men, s.taken = append(s.men, man), s.taken|1<<square
	return true
}

// hasRoomFor allows a side one king, apart from the other, and what an army of chess can
// become: eight pawns, or as many men beyond one queen and two of each other kind.
func (s *setup) hasRoomFor(man game.Man) bool {
	if man.Kind == game.King {
		other, found := s.king(man.Color.Other())
		files, ranks := other.File()-man.Square.File(), other.Rank()-man.Square.Rank()
		_, twice := s.king(man.Color)
		return !twice && (!found || max(files, -files, ranks, -ranks) > 1)
	}
	const pawns, army = 8, game.FullBoard/2 - 1
	var counts ['Z' + 1]uint8
	var men, asPawns int
	for _, m := range append(s.men, man) {
		if m.Color != man.Color || m.Kind == game.King {
			continue
		}
		men++
		if counts[m.Kind]++; counts[m.Kind] > 2 || m.Kind == game.Queen && counts[m.Kind] > 1 || slices.Contains(s.kinds[m.Color].pawns, m.Kind) {
			asPawns++
		}
	}
	return men <= army && asPawns <= pawns
}

func (s *setup) king(side game.Color) (game.Square, bool) {
	for _, m := range s.men {
		if m.Color == side && m.Kind == game.King {
			return m.Square, true
		}
	}
	return 0, false
}

// pick returns one of some options, or the zero value if there are none.
func pick[T any](s *setup, options []T) (none T) {
	if len(options) == 0 {
		return none
	}
	return positions.Pick(s.Source, options...)
}

func (s *setup) anySide() game.Color { return game.Color(s.Choose(2)) }

func (s *setup) anySquare() game.Square { return game.Square(s.Choose(64)) }

// addAny places a man of any kind.
func (s *setup) addAny(side game.Color, square game.Square) {
	s.add(side, pick(s, s.kinds[side].all), square)
}

// addKings places the kings that are still missing. A motif leaves ample room.
func (s *setup) addKings() {
	for side := range game.Color(2) {
		square := s.anySquare()
		for _, found := s.king(side); !found; square = (square + 1) % 64 {
			found = s.add(side, game.King, square)
		}
	}
}

// addBystanders spends two bytes on each further man. Half stand next to an earlier one, or
// would if the board's edges were joined, as a careless generator joins them.
func (s *setup) addBystanders() {
	for !s.Spent() && len(s.men) < game.FullBoard {
		who, where := s.Choose(256), s.Choose(256)
		side, square := game.Color(who%2), game.Square(where%64)
		if who/2%2 == 1 {
			square = (s.men[where/8%len(s.men)].Square + [...]game.Square{1, 7, 8, 9, 55, 56, 57, 63}[where%8]) % 64
		}
		options := s.kinds[side].all
		if who/4%4 == 0 {
			options = s.kinds[side].pawns
		}
		if len(options) > 0 {
			s.add(side, options[who/16%len(options)], square)
		}
	}
}

// position takes off the men that give a check too many, and returns what is left.
func (s *setup) position() game.Position {
	for {
		p, _ := game.NewPosition(s.turn, s.men...) // there are two kings, and no square is shared
		surplus := s.referee.Checkers(p, s.turn.Other())
		if checkers := s.referee.Checkers(p, s.turn); bits.OnesCount64(uint64(checkers)) > 1 {
			surplus |= checkers & (checkers - 1)
		}
		if surplus == 0 {
			return s.withRights(p, s.rights)
		}
		s.men = slices.DeleteFunc(s.men, func(m game.Man) bool { return surplus.Has(m.Square) })
	}
}

// withRights returns position with those of some rights to castle whose men are at home.
func (p *Problem) withRights(position game.Position, rights game.SquareSet) game.Position {
	for rook := range rights.All() {
		if with := position.WithCastling(position.Castling() | 1<<rook); p.Rules.Validate(with) == nil {
			position = with
		}
	}
	return position
}
