package changed

import (
	"math/bits"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// An Event is what a rule may single out: a position, a move in it, or an attack
// on one of its kings.
type Event struct {
	p *Position
	Move
	isAttack bool
}

func attackBy(p *Position, man int, r *Route) Event {
	return Event{p, Move{Route: r, man: int8(man), victim: Nobody}, true}
}

// A Feature is a property of events, with values from 0 to 63. The slowest to
// compute come last, so that a class can leave them to the end.
type Feature uint8

const pairCount = MaxMen * (MaxMen - 1) / 2

const (
	// Of a move or an attack.
	TheMover Feature = iota
	TheDirection
	TheLength
	TheNearness // the length, but at most 3
	TheStart
	TheStartFile
	TheStartRank
	TheEnd
	TheVictim    // a kind, or noKind
	ThePromotion // likewise
	TheGap       // from the end to the enemy king
	TheRoom      // whether the man could have gone further in that direction

	// Of any event's position.
	TheTurn
	TheRight // to capture en passant
	TheLowest
	TheHighest
	TheLeftmost
	TheRightmost
	TheLead                               // of a pawn over the enemy king, plus leadOffset
	TheSquare                             // of each man
	TheDistance = TheSquare + MaxMen      // between each two
	TheBearing  = TheDistance + pairCount // of the second of each two from the first
	TheStatus   = TheBearing + pairCount  // a status
	TheChoice   = TheStatus + 1           // how many legal moves there are

	// Of the position after a move.
	TheDanger     = TheChoice + 1     // a danger
	TheNextStatus = TheDanger + 1     // a status
	TheRecapture  = TheNextStatus + 1 // whether the man can be captured

	featureCount = TheRecapture + 1
)

func (f Feature) ofMoves() bool { return f < TheTurn || f >= TheDanger }

const (
	Absent     = -1 // the value of a feature that an event lacks
	noKind     = kindCount
	leadOffset = 8
)

// A status says whether the side to move is in check, and can move.
type status int

const (
	quiet status = iota
	check
	checkmate
	stalemate
)

// A danger is that in which a move leaves its own king.
type danger int

const (
	safe danger = iota
	nextToKing
	attacked
	attackedThroughStart // the king has stepped back along the line of a check
)

var pairs = [pairCount][2]int{{0, 1}, {0, 2}, {1, 2}, {0, 3}, {1, 3}, {2, 3}}

// Value returns a feature of the event, under the right rules.
func (e Event) Value(f Feature) int {
	switch {
	case f >= TheTurn && f < TheStatus:
		return e.p.layout(f)
	case e.isAttack && f > TheEnd:
		return Absent
	case f == TheStatus:
		return int(e.p.status())
	case f == TheChoice:
		return min(len(e.p.legalMoves(make([]Move, 0, 32))), 63)
	case e.Route == nil:
		return Absent
	case f >= TheDanger:
		return e.afterMove(f)
	}
	switch f {
	case TheMover:
		return int(e.p.in.Men[e.man])
	case TheDirection:
		return int(e.direction)
	case TheLength:
		return int(e.length)
	case TheNearness:
		return min(int(e.length), 3)
	case TheStartFile:
		return e.From.File()
	case TheStartRank:
		return e.From.Rank()
	case TheStart:
		return int(e.From)
	case TheEnd:
		return int(e.To)
	case TheGap:
		return distance(e.To, e.p.king(e.p.Turn.Other()))
	case TheRoom:
		return OneIf(e.couldGoOn())
	case TheVictim:
		if e.victim != Nobody {
			return int(e.p.in.Men[e.victim].kind() - 'A')
		}
	case ThePromotion:
		if e.Promotion != 0 {
			return int(e.Promotion - 'A')
		}
	}
	return noKind
}

func (e Event) couldGoOn() bool {
	routes := e.p.in.All.Right.Pieces[e.p.in.Men[e.man]].routes[NoFault][e.From]
	return slices.ContainsFunc(routes, func(r Route) bool {
		return r.direction == e.direction && r.length > e.length && r.moves && (r.path|1<<r.To)&e.p.occupied == 0
	})
}

// layout returns a feature that needs no move to be generated.
func (p *Position) layout(f Feature) int {
	switch f {
	case TheTurn:
		return int(p.Turn)
	case TheRight:
		return OneIf(p.enPassant != nil)
	case TheLowest:
		return bits.TrailingZeros64(uint64(p.occupied))
	case TheHighest:
		return bits.Len64(uint64(p.occupied)) - 1
	case TheLeftmost:
		return bits.TrailingZeros8(filesOf(p.occupied))
	case TheRightmost:
		return bits.Len8(filesOf(p.occupied)) - 1
	case TheLead:
		return p.lead()
	}
	if f < TheDistance {
		if man := p.in.role[f-TheSquare]; man != Nobody {
			return int(p.at[man])
		}
		return Absent
	}
	pair := pairs[(f-TheDistance)%pairCount]
	first, second := p.in.role[pair[0]], p.in.role[pair[1]]
	switch {
	case first == Nobody || second == Nobody:
		return Absent
	case f < TheBearing:
		return distance(p.at[first], p.at[second])
	}
	return bearingOf(p.at[second].File()-p.at[first].File(), p.at[second].Rank()-p.at[first].Rank())
}

// bearingOf shortens an offset to one of 25 that has its signs, and is diagonal
// only if it is.
func bearingOf(files, ranks int) int {
	scale := 1 + OneIf(files*files != ranks*ranks)
	return 5*(scale*max(-1, min(files, 1))+2) + max(-1, min(ranks, 1)) + 2
}

// offsetOf returns the offset that stands for a bearing.
func offsetOf(bearing int) (files, ranks int) { return bearing/5 - 2, bearing%5 - 2 }

func filesOf(squares game.SquareSet) uint8 {
	squares |= squares >> 32
	squares |= squares >> 16
	return uint8(squares | squares>>8)
}

// OneIf counts a condition.
func OneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

// Pawn returns the index of the first pawn, or Nobody.
func (e *Ending) Pawn() int {
	return slices.IndexFunc(e.Men, func(id PieceID) bool { return id.kind() == game.Pawn })
}

// lead says how much nearer the first pawn is to the end of its file than the
// enemy king is, which is what the rule of the square compares.
func (p *Position) lead() int {
	pawn := p.in.Pawn()
	if pawn == Nobody {
		return Absent
	}
	enemy := p.in.Men[pawn].color().Other()
	end := game.SquareAt(p.at[pawn].File(), 7*int(enemy))
	return distance(p.king(enemy), end) - distance(p.at[pawn], end) + leadOffset
}

func (p *Position) legalMoves(buffer []Move) []Move {
	moves := p.in.All.Right.properMoves(buffer, p)
	legal := moves[:0]
	for _, mv := range moves {
		if in, n := p.Play(mv); in.Right(n) != Illegal {
			legal = append(legal, mv)
		}
	}
	return legal
}

func (p *Position) status() status {
	s := status(OneIf(p.in.All.Right.inCheck(p, p.Turn)))
	if p.in.Right(p.plain).Plies() > 0 || len(p.legalMoves(make([]Move, 0, 32))) > 0 {
		return s
	}
	return stalemate - s
}

// afterMove returns a feature of the position that the move leads to.
func (e Event) afterMove(f Feature) int {
	in, n := e.p.Play(e.Move)
	next := in.Position(n)
	switch legal := in.Right(n) != Illegal; {
	case f == TheDanger && legal:
		return int(safe)
	case f == TheDanger:
		return int(next.danger(e.From))
	case !legal:
		return Absent
	case f == TheNextStatus:
		return int(next.status())
	}
	for _, reply := range next.legalMoves(make([]Move, 0, 32)) {
		if reply.To == e.To {
			return 1
		}
	}
	return 0
}

// danger says why p is illegal, after a move from the square left.
func (p Position) danger(left game.Square) danger {
	if distance(p.king(game.White), p.king(game.Black)) == 1 {
		return nextToKing
	}
	if p.occupied |= 1 << left; p.in.All.Right.inCheck(&p, p.Turn.Other()) {
		return attacked
	}
	return attackedThroughStart
}

// A Profile holds the values that each feature takes in some events. A class
// holds for all of those events just if each of its tests passes the profile.
type Profile [featureCount]ValueSet

// A ValueSet has a bit for each value of a feature.
type ValueSet uint64

func ProfileOf(events []Event) *Profile {
	var p Profile
	for _, e := range events {
		for f := range featureCount {
			if v := e.Value(f); v == Absent {
				p[f] = ^ValueSet(0)
			} else {
				p[f] |= 1 << v
			}
		}
	}
	return &p
}

// Spread is how far the men stand from the first of them.
func (p *Position) Spread() (sum int) {
	for man := range p.in.Men {
		sum += distance(p.at[0], p.at[man])
	}
	return sum
}
