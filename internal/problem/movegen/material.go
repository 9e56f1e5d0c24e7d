package movegen

import (
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/positions"
)

// A program gets every position of up to wholeMen men, and otherwise a sample. An engine
// answers one position at a time, and so always gets a sample.
const wholeMen, programSample, engineSample = 4, 500_000, 20_000

func (p *Problem) hasMaterial() bool { return p.values.Material != game.Material{} }

// ending returns every position of the material if that is quick. Otherwise it returns a
// sample, most with men that block and pin each other, or with a right to castle or to
// capture en passant.
func (p *Problem) ending() harness.Domain[Query] {
	count, men := p.Sample, p.values.Material.Len()
	switch {
	case count > 0:
	case p.UCI:
		count = engineSample
	case men > wholeMen:
		count = programSample
	default:
		return domainOf(p.whole(), 2<<(6*men), p.MaxBatch(maxBatch))
	}
	return domainOf(distinct(func(yield func(Query) bool) {
		const bytesEach = 32
		for random := rand.New(rand.NewPCG(p.Seed, 0)); ; {
			position, ok := p.inventEnding(positions.Noise(random.Uint64(), bytesEach))
			if !ok || !yield(Plain(position)) {
				return
			}
		}
	}, count), count, p.MaxBatch(maxBatch))
}

// inventEnding returns the position that some bytes stand for, unless the material has none.
func (p *Problem) inventEnding(data []byte) (game.Position, bool) {
	source := positions.NewSource(data)
	position, ok := positions.Invent(source, p.referee, p.values.Material)
	if !ok {
		return position, false
	}
	if source.Choose(4) == 3 {
		if castling, ok := p.atHome(source, position); ok {
			return castling, true
		}
	}
	if interacting := positions.Interacting(source, p.referee, position); p.couldArise(interacting) {
		return interacting, true
	}
	return position, true
}

// atHome puts the king and a rook of the side to move on the squares from which they
// castle. Most such positions get the right to do so. Unlike [positions.WithCastling], it keeps
// the material.
func (p *Problem) atHome(source *positions.Source, position game.Position) (game.Position, bool) {
	turn, men := position.Turn(), slices.Collect(position.Men())
	ways := p.Rules.Castlings(turn)
	if len(ways) == 0 {
		return position, false
	}
	way := positions.Pick(source, ways...)
	own := func(kind game.Kind) int {
		return slices.IndexFunc(men, func(man game.Man) bool { return man.Color == turn && man.Kind == kind })
	}
	king, rook := own(game.King), own(way.Rook)
	if rook < 0 {
		return position, false
	}
	men[king].Square, men[rook].Square = way.KingFrom, way.RookFrom
	position, ok := positions.Place(p.referee, turn, men)
	if ok && source.Choose(8) > 0 {
		position = position.WithCastling(1 << way.RookFrom)
	}
	return position, ok && p.referee.Legal(position) == nil
}

// whole yields every legal position: with no rights, with each right to castle, and
// after each double step. Unlike a table, it has the rights to capture en passant that
// cannot be used, since a generator may use them.
func (p *Problem) whole() iter.Seq[Query] {
	return func(yield func(Query) bool) {
		m := p.values.Material
		for _, list := range []iter.Seq[game.Position]{p.referee.Positions(m), p.referee.CastlingPositions(m)} {
			for position := range positions.WithEveryRight(p.referee, m, list) {
				if p.couldArise(position) && !yield(Plain(position)) {
					return
				}
			}
		}
	}
}

// couldArise refuses a right to capture en passant after a move that was made in an
// illegal position. Sound generators rely on it that no game has one.
func (p *Problem) couldArise(position game.Position) bool {
	last, ok := position.EnPassant()
	if !ok {
		return true
	}
	men := slices.Collect(position.Men())
	men[slices.IndexFunc(men, func(man game.Man) bool { return man.Square == last.To })].Square = last.From
	_, ok = positions.Place(p.referee, position.Turn().Other(), men)
	return ok
}
