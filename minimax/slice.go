package minimax

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/crosscheck/crosscheck/game"
)

// A slice is the memo of a sweep for the positions between which play can go back
// and forth: those of one material and the same rights to castle, with the one-way
// men and the rooks that may castle on fixed squares. The other men are free.
// Captures, promotions, moves of fixed men and moves that give up a right are
// exits, and lead to other slices.
//
// Each side to move has a cell for every placement of the free men. A row is the
// cells with the white king on one square, and within it a cell's number lists
// the squares of the others, the black king's first.
type slice struct {
	sweep *Sweep
	name  key // with the kings on a1, and the other free men anywhere

	free        []freeMan      // all but the white king
	kingMoves   [2]*quietMoves // within the slice
	kingSquares [2]game.SquareSet
	staying     uint8 // the men, by their numbers, whose quiet moves are no exits
	fixed       game.SquareSet
	rowBits     uint

	// The white king is reflected onto as few squares as the mirrors allow.
	rows     []game.Square
	rowStart [64]int
	folding  [64]mirrors

	mu       sync.Mutex
	searched bool
	scores   [2][]score // by the side to move
}

type freeMan struct {
	number int // as in a key
	color  game.Color
	shift  uint // of its square in a cell's number
	moves  *quietMoves
}

// anywhere stands for the square of a free man. No rook castles from it.
const anywhere game.Square = 27

// illegal is the score of a cell that is no legal position. It is better than any
// other, so no side ever chooses to move there.
const illegal = won + 1

func newSlice(sweep *Sweep, name key) *slice {
	s := &slice{sweep: sweep, name: name}
	s.addKings()
	allowed := sweep.rules.mirrorsFor(name.men)
	for slot := firstSlot; name.men.has(slot); slot++ {
		c, at := name.men.code(slot), name.men.square(slot)
		if at != anywhere || sweep.quiet[c].oneWay {
			s.fixed |= 1 << at
			allowed = 0 // a mirror image is in another slice
		} else {
			s.free = append(s.free, freeMan{number: slot, color: c.color(), moves: sweep.quiet[c]})
			s.staying |= 1 << slot
		}
	}
	for i := range slices.Backward(s.free) {
		s.free[i].shift = s.rowBits
		s.rowBits += fieldBits
	}
	for king := range game.Square(64) {
		s.folding[king] = allowed.folding(king)
		image := s.folding[king].reflectSquare(king)
		if !slices.Contains(s.rows, image) {
			s.rows = append(s.rows, image)
		}
		s.rowStart[king] = slices.Index(s.rows, image) << s.rowBits
	}
	return s
}

// addKings keeps a king that may castle at home, and makes all its moves exits.
func (s *slice) addKings() {
	for color := range game.Color(2) {
		s.kingMoves[color], s.kingSquares[color] = s.sweep.quiet[codeOf(color, game.King)], ^game.SquareSet(0)
		s.staying |= 1 << color
	}
	for _, c := range s.sweep.rules.castlings {
		if s.name.rights&c.right != 0 {
			s.kingMoves[c.color], s.kingSquares[c.color] = new(quietMoves), 1<<c.kingFrom.public()
			s.staying &^= 1 << c.color
		}
	}
	s.free = []freeMan{{number: int(game.Black), color: game.Black, moves: s.kingMoves[game.Black]}}
}

// cell returns the number of the cell for the squares of the white king and of
// the other free men.
func (s *slice) cell(king game.Square, others int) int {
	const files = 0o07_07_07
	return s.rowStart[king&63] + int(s.folding[king&63].reflectSquares(uint64(others), files&(1<<(s.rowBits&63)-1)))
}

// search deepens the search of all positions together, for the two sides in turn.
// After round d a position of that side holds its exact score if the game ends
// within d plies, and else the best that is proved so far, or the draw.
//
// When a round of each side proves nothing new, the positions still held as drawn
// are a closed set: each has a move to another or a drawn exit, and none has a
// better one. Either side can stay in the set until a position repeats.
func (s *slice) search(ctx context.Context) (err error) {
	if err := s.refuseUnsupported(); err != nil {
		return err
	}
	cells := len(s.rows) << s.rowBits
	bytes := int64(2 * 2 * cells) // of the scores, and again of the exits
	if err := s.sweep.reserve(2 * bytes); err != nil {
		return err
	}
	defer func() {
		if s.sweep.used.Add(-bytes); err != nil {
			s.sweep.used.Add(-bytes)
			s.scores = [2][]score{}
		}
	}()
	var exits [2][]score
	for turn := range exits {
		s.scores[turn], exits[turn] = make([]score, cells), make([]score, cells)
	}
	err = s.eachRow(ctx, func(king game.Square) error { return s.openRow(ctx, king, exits) })
	for depth, idleRounds := 1, 0; err == nil && idleRounds < 2; depth++ {
		turn := game.Color(depth & 1)
		var changed atomic.Bool
		err = s.eachRow(ctx, func(king game.Square) error {
			if s.deepenRow(turn, king, depth, exits[turn]) {
				changed.Store(true)
			}
			return nil
		})
		if idleRounds++; changed.Load() {
			idleRounds = 0
		}
	}
	return err
}

