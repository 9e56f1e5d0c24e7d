package diagnose

import (
	"math/bits"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// An event is what a rule may single out: a position, a move in it, or an attack
// on one of its kings.
type event struct {
	p *position
	move
	isAttack bool
}

func attackBy(p *position, man int, r *route) event {
	return event{p, move{route: r, man: int8(man), victim: nobody}, true}
}

// A feature is a property of events, with values from 0 to 63. The slowest to
// compute come last, so that a class can leave them to the end.
type feature uint8

const pairCount = MaxMen * (MaxMen - 1) / 2

const (
	// Of a move or an attack.
	theMover feature = iota
	theDirection
	theLength
	theNearness // the length, but at most 3
	theStart
	theStartFile
	theStartRank
	theEnd
	theVictim    // a kind, or noKind
	thePromotion // likewise
	theGap       // from the end to the enemy king
	theRoom      // whether the man could have gone further in that direction

	// Of any event's position.
	theTurn
	theRight // to capture en passant
	theLowest
	theHighest
	theLeftmost
	theRightmost
	theLead                               // of a pawn over the enemy king, plus leadOffset
	theSquare                             // of each man
	theDistance = theSquare + MaxMen      // between each two
	theBearing  = theDistance + pairCount // of the second of each two from the first
	theStatus   = theBearing + pairCount  // a status
	theChoice   = theStatus + 1           // how many legal moves there are

	// Of the position after a move.
	theDanger     = theChoice + 1     // a danger
	theNextStatus = theDanger + 1     // a status
	theRecapture  = theNextStatus + 1 // whether the man can be captured

	featureCount = theRecapture + 1
)

func (f feature) ofMoves() bool { return f < theTurn || f >= theDanger }

const (
	absent     = -1 // the value of a feature that an event lacks
	noKind     = kindCount
	leadOffset = 8
)

// The statuses of a position.
const (
	quiet = iota
	check
	checkmate
	stalemate
)

// The dangers in which a move leaves its own king.
const (
	safe = iota
	nextToKing
	attacked
	attackedThroughStart // the king has stepped back along the line of a check
)

var pairs = [pairCount][2]int{{0, 1}, {0, 2}, {1, 2}, {0, 3}, {1, 3}, {2, 3}}

// value returns a feature of the event, under the right rules.
func (e event) value(f feature) int {
	switch {
	case f >= theTurn && f < theStatus:
		return e.p.layout(f)
	case e.isAttack && f > theEnd:
		return absent
	case f == theStatus:
		return e.p.status()
	case f == theChoice:
		return min(len(e.p.legalMoves(make([]move, 0, 32))), 63)
	case e.route == nil:
		return absent
	case f >= theDanger:
		return e.afterMove(f)
	}
	switch f {
	case theMover:
		return int(e.p.in.men[e.man])
	case theDirection:
		return int(e.direction)
	case theLength:
		return int(e.length)
	case theNearness:
		return min(int(e.length), 3)
	case theStartFile:
		return e.from.File()
	case theStartRank:
		return e.from.Rank()
	case theStart:
		return int(e.from)
	case theEnd:
		return int(e.to)
	case theGap:
		return distance(e.to, e.p.king(e.p.turn.Other()))
	case theRoom:
		return number(e.couldGoOn())
	case theVictim:
		if e.victim != nobody {
			return int(e.p.in.men[e.victim].kind() - 'A')
		}
	case thePromotion:
		if e.promotion != 0 {
			return int(e.promotion - 'A')
		}
	}
	return noKind
}

func (e event) couldGoOn() bool {
	routes := e.p.in.all.right.pieces[e.p.in.men[e.man]].routes[noFault][e.from]
	return slices.ContainsFunc(routes, func(r route) bool {
		return r.direction == e.direction && r.length > e.length && r.moves && (r.path|1<<r.to)&e.p.occupied == 0
	})
}

// layout returns a feature that needs no move to be generated.
func (p *position) layout(f feature) int {
	switch f {
	case theTurn:
		return int(p.turn)
	case theRight:
		return number(p.enPassant != nil)
	case theLowest:
		return bits.TrailingZeros64(uint64(p.occupied))
	case theHighest:
		return bits.Len64(uint64(p.occupied)) - 1
	case theLeftmost:
		return bits.TrailingZeros8(filesOf(p.occupied))
	case theRightmost:
		return bits.Len8(filesOf(p.occupied)) - 1
	case theLead:
		return p.lead()
	}
	if f < theDistance {
		if man := p.in.role[f-theSquare]; man != nobody {
			return int(p.at[man])
		}
		return absent
	}
	pair := pairs[(f-theDistance)%pairCount]
	first, second := p.in.role[pair[0]], p.in.role[pair[1]]
	switch {
	case first == nobody || second == nobody:
		return absent
	case f < theBearing:
		return distance(p.at[first], p.at[second])
	}
	return bearingOf(p.at[second].File()-p.at[first].File(), p.at[second].Rank()-p.at[first].Rank())
}

// bearingOf shortens an offset to one of 25 that has its signs, and is diagonal
// only if it is.
func bearingOf(files, ranks int) int {
	scale := 1 + number(files*files != ranks*ranks)
	return 5*(scale*max(-1, min(files, 1))+2) + max(-1, min(ranks, 1)) + 2
}

// offsetOf returns the offset that stands for a bearing.
func offsetOf(bearing int) (files, ranks int) { return bearing/5 - 2, bearing%5 - 2 }

func filesOf(squares game.SquareSet) uint8 {
	squares |= squares >> 32
	squares |= squares >> 16
	return uint8(squares | squares>>8)
}

func number(b bool) int {
	if b {
		return 1
	}
	return 0
}

// pawn returns the index of the first pawn, or nobody.
func (e *ending) pawn() int {
	return slices.IndexFunc(e.men, func(id pieceID) bool { return id.kind() == game.Pawn })
}

// lead says how much nearer the first pawn is to the end of its file than the
// enemy king is, which is what the rule of the square compares.
func (p *position) lead() int {
	pawn := p.in.pawn()
	if pawn == nobody {
		return absent
	}
	enemy := p.in.men[pawn].color().Other()
	end := game.SquareAt(p.at[pawn].File(), 7*int(enemy))
	return distance(p.king(enemy), end) - distance(p.at[pawn], end) + leadOffset
}

func (p *position) legalMoves(buffer []move) []move {
	moves := p.in.all.right.properMoves(buffer, p)
	legal := moves[:0]
	for _, mv := range moves {
		if in, n := p.play(mv); in.right(n) != illegal {
			legal = append(legal, mv)
		}
	}
	return legal
}

// attacked reports whether a side is really in check.
func (p *position) attacked(side game.Color) bool {
	for man, id := range p.in.men {
		if id.color() != side && p.in.all.right.attack(p, man, noFault) != nil {
			return true
		}
	}
	return false
}

func (p *position) status() int {
	status := number(p.attacked(p.turn))
	if p.in.right(p.plain).plies() > 0 || len(p.legalMoves(make([]move, 0, 32))) > 0 {
		return status
	}
	return stalemate - status
}

// afterMove returns a feature of the position that the move leads to.
func (e event) afterMove(f feature) int {
	in, n := e.p.play(e.move)
	next := in.position(n)
	switch legal := in.right(n) != illegal; {
	case f == theDanger && legal:
		return safe
	case f == theDanger:
		return next.danger(e.from)
	case !legal:
		return absent
	case f == theNextStatus:
		return next.status()
	}
	for _, reply := range next.legalMoves(make([]move, 0, 32)) {
		if reply.to == e.to {
			return 1
		}
	}
	return 0
}

// danger says why p is illegal, after a move from the square left.
func (p position) danger(left game.Square) int {
	if distance(p.king(game.White), p.king(game.Black)) == 1 {
		return nextToKing
	}
	if p.occupied |= 1 << left; p.attacked(p.turn.Other()) {
		return attacked
	}
	return attackedThroughStart
}

// A profile holds the values that each feature takes in some events. A class
// holds for all of those events just if each of its tests passes the profile.
type profile [featureCount]valueSet

// A valueSet has a bit for each value of a feature.
type valueSet uint64

func profileOf(events []event) *profile {
	var p profile
	for _, e := range events {
		for f := range featureCount {
			if v := e.value(f); v == absent {
				p[f] = ^valueSet(0)
			} else {
				p[f] |= 1 << v
			}
		}
	}
	return &p
}
