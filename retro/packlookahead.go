package retro

import (
	"math/bits"
	"slices"
	"sync"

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
	moved      game.BitSheet // next, by the positions before the move
}

// Lookaheads are large, and reading one row can take several.
var lookaheads = sync.Pool{New: func() any { return new(lookahead) }}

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
			l.tryKingCapture(turn, s.squares[victim])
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
		l.tryPlay(move)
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

// kingSteps are what a king's step adds to its square, and the squares that it can leave.
var kingSteps = [...]struct {
	by   int
	from uint64
}{
	{-9, everySquare &^ 0xff &^ fileA}, {-8, everySquare &^ 0xff}, {-7, everySquare &^ 0xff &^ fileH},
	{-1, everySquare &^ fileA}, {1, everySquare &^ fileH},
	{7, everySquare >> 8 &^ fileA}, {8, everySquare >> 8}, {9, everySquare >> 8 &^ fileH},
}

func (l *lookahead) tryKingSteps(turn game.Color) {
	for _, step := range kingSteps {
		l.try(func(before, after *row) {
			if turn == game.Black {
				for white, word := range after {
					before[white] = bits.RotateLeft64(word, -step.by) & step.from
				}
				return
			}
			copy(before[max(-step.by, 0):], after[max(step.by, 0):])
			for white := range game.SquareSet(^step.from).All() {
				before[white] = 0
			}
		})
	}
}

func (l *lookahead) tryKingCapture(turn game.Color, victim game.Square) {
	l.try(func(before, after *row) {
		if *before = (row{}); turn == game.Black {
			before.addBlackSteps(after, 1<<victim)
		} else {
			before.addWhiteStepsOnto(after, int(victim))
		}
	})
}

func (l *lookahead) tryPlay(move play) {
	var open row
	open.addLinked([]row{kingsApart}, []link{{squares: ^move.path}})
	l.try(func(before, after *row) { before.combine(after, &open, 0) })
}

// try takes a move wherever it is the best so far. Unmove sets a row to the positions
// from which it leads into another.
func (l *lookahead) try(unmove func(before, after *row)) {
	best, next, moved := &l.best, &l.next, &l.moved
	win, draw, loss := rowOf(&moved.Wins), rowOf(&moved.Draws), rowOf(&moved.Losses)
	unmove(win, rowOf(&next.Wins))
	unmove(draw, rowOf(&next.Draws))
	unmove(loss, rowOf(&next.Losses))
	// The highest bit in which two distances differ decides, so it is seen last.
	var farther, part row
	for bit := range best.Bits {
		differ := rowOf(&moved.Plies[bit])
		unmove(differ, rowOf(&next.Plies[bit]))
		part.setDifference(differ, rowOf(&best.Plies[bit]))
		differ.toggle(rowOf(&best.Plies[bit]))
		farther.drop(differ)
		farther.add(&part)
	}
	// For the mover, a loss of the opponent's beats all but a nearer one, a draw all but
	// a loss, and a win only a nearer one.
	var better row
	part.setDifference(rowOf(&best.Wins), &farther)
	part.add(rowOf(&best.Draws))
	better.setDifference(win, &part)
	better.add(draw)
	better.drop(rowOf(&best.Losses))
	farther.keep(rowOf(&best.Losses))
	part.setDifference(loss, &farther)
	better.add(&part)

	take := func(set, differ *game.KingSet) {
		rowOf(differ).keep(&better)
		rowOf(set).toggle(rowOf(differ))
	}
	for _, sets := range [...][2]*game.KingSet{{&best.Wins, &moved.Wins}, {&best.Draws, &moved.Draws}, {&best.Losses, &moved.Losses}} {
		rowOf(sets[1]).toggle(rowOf(sets[0]))
		take(sets[0], sets[1])
	}
	for bit := range best.Bits {
		take(&best.Plies[bit], &moved.Plies[bit])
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
