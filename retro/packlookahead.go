package retro

import (
	"math/bits"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A lookahead finds the values of a row from those of the rows that its moves lead
// to. That is how a packed table does without one side to move, and without the
// positions whose best move is a capture.
type lookahead struct {
	tablebase *Tablebase
	own       *Table // that of the row

	// Both hold values for the opponent, after a move: best those of the best moves
	// so far, and next those of the move in hand.
	best, next game.BitSheet
}

// values sets sheet to the values of s with turn to move. There must be no right
// to castle.
func (l *lookahead) values(sheet *game.BitSheet, s *setup, turn game.Color) error {
	var stuck row
	s.legal(&stuck, turn)
	open, over := stuck, stuck
	v, ended := l.tablebase.set.keepEarlyEnds(&over, s, turn)
	if ended {
		open.drop(&over)
	}
	if err := l.tryMoves(s, turn, true); err != nil {
		return err
	}
	l.stepBack(sheet, &open)
	results := [...]*row{game.Win: rowOf(&sheet.Wins), game.Draw: rowOf(&sheet.Draws), game.Loss: rowOf(&sheet.Losses)}
	if ended {
		results[[...]game.Result{lost: game.Loss, won: game.Win}[v]].add(&over)
	}
	for _, decided := range results[game.Unknown+1:] {
		stuck.drop(decided)
	}
	var mated row
	s.checks(&mated, turn.Other())
	mated.keep(&stuck)
	stuck.drop(&mated)
	results[game.Loss].add(&mated)
	results[l.tablebase.set.rules.Stalemate()].add(&stuck)
	return nil
}

// captures sets sheet to what the best capture is worth, in those of some legal
// positions that have one.
func (l *lookahead) captures(sheet *game.BitSheet, s *setup, turn game.Color, legal *row) error {
	err := l.tryMoves(s, turn, false)
	l.stepBack(sheet, legal)
	return err
}

// tryMoves finds the best of the captures, and if asked of the quiet moves too.
func (l *lookahead) tryMoves(s *setup, turn game.Color, quiet bool) error {
	l.best = game.BitSheet{}
	stepped := s.afterKingMove(turn)
	if quiet {
		if err := l.read(stepped, turn.Other(), false); err != nil {
			return err
		}
		l.tryKingSteps(turn)
	}
	for victim, p := range s.pieces[:s.len] {
		if p.color != turn {
			if err := l.read(stepped.afterCapture(uint8(victim)), turn.Other(), true); err != nil {
				return err
			}
			l.tryKingOnto(turn, s.squares[victim])
		}
	}
	for _, move := range s.appendPlays(make([]play, 0, 64), turn) {
		captures := move.victim != noVictim
		if !captures && !quiet {
			continue
		}
		if err := l.read(l.tablebase.set.after(*s, move), turn.Other(), move.zeroing || captures || move.promotion != 0); err != nil {
			return err
		}
		for white := range game.SquareSet(^move.path).All() {
			l.try(white, white, blackMove{onto: ^move.path, spread: 1})
		}
	}
	return nil
}

// read sets next to the values that a move leads to.
func (l *lookahead) read(s setup, turn game.Color, zeroing bool) (err error) {
	t := l.own
	if !slices.Equal(s.pieces[:s.len], t.men) {
		if t, err = l.tablebase.subTable(s.ending()); err != nil {
			return err
		}
	}
	next := &l.next
	if err := t.unpack(next, turn, t.find(&s)); err != nil {
		return err
	}
	if zeroing && l.tablebase.set.dtz {
		// As for an exit, a distance past the limit counts as that, and others as 0.
		var past row
		limit := l.tablebase.set.rules.MoveLimit()
		cursed := limit > 0 && past.setFartherThan(next, limit)
		if next.Bits = 0; cursed {
			next.Bits = bits.Len(uint(limit))
		}
		for bit := range next.Bits {
			if next.Plies[bit] = (game.KingSet{}); limit>>bit&1 != 0 {
				*rowOf(&next.Plies[bit]) = past
			}
		}
	}
	l.best.Bits = max(l.best.Bits, next.Bits)
	clear(next.Plies[next.Bits:l.best.Bits])
	return nil
}

// A blackMove says what a move does to the black king. It ends on one of some squares,
// which are by more than those that it left. Multiplying by spread turns one such
// square into several.
type blackMove struct {
	by           int
	onto, spread uint64
}

var (
	blackStays = blackMove{0, everySquare, 1}
	kingSteps  = [...]blackMove{
		{-9, everySquare >> 8 &^ fileH, 1}, {-8, everySquare >> 8, 1}, {-7, everySquare >> 8 &^ fileA, 1},
		{-1, everySquare &^ fileH, 1}, {1, everySquare &^ fileA, 1},
		{7, everySquare &^ 0xff &^ fileH, 1}, {8, everySquare &^ 0xff, 1}, {9, everySquare &^ 0xff &^ fileA, 1},
	}
)

func (l *lookahead) tryKingSteps(turn game.Color) {
	for white := range game.Square(64) {
		if turn == game.White {
			l.tryKingOnto(turn, white)
			continue
		}
		for _, step := range kingSteps {
			l.try(white, white, step)
		}
	}
}

func (l *lookahead) tryKingOnto(turn game.Color, to game.Square) {
	if turn == game.White {
		for from := range game.SquareSet(around(1 << to)).All() {
			l.try(from, to, blackStays)
		}
		return
	}
	for white := range game.Square(64) {
		l.try(white, white, blackMove{int(to), 1 << to, around(1 << to)})
	}
}

// try takes a move, in which the white king goes from one square to another,
// wherever it is the best so far.
func (l *lookahead) try(from, to game.Square, black blackMove) {
	from, to = from%64, to%64
	best, next := &l.best, &l.next
	before := func(set *game.KingSet) uint64 {
		return bits.RotateLeft64(rowOf(set)[to]&black.onto, -black.by) * black.spread
	}
	wins, draws, losses := &rowOf(&best.Wins)[from], &rowOf(&best.Draws)[from], &rowOf(&best.Losses)[from]
	var farther uint64
	for bit := range best.Plies[:best.Bits] {
		now, then := before(&next.Plies[bit]), rowOf(&best.Plies[bit])[from]
		farther ^= (farther ^ now) & (now ^ then)
	}
	win, draw, loss := before(&next.Wins), before(&next.Draws), before(&next.Losses)
	better := loss&^(*losses&farther) | draw&^*losses | win&^(*losses|*draws|*wins&^farther)
	take := func(word *uint64, other uint64) { *word ^= (*word ^ other) & better }
	take(wins, win)
	take(draws, draw)
	take(losses, loss)
	for bit := range best.Plies[:best.Bits] {
		take(&rowOf(&best.Plies[bit])[from], before(&next.Plies[bit]))
	}
}

// stepBack sets sheet to the values, a ply before the best moves, of some positions.
func (l *lookahead) stepBack(sheet *game.BitSheet, positions *row) {
	*sheet = l.best
	sheet.Wins, sheet.Losses = sheet.Losses, sheet.Wins
	for _, set := range [...]*game.KingSet{&sheet.Wins, &sheet.Draws, &sheet.Losses} {
		rowOf(set).keep(positions)
	}
	decided := *rowOf(&sheet.Wins)
	decided.add(rowOf(&sheet.Losses))
	sheet.Bits = min(sheet.Bits+1, len(sheet.Plies))
	carry := decided
	for bit := range sheet.Bits {
		plane := rowOf(&sheet.Plies[bit])
		plane.keep(&decided)
		plane.toggle(&carry)
		carry.drop(plane)
	}
}