// refuseUnsupported makes sure that all moves within the slice are plain ones,
// and that no exit leads back to it.
func (s *slice) refuseUnsupported() error {
	var capturesEnPassant [2]bool
	var pieces []*piece
	for slot := firstSlot; s.name.men.has(slot); slot++ {
		p := s.sweep.rules.pieces[s.name.men.code(slot)]
		pieces = append(pieces, p)
		if slices.ContainsFunc(p.steps, func(s step) bool { return s.enPassant }) {
			capturesEnPassant[p.color] = true
		}
	}
	for _, p := range pieces {
		special := func(st step) bool {
			return st.moves && (st.initial && capturesEnPassant[p.color.Other()] || st.resets && s.sweep.options.Clock)
		}
		if !s.sweep.quiet[p.code].oneWay && slices.ContainsFunc(p.steps, special) {
			return fmt.Errorf("%w: a sweep cannot follow the man %v, which moves like a pawn but can return to a square", errors.ErrUnsupported, p.kind)
		}
		if slices.ContainsFunc(p.promotions, func(promoted *piece) bool { return promoted.promotions != nil }) {
			return fmt.Errorf("%w: a sweep cannot follow the man %v, which promotes twice", errors.ErrUnsupported, p.kind)
		}
	}
	return nil
}

// eachRow calls work with the white king's square in each row, on all cores
// unless the rows are too short to be worth it.
func (s *slice) eachRow(ctx context.Context, work func(king game.Square) error) error {
	var next atomic.Int64
	worker := func() error {
		for i := next.Add(1); int(i) <= len(s.rows) && ctx.Err() == nil; i = next.Add(1) {
			if err := work(s.rows[i-1]); err != nil {
				return err
			}
		}
		return ctx.Err()
	}
	if len(s.free) == 1 {
		return worker()
	}
	var group errgroup.Group
	for range min(runtime.GOMAXPROCS(0), len(s.rows)) {
		group.Go(worker)
	}
	return group.Wait()
}

// openRow scores the cells of a row that are illegal or where the game is over,
// and finds the best exit from each of the rest.
func (s *slice) openRow(ctx context.Context, king game.Square, exits [2][]score) error {
	r := s.sweep.newReader(ctx)
	b := board{rules: s.sweep.rules}
	var moves []move
	for others := range 1 << s.rowBits {
		cell := s.rowStart[king] + others
		placed, ok := s.place(king, others)
		for turn := range game.Color(2) {
			s.scores[turn][cell] = illegal
			if !ok {
				continue
			}
			if b.load(key{placed | men(turn)<<turnShift, s.name.rights}); b.inCheck(turn.Other()) {
				continue
			}
			var canMove bool
			if moves, canMove = b.appendExits(moves[:0], s.staying); !canMove {
				s.scores[turn][cell] = b.finalScore()
				continue
			}
			best, err := r.best(moves)
			if err != nil {
				return err
			}
			s.scores[turn][cell], exits[turn][cell] = draw, best
		}
	}
	return nil
}

// place returns the men of a cell, and whether each may stand where it does.
func (s *slice) place(king game.Square, others int) (m men, ok bool) {
	m = s.name.men.withSquare(0, king)
	for _, f := range s.free {
		m = m.withSquare(f.number, game.Square(others>>f.shift&fieldMask))
	}
	occupied := game.SquareSet(1)<<king | 1<<m.square(1)
	for slot := firstSlot; m.has(slot); slot++ {
		at := m.square(slot)
		if occupied.Has(at) || !s.sweep.rules.pieces[m.code(slot)].squares.Has(at) {
			return m, false
		}
		occupied |= 1 << at
	}
	return m, king != m.square(1) && s.kingSquares[game.White].Has(king) && s.kingSquares[game.Black].Has(m.square(1))
}

// deepenRow searches one side's positions in a row to a depth, and reports whether
// that proved anything new. The memo answers for all their successors, since the
// last round searched those one ply less deep.
func (s *slice) deepenRow(turn game.Color, king game.Square, depth int, exits []score) (changed bool) {
	start := s.rowStart[king]
	row, replies := s.scores[turn][start:][:1<<s.rowBits], s.scores[turn.Other()]
	var kingMoves []quietMove
	if turn == game.White {
		kingMoves = s.kingMoves[game.White].from[king]
	}
	movers := slices.DeleteFunc(slices.Clone(s.free), func(f freeMan) bool { return f.color != turn })
	for others, known := range row {
		if known > winIn(depth) || known < lossIn(depth) {
			continue
		}
		occupied := s.fixed | 1<<king
		for shift := uint(0); shift < s.rowBits; shift += fieldBits {
			occupied |= 1 << (others >> (shift & 63) & fieldMask)
		}
		// A move onto a man or into check leads to an illegal cell.
		least := illegal
		for _, m := range kingMoves {
			least = min(least, replies[s.cell(m.to, others)])
		}
		for _, f := range movers {
			shift := f.shift & 63
			lifted := start + others&^(fieldMask<<shift)
			for _, m := range f.moves.from[others>>shift&fieldMask] {
				if m.path&occupied == 0 {
					least = min(least, replies[lifted+int(m.to)<<shift])
				}
			}
		}
		if found := max(least.earlier(), exits[start+others]); found != known {
			row[others], changed = found, true
		}
	}
	return changed
}
