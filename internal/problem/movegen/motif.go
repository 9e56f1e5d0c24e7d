package movegen

import (
	"math/bits"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/positions"
)

// The motifs work from the steps of the men, and so under any rules.

const corners game.SquareSet = 0x81<<56 | 0x81

// opening sets up the start of the rules. At times, and where they have none, it sets up the array
// of chess with other pieces.
func (s *setup) opening() {
	s.turn, s.rights = game.White, corners
	varied := s.Choose(3) == 2
	if start, err := s.Rules.Start(); err == nil && !varied {
		for man := range start.Men() {
			s.add(man.Color, man.Kind, man.Square)
		}
		s.turn, s.rights = start.Turn(), start.Castling()
		return
	}
	for side := range game.Color(2) {
		for file, kind := range []game.Kind("RNBQKBNR") {
			if kind != game.King && (varied || !slices.Contains(s.kinds[side].pieces, kind)) {
				kind = pick(s, s.kinds[side].pieces)
			}
			s.add(side, kind, game.SquareAt(file, 7*int(side)))
		}
		pawn := pick(s, s.kinds[side].pawns)
		for file := range 8 {
			s.add(side, pawn, game.SquareAt(file, 1+5*int(side)))
		}
	}
}

// enPassant sets up a double step past one or two men that may capture it. A king and a rider
// face each other across one of the squares that the two moves empty or fill, or else the step
// gives check.
func (s *setup) enPassant() {
	runner, run := s.pickStep(s.turn, func(step game.Step) bool { return step.Initial && step.Moves })
	taker, _ := s.pickStep(s.turn.Other(), func(step game.Step) bool { return step.EnPassant })
	piece, _ := s.Rules.Piece(s.turn, runner)
	from := pick(s, slices.Collect((piece.InitialZone & piece.Squares).All()))
	ends := ray(from, run.Leap, run.Range)
	if len(ends) == 0 || !s.add(s.turn, runner, from) {
		return
	}
	to := ends[len(ends)-1]
	passed := game.SquareAt((from.File()+to.File())/2, (from.Rank()+to.Rank())/2)
	s.taken |= 1<<passed | 1<<to
	s.first = func(game.Position) game.Move { return game.Move{From: from, To: to} }
	takes := func(step game.Step) bool { return step.EnPassant }
	if s.Choose(3) == 2 {
		s.aim(s.turn, runner, passed, takes) // a right that outlives the next ply tempts this man
	}
	for range positions.Pick(s.Source, 1, 1, 1, 3) {
		s.aim(s.turn.Other(), taker, passed, takes)
	}
	switch side := positions.Pick(s.Source, s.turn.Other(), s.turn.Other(), s.turn.Other(), s.turn); s.Choose(8) {
	case 0:
	case 1:
		step := pick(s, stepsOf(piece, captures))
		s.add(s.turn.Other(), game.King, pick(s, ray(to, step.Leap, step.Range)))
	default:
		nearest := s.men[len(s.men)-1].Square
		s.lineUp(side, positions.Pick(s.Source, nearest, nearest, nearest, to, passed, from))
	}
}

// castling sets up kings and rooks at home, mostly with their rights. Then it attacks or
// blocks squares of the home ranks, and may put any rook in a corner that is left. A rook that
// can be captured at home mostly is.
func (s *setup) castling() {
	sides := []game.Color{s.turn, s.turn.Other()}[:1+s.Choose(2)]
	for _, side := range sides {
		for _, way := range s.Rules.Castlings(side) {
			s.add(side, game.King, way.KingFrom)
			switch choice := s.Choose(16); {
			case choice < 11:
				s.rights |= 1 << way.RookFrom
				fallthrough
			case choice < 13:
				s.add(side, way.Rook, way.RookFrom)
			}
		}
	}
	for range s.Choose(4) {
		side := pick(s, sides)
		square := game.SquareAt(positions.Pick(s.Source, 0, 0, 1, 2, 3, 4, 5, 6, 7, 7), 7*int(side))
		switch s.Choose(8) {
		case 0:
			s.addAny(s.anySide(), square)
		case 1:
			s.aim(side, game.Rook, square, captures) // it can take the place of the other
		case 2:
			s.add(s.anySide(), game.Rook, square^56)
		case 3: // from corner to corner, a move can end two rights at once
			kind, _ := s.pickStep(side.Other(), rides)
			s.add(side.Other(), kind, square^positions.Pick[game.Square](s.Source, 56, 63))
		default:
			enemies := s.kinds[side.Other()]
			s.aim(side.Other(), pick(s, slices.Concat(enemies.all, enemies.pawns, []game.Kind{game.King})), square, captures)
		}
	}
	if s.anySide() == game.Black {
		s.turn = s.turn.Other()
	}
	start := s.Choose(8)
	s.first = func(p game.Position) (none game.Move) {
		onRooks := slices.DeleteFunc(s.referee.Moves(p), func(m game.Move) bool { return !p.Castling().Has(m.To) })
		if len(onRooks) == 0 || start < 2 {
			return none
		}
		return onRooks[start%len(onRooks)]
	}
}

