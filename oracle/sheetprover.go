package oracle

import (
	"context"
	"sync"

	"github.com/crosscheck/crosscheck/game"
)

// A sheetProver finds the best move for all placements of the kings at once, and
// checks the stored values against it. Its boards have no kings. It does so for the
// layouts that lead their images, and holds the images to those.
type sheetProver struct {
	options CheckOptions
	reader  *reader
	judge   *judge
	mirror  *mirror
	group   []symmetry
	prey    preyCache
	line    *line

	// Buffers.
	after, best, withEnPassant *sheet
	strides                    []stride
	moves                      []move

	findings        // in the current part
	longest  [2]int // by the side to move
}

func newSheetProver(probe func(*game.BitSheet, game.Layout) error, group []symmetry, options CheckOptions) *sheetProver {
	reader, images := &reader{probe: probe, dtz: options.DTZ}, &reader{probe: probe}
	return &sheetProver{
		options: options, reader: reader, judge: &judge{reader: reader}, mirror: &mirror{reader: images}, group: group,
		after: new(sheet), best: new(sheet), withEnPassant: new(sheet),
	}
}

// provePart checks every layout of a part.
func (p *sheetProver) provePart(ctx context.Context, b board, placed int) (_ findings, err error) {
	// The longest distance is found by counting up, so it starts from that of earlier parts.
	p.findings = findings{tally: Tally{Longest: p.longest[b.turn]}}
	defer func() { p.longest[b.turn] = p.tally.Longest }()
	swept := b.swept(p.options.DTZ)
	b.arrange(placed, b.count-swept, func() bool {
		switch {
		case !b.leads(b.count-swept, p.group):
		case swept == 0:
			err = p.proveAlone(&b)
		case swept == 1:
			err = p.proveLine(b, ^b.occupied, nil)
		case swept == 2:
			err = p.proveTwoLines(ctx, b)
		}
		if err == nil {
			err = ctx.Err()
		}
		return err == nil
	})
	return p.findings, err
}

// proveAlone checks a layout in which no man is swept.
func (p *sheetProver) proveAlone(b *board) error {
	if err := p.reader.readPassed(p.after, b); err != nil {
		return err
	}
	if err := p.moveKing(p.best, p.after, b); err != nil {
		return err
	}
	return p.finish(b, p.best)
}

// proveLine checks the layouts that have the last man on some squares. If another
// man is swept, others has its best moves in each.
func (p *sheetProver) proveLine(b board, squares game.SquareSet, others *[64]sheet) error {
	last := b.count - 1
	squares = p.leading(&b, last, squares)
	if err := p.sweepLine(b, last, squares); err != nil {
		return err
	}
	for s := range squares.All() {
		if others != nil {
			raise(&p.line.best[s], &others[s])
		}
		at := b.with(last, s)
		if err := p.finish(&at, &p.line.best[s]); err != nil {
			return err
		}
	}
	return nil
}

// leading returns those of some squares on which the man in a slot leaves the men
// so far in the lead of their images.
func (p *sheetProver) leading(b *board, slot int, squares game.SquareSet) game.SquareSet {
	for s := range squares.All() {
		if at := b.with(slot, s); !at.leads(slot+1, p.group) {
			squares &^= only(s)
		}
	}
	return squares
}

// A grid holds the best moves of one man, by the squares of two.
type grid [64][64]sheet

var grids = sync.Pool{New: func() any { return new(grid) }}

// proveTwoLines checks the layouts that differ in the squares of the last two men.
// Each lies on a line of either man, and waits in a grid from the first to the second.
func (p *sheetProver) proveTwoLines(ctx context.Context, b board) error {
	waiting := grids.Get().(*grid)
	defer grids.Put(waiting)
	first, second := b.count-2, b.count-1
	firsts := b.squaresFor(first)
	if b.slots[first].piece == b.slots[second].piece {
		// One line serves both men: as the second for lower squares, and as the first
		// for higher.
		for s := range firsts.All() {
			lower := firsts & (only(s) - 1)
			if err := p.proveLine(b.with(first, s), lower, &waiting[s]); err != nil || ctx.Err() != nil {
				return err
			}
			for higher := range (firsts &^ lower &^ only(s)).All() {
				waiting[higher][s] = p.line.best[higher]
			}
		}
		return nil
	}
	firsts = p.leading(&b, first, firsts)
	for s := range (^b.occupied).All() {
		if err := p.sweepLine(b.with(second, s), first, 0); err != nil || ctx.Err() != nil {
			return err
		}
		for from := range firsts.All() {
			waiting[from][s] = p.line.best[from]
		}
	}
	for s := range firsts.All() {
		if err := p.proveLine(b.with(first, s), ^b.occupied&^only(s), &waiting[s]); err != nil || ctx.Err() != nil {
			return err
		}
	}
	return nil
}

