package minimax

import (
	"context"
	"errors"
	"fmt"

	"github.com/crosscheck/crosscheck/game"
)

// Under the move limit, a score counts the plies to the next reset of the clock
// or to the end of the game. "A win with so many plies left on the clock" is then
// one more bound, and one node serves a position at every reading of the clock.

// maxResets is more resets than one line of play can hold unless they go round in
// a cycle: each of four men visits every square, before and after it promotes.
const maxResets = 4*2*64 + 8

var errResetCycle = errors.New("under these rules the moves that reset the clock can go on for ever")

// SolveClock returns the value of p under the rules' move limit, when so many
// plies have been played since the clock was last reset. A game that reaches the
// limit is a draw, unless its last ply ends it.
//
// The distance of a win or a loss is the number of plies to the next move that
// resets the clock, or to the end of the game if that comes first. Budgets and
// errors are as for [Solver.Solve].
func (s *Solver) SolveClock(ctx context.Context, p game.Position, clock int) (game.Value, error) {
	if err := ctx.Err(); err != nil {
		return game.Value{}, err
	}
	if clock < 0 {
		return game.Value{}, fmt.Errorf("the clock cannot stand at %d", clock)
	}
	k, err := s.board.admit(s.rules, p)
	if err != nil {
		return game.Value{}, err
	}
	if s.clocked == nil {
		s.clocked = newTree(s.board.rules)
		s.clocked.hasClock = true
	}
	left := longestPlies
	if limit := s.rules.MoveLimit(); limit > 0 {
		left = min(max(limit-clock, 0), left)
	}
	run, root := s.start(ctx, s.clocked, k, p.Len())
	plies := min(left, run.maxPlies)
	switch b := run.solve(root, plies); {
	case run.resets > maxResets:
		return game.Value{}, errResetCycle
	case b.lower == b.upper && b.lower.value().Plies <= plies:
		return b.lower.value(), nil
	case b.upper < winIn(left) && b.lower > lossIn(left):
		return draw.value(), nil
	}
	return game.Value{}, ctx.Err()
}

// afterReset returns what a move that resets the clock sees of a position of
// score s: the game is as good as over if the new clock lasts, and else drawn.
func (r *ruleset) afterReset(s score) score {
	switch {
	case s >= winIn(r.moveLimit):
		return won
	case s <= lossIn(r.moveLimit):
		return lost
	}
	return draw
}

func (r *ruleset) boundsAfterReset(b bounds) bounds {
	return bounds{r.afterReset(b.lower), r.afterReset(b.upper)}
}

// testReset is [search.test] for a node that follows a reset of the clock. The
// depth starts afresh there, so the position is deepened as a query's would be.
func (s *search) testReset(n node, target score) {
	if s.resets++; s.resets > maxResets {
		s.stop()
		return
	}
	k := s.keys[n]
	k.rights &^= clockReset
	s.board.load(k)
	root := s.nodeOf(k, s.board.inCheck(k.turn()))

	deepen, plies := s.deepenLoss, min(s.board.rules.moveLimit, s.maxPlies)
	if target > draw {
		deepen = s.deepenWin
	}
	for {
		s.bounds[n] = s.bounds[n].and(s.board.rules.boundsAfterReset(s.bounds[root]))
		if s.bounds[n].settle(target) || s.stopped {
			break
		}
		if !deepen(root, plies) {
			s.stop() // the budget of plies is shorter than the clock
		}
	}
	if s.resets <= maxResets {
		s.resets--
	}
}
