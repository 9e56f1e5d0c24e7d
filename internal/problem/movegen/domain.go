package movegen

import (
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation/epd"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/problem"
)

const (
	maxBatch = 100_000

	// A program gets every position of up to wholeMen men, and otherwise a sample. An
	// engine answers one position at a time, and so always gets a sample.
	wholeMen, programSample, engineSample = 4, 500_000, 20_000
)

// Domain returns the positions of the suite that are within Crosscheck's reach. Without a
// suite, it returns every position of the material if that is quick, and else a sample.
func (p *Problem) Domain(context.Context) (harness.Domain[game.Position], error) {
	if p.Positions == nil {
		return p.sample(p.Sample, p.Seed), nil
	}
	listed := harness.Map(p.Positions, func(line epd.Line) game.Position { return line.Position })
	d := Only(slices.DeleteFunc(listed, func(position game.Position) bool { return position.Len() == 0 })...)
	if d.Notes = p.SkippedNotes(d.Size, "too many men"); d.Size == 0 {
		return d, fmt.Errorf("%w: every position of --positions has more than %d men", problem.ErrNoPosition, game.MaxMen)
	}
	return d, nil
}

// sample returns about so many positions, most with men that block and pin each other,
// or with a right to castle or to capture en passant. A count of 0 is the default.
func (p *Problem) sample(count int, seed uint64) harness.Domain[game.Position] {
	m := p.values.Material
	switch {
	case count > 0:
	case p.UCI:
		count = engineSample
	case m.Len() > wholeMen:
		count = programSample
	default:
		return domainOf(p.whole(), 2<<(6*m.Len()))
	}
	return domainOf(func(yield func(game.Position) bool) {
		const bytesEach, tries = 32, 4
		random, seen := rand.New(rand.NewPCG(seed, 0)), map[game.Position]bool{}
		for i := 0; i < tries*count && len(seen) < count; i++ {
			position, ok := p.Generate(positions.Noise(random.Uint64(), bytesEach))
			if !ok {
				return
			}
			if !seen[position] {
				if seen[position] = true; !yield(position) {
					return
				}
			}
		}
	}, count)
}

// Generate returns the position that some bytes stand for, unless the material has none.
func (p *Problem) Generate(data []byte) (game.Position, bool) {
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
// castle. Most such positions get the right to do so. Unlike [gen.Castling], it keeps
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

// Only returns the domain of some positions.
func Only(positions ...game.Position) harness.Domain[game.Position] {
	return domainOf(slices.Values(positions), len(positions))
}

// whole yields every legal position: with no rights, with each right to castle, and
// after each double step. Unlike a table, it has the rights to capture en passant that
// cannot be used, since a generator may use them.
func (p *Problem) whole() iter.Seq[game.Position] {
	return func(yield func(game.Position) bool) {
		m := p.values.Material
		for _, list := range []iter.Seq[game.Position]{p.referee.Positions(m), p.referee.CastlingPositions(m)} {
			for position := range positions.WithEveryRight(p.referee, m, list) {
				if p.couldArise(position) && !yield(position) {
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

func domainOf(all iter.Seq[game.Position], size int) harness.Domain[game.Position] {
	return harness.Domain[game.Position]{Size: size, MaxBatch: maxBatch, Complexity: complexity, Batches: harness.Batched(all, size, maxBatch)}
}

func complexity(position game.Position) uint32 { return positions.Complexity(position, 0) }
