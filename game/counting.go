package game

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Count is the state of a countingRule, such as makruk's. The game is drawn when Plies
// pass Limit, unless that ply ends it. The zero Count has not started.
type Count struct{ Plies, Limit int }

// Started reports whether the count is running.
func (c Count) Started() bool { return c.Limit > 0 }

// Passed reports whether the count has drawn the game, if its last move did not end it.
func (c Count) Passed() bool { return c.Started() && c.left() <= 0 }

// left returns the plies within which the game must end.
func (c Count) left() int { return c.Limit + 1 - c.Plies }

// The values of countingRule.
const (
	makrukCounting    = "makruk"
	cambodianCounting = "cambodian"
	aseanCounting     = "asean"
)

// The longest counts, in moves.
const (
	longestCount          = 64
	longestCambodianCount = longestCount - 1
)

// Counts reports whether the variant has a countingRule.
func (r *Rules) Counts() bool { return r.counting != "" }

// ParseCount returns the count of a FEN that [Rules.ParseFEN] accepts. As in
// Fairy-Stockfish, its limit stands in the en passant field, and its plies in the clock's.
func (r *Rules) ParseCount(fen string) Count {
	fields := append(strings.Fields(strings.ReplaceAll(fen, "_", " ")), "", "", "", "", "")
	number := func(i int) int {
		n, _ := strconv.ParseUint(strings.TrimSuffix(fields[i], ";"), 10, 30) // 0 for a word, and at most the largest
		return int(n)
	}
	switch c := (Count{Plies: number(4), Limit: number(3)}); {
	case !r.Counts() || !c.Started() || strings.Trim(fields[2], digits) == "":
		return Count{}
	case r.counting == cambodianCounting:
		return Count{c.Plies, min(c.Limit, 2*longestCambodianCount)}
	default:
		return c
	}
}

// FullFEN returns all six fields of a FEN, at move 1. A count that runs hides the clock.
func (r *Rules) FullFEN(p Position, clock int, c Count) string {
	if !c.Started() {
		return fmt.Sprintf("%s %d 1", r.FEN(p), clock)
	}
	return fmt.Sprintf("%s %d 1", formatFEN(p, strconv.Itoa(c.Limit)), c.Plies)
}

// CountAfter returns the count after the legal move from p to next.
func (r *Rules) CountAfter(c Count, p, next Position) Count {
	if !r.Counts() {
		return Count{}
	}
	return r.advance(c, p.Turn(), slices.Collect(p.Men()), slices.Collect(next.Men()))
}

// advance returns the count after a move that leaves the men after, wherever they stand.
func (r *Rules) advance(c Count, mover Color, before, after []Man) Count {
	if c.Started() {
		c.Plies++
	}
	was, is, other := r.armies(before), r.armies(after), mover.Other()
	took, promoted := is[other].men < was[other].men, is[mover].promoters < was[mover].promoters

	bareKingTookLastPawn := is[mover].men == 1 && is[other].pawns == 0 && was[other].pawns > 0
	if moves := r.countLimit(is[mover], is[other]); moves > 0 && bareKingTookLastPawn && r.counting != aseanCounting {
		c = Count{2*len(after) - 1, 2 * moves}
	}
	bare := is[other].men == 1
	if moves := r.countLimit(is[other], is[mover]); moves > 0 && (!c.Started() || bare && (took || promoted)) {
		if c = (Count{0, 2 * moves}); bare && r.counting != aseanCounting {
			c.Plies = 2 * len(after)
		}
	}
	return c
}

// An army is what the counting rules ask of one side's men. They know pieces by name.
type army struct{ men, promoters, pawns, rooks, khons, knights int }

func (r *Rules) armies(men []Man) (armies [2]army) {
	for _, man := range men {
		a, piece := &armies[man.Color], r.piece(man.Color, man.Kind)
		if a.men++; len(piece.Promotions) > 0 {
			a.promoters++
		}
		switch piece.Name {
		case "pawn":
			a.pawns++
		case "rook":
			a.rooks++
		case "silver":
			a.khons++
		case "knight":
			a.knights++
		}
	}
	return armies
}

// countLimit returns the moves to which a side may start to count, or 0 if it may not.
func (r *Rules) countLimit(own, enemy army) int {
	pawns, bare := own.pawns+enemy.pawns > 0, own.men == 1
	switch {
	case enemy.men == 1:
	case r.counting == makrukCounting && !pawns && !bare:
		return longestCount
	case r.counting == makrukCounting && !pawns:
		return enemy.movesToMate()
	case r.counting == cambodianCounting && !bare && own.men <= 3:
		return longestCambodianCount
	case r.counting == cambodianCounting && bare && !pawns:
		return enemy.movesToMate() - 1
	case r.counting != aseanCounting || pawns || !bare:
	case enemy.rooks > 0:
		return 16
	case enemy.khons > 0:
		return 44
	case enemy.knights > 0:
		return longestCount
	}
	return 0
}

// movesToMate returns makruk's limit for mating a bare king.
func (a army) movesToMate() int {
	switch {
	case a.rooks > 1:
		return 8
	case a.rooks == 1:
		return 16
	case a.khons > 1:
		return 22
	case a.knights > 1:
		return 32
	case a.khons == 1:
		return 44
	}
	return longestCount
}