// promotion sets up a pawn that is about to promote, with men to capture. It may be pinned, or
// able to answer a check, or the new man may give one.
func (s *setup) promotion() {
	kind := pick(s, s.kinds[s.turn].pawns)
	pawn, _ := s.Rules.Piece(s.turn, kind)
	goal := pick(s, slices.Collect(pawn.PromotionZone.All()))
	if !s.aim(s.turn, kind, goal, func(step game.Step) bool { return !step.Initial }) {
		return
	}
	from := s.men[len(s.men)-1].Square
	switch s.Choose(5) {
	case 1:
		s.lineUp(s.turn, from)
	case 2:
		s.lineUp(s.turn, goal)
	case 3:
		checker, step := s.pickStep(s.turn.Other(), captures)
		s.add(s.turn.Other(), checker, goal)
		s.add(s.turn, game.King, pick(s, ray(goal, step.Leap, step.Range)))
	case 4:
		_, step := s.pickStep(s.turn, captures)
		s.add(s.turn.Other(), game.King, pick(s, ray(goal, step.Leap, step.Range)))
	}
	for _, step := range stepsOf(pawn, captures) {
		if s.Choose(2) == 1 {
			s.addAny(s.turn.Other(), pick(s, ray(from, step.Leap, step.Range)))
		}
	}
}

// pins aims up to three riders at the king, each through one man or two.
func (s *setup) pins() {
	king := s.anySquare()
	s.add(s.turn, game.King, king)
	for range 1 + s.Choose(3) {
		kind, step := s.pickStep(s.turn.Other(), rides)
		squares := ray(king, reversed(step.Leap), step.Range)
		if len(squares) < 2 {
			continue
		}
		between := squares[:1+s.Choose(len(squares)-1)]
		s.add(s.turn.Other(), kind, squares[len(between)])
		for _, side := range []game.Color{s.turn, s.anySide()}[:positions.Pick(s.Source, 1, 1, 1, 2)] {
			s.addAny(side, pick(s, between))
		}
		s.keepEmpty(between)
	}
}

// battery puts a man between a rider and the enemy king, and moves him to give the most checks.
func (s *setup) battery() {
	screen, start := s.anySquare(), s.Choose(32)
	s.addAny(s.turn, screen)
	s.lineUp(s.turn.Other(), screen)
	s.first = func(p game.Position) (best game.Move) {
		moves, most := slices.DeleteFunc(s.referee.Moves(p), func(m game.Move) bool { return m.From != screen }), 0
		for i := range moves {
			move := moves[(start+i)%len(moves)]
			next, _ := s.referee.Play(p, move)
			if checks := bits.OnesCount64(uint64(s.referee.Checkers(next, next.Turn()))); checks > most {
				best, most = move, checks
			}
		}
		return best
	}
}

// aim places a man where one of the wanted steps takes him to a square.
func (s *setup) aim(side game.Color, kind game.Kind, target game.Square, wanted func(game.Step) bool) bool {
	piece, _ := s.Rules.Piece(side, kind)
	var paths [][]game.Square // from the target back to the man
	for _, step := range stepsOf(piece, wanted) {
		paths = append(paths, s.paths(target, reversed(step.Leap), step.Range)...)
	}
	return s.addAtEnd(side, kind, pick(s, paths))
}

// lineUp places a side's king and an enemy rider so that a square lies between them.
func (s *setup) lineUp(side game.Color, pivot game.Square) {
	kind, step := s.pickStep(side.Other(), func(step game.Step) bool {
		return rides(step) && ray(pivot, step.Leap, 1) != nil && ray(pivot, reversed(step.Leap), 1) != nil
	})
	s.addAtEnd(side, game.King, pick(s, s.paths(pivot, step.Leap, step.Range)))
	s.addAtEnd(side.Other(), kind, pick(s, s.paths(pivot, reversed(step.Leap), step.Range)))
}

// paths returns the beginnings of a ray that end on a free square.
func (s *setup) paths(from game.Square, leap game.Offset, most int) (paths [][]game.Square) {
	squares := ray(from, leap, most)
	for i, end := range squares {
		if !s.taken.Has(end) {
			paths = append(paths, squares[:i+1])
		}
	}
	return paths
}

// addAtEnd places a man at the end of a path, and keeps bystanders off it.
func (s *setup) addAtEnd(side game.Color, kind game.Kind, path []game.Square) bool {
	if len(path) == 0 || !s.add(side, kind, path[len(path)-1]) {
		return false
	}
	s.keepEmpty(path)
	return true
}

func (s *setup) keepEmpty(squares []game.Square) {
	for _, square := range squares {
		s.taken |= 1 << square
	}
}

// pickStep returns a wanted step of one of a side's kinds, or zeros if there is none.
func (s *setup) pickStep(side game.Color, wanted func(game.Step) bool) (game.Kind, game.Step) {
	type option struct {
		kind game.Kind
		step *game.Step
	}
	var options []option
	for _, kind := range s.kinds[side].all {
		piece, _ := s.Rules.Piece(side, kind)
		for i, step := range piece.Steps {
			if wanted(step) {
				options = append(options, option{kind, &piece.Steps[i]})
			}
		}
	}
	if len(options) == 0 {
		return 0, game.Step{}
	}
	chosen := pick(s, options)
	return chosen.kind, *chosen.step
}

func stepsOf(piece game.Piece, wanted func(game.Step) bool) []game.Step {
	return slices.DeleteFunc(slices.Clone(piece.Steps), func(step game.Step) bool { return !wanted(step) })
}

func captures(step game.Step) bool { return step.Captures }

func rides(step game.Step) bool { return step.Captures && step.Range > 1 }

func reversed(o game.Offset) game.Offset { return game.Offset{Files: -o.Files, Ranks: -o.Ranks} }

// ray returns the squares that up to so many leaps reach.
func ray(from game.Square, leap game.Offset, most int) (squares []game.Square) {
	for n := 1; n <= most; n++ {
		file, rank := from.File()+n*leap.Files, from.Rank()+n*leap.Ranks
		if min(file, rank) < 0 || max(file, rank) > 7 {
			break
		}
		squares = append(squares, game.SquareAt(file, rank))
	}
	return squares
}