// with returns b with a square for a man that had none.
func (b *board) with(slot int, s game.Square) board {
	next := *b
	next.slots[slot].square = s
	next.occupied |= only(s)
	return next
}

// sweepLine fills the line with the best moves of the man in a slot, who alone has
// no square. On the squares withKing, the king's moves count too.
func (p *sheetProver) sweepLine(b board, slot int, withKing game.SquareSet) error {
	if p.line == nil {
		p.line = newLine()
	}
	l := p.line
	for s := range (^b.occupied).All() {
		at := b.with(slot, s)
		if err := p.reader.readPassed(&l.after[s], &at); err != nil {
			return err
		}
		if !withKing.Has(s) {
			l.best[s] = sheet{}
		} else if err := p.moveKing(&l.best[s], &l.after[s], &at); err != nil {
			return err
		}
	}
	var enemies game.SquareSet
	for victim, m := range b.men() {
		if m.color != b.turn {
			enemies |= only(m.square)
			next := b.with(slot, m.square)
			next.turn = b.turn.Other()
			next.remove(victim)
			if err := p.reader.read(&l.after[m.square], &next, &anyKings, true); err != nil {
				return err
			}
		}
	}
	p.strides = b.slots[slot].appendStrides(p.strides[:0], b.occupied, enemies)
	l.sweep(p.strides, ^b.occupied)
	return nil
}

// moveKing sets best to the king's best moves in b. After holds b with the other
// side to move. It gains the king's captures, in cells that are illegal in b and so
// mislead no other man's moves.
func (p *sheetProver) moveKing(best, after *sheet, b *board) error {
	for victim, m := range b.men() {
		if m.color == b.turn {
			continue
		}
		taken, err := p.prey.taken(p.reader, b, victim)
		if err != nil {
			return err
		}
		if b.turn == game.White {
			after.rows[m.square] = *taken
			continue
		}
		for white, c := range taken {
			after.rows[white][m.square%64] = c
		}
	}
	stepKing(best, after, b.turn)
	return nil
}

// finish checks b, and b with each en passant right that it could have. Best holds the best
// moves of the king and of the swept men.
func (p *sheetProver) finish(b *board, best *sheet) error {
	p.moves = p.moves[:0]
	for slot, m := range b.men()[:b.count-b.swept(p.options.DTZ)] {
		if m.color == b.turn {
			p.moves = b.appendMoves(p.moves, slot, b.ends(m))
		}
	}
	if err := p.play(best, b, p.moves); err != nil {
		return err
	}
	orbit := b.orbit(p.group)
	if err := p.judge.checkAll(b, best, &p.tally, orbit); err != nil {
		return err
	}
	if err := p.mirror.check(b, &p.reader.planes, &anyKings, p.group); err != nil {
		return err
	}
	for _, last := range b.openings(nil) {
		with := *b
		with.last = last
		if err := p.proveEnPassant(&with, best, orbit); err != nil {
			return err
		}
	}
	return nil
}

// proveEnPassant checks b wherever its right can be used. Best holds the best of
// the other moves.
func (p *sheetProver) proveEnPassant(b *board, best *sheet, orbit int64) error {
	var usable game.KingSet
	if !b.enPassantKings(&usable) {
		return nil
	}
	*p.withEnPassant = *best
	if err := p.play(p.withEnPassant, b, b.enPassantCaptures()); err != nil {
		return err
	}
	if err := p.judge.check(b, p.withEnPassant, &usable, &usable); err != nil {
		return err
	}
	p.enPassant += orbit * size(&usable)
	return p.mirror.check(b, &p.reader.planes, &usable, p.group)
}

// play raises best to some moves of b, reading a sheet for each.
func (p *sheetProver) play(best *sheet, b *board, moves []move) error {
	for _, m := range moves {
		open, next, resets := b.unblockedKings(m), b.moved(m), b.resetsClock(m)
		if !m.captures && b.slots[m.slot].opening[m.From].Has(m.To) {
			var usable game.KingSet
			with := next
			if with.last = m.Move; with.enPassantKings(&usable) {
				intersect(&usable, &open)
				subtract(&open, &usable)
				if err := p.reader.read(p.after, &with, &usable, resets); err != nil {
					return err
				}
				raise(best, p.after)
			}
		}
		if err := p.reader.read(p.after, &next, &open, resets); err != nil {
			return err
		}
		raise(best, p.after)
	}
	return nil
}
