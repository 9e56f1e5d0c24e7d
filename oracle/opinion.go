package oracle

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"github.com/crosscheck/crosscheck/game"
)

// A Scope says which moves of a position the chess library can judge.
type Scope uint8

// The scopes, from the narrowest.
const (
	NoMoves   Scope = iota // a man or a rule that it does not know bears on the king's moves
	KingMoves              // there are such men, but the king's moves are as in chess
	AllMoves               // every man moves as some man of chess does
)

// An Opinion is what the chess library says about a position.
type Opinion struct {
	Scope  Scope
	Moves  []game.Move // the legal moves within the scope
	Reason string      // why the scope is not AllMoves; it names kinds, not squares

	king game.Square // of the side to move
}

// Agrees reports whether moves, which are all the legal moves of the position
// in any order, are the library's as far as the scope reaches.
func (o Opinion) Agrees(moves []game.Move) bool {
	judged := 0
	for _, m := range moves {
		if o.covers(m) {
			judged++
		}
	}
	return judged == len(o.Moves) && !slices.ContainsFunc(o.Moves, func(m game.Move) bool { return !slices.Contains(moves, m) })
}

func (o Opinion) covers(m game.Move) bool {
	return o.Scope == AllMoves || o.Scope == KingMoves && m.From == o.king
}

// LibraryMoves asks the chess library, github.com/corentings/chess, for the
// legal moves of p, and refuses an illegal p.
//
// The library knows only chess, so its scope depends on how the men of p move,
// whatever their letters and the rules' name. A man that moves as none in chess
// does is shown to it as a pawn, or on the first and last rank as a knight.
func (r *Referee) LibraryMoves(p game.Position) (Opinion, error) {
	var b board
	if err := r.admit(&b, p); err != nil {
		return Opinion{}, err
	}
	r.twinsFound.Do(r.findTwins)
	if outcome := b.claimed(); outcome.Over() {
		return Opinion{Reason: "the game has ended by " + outcome.Termination.String()}, nil
	}
	king := b.slots[slices.IndexFunc(b.men(), func(m man) bool { return m.color == b.turn })]
	o := Opinion{Scope: AllMoves, king: king.square}
	around := king.free[king.square].captures
	for _, way := range b.castlings(b.turn) {
		around |= only(way.KingFrom) | only(way.KingTo)
	}
	var shown game.Board
	for _, m := range b.men() {
		twin := r.twins[m.piece]
		if twin == nil {
			twin = standIn(m)
			o.Scope, o.Reason = KingMoves, cmp.Or(o.Reason, m.kind.String()+" moves as no man of chess does")
			if m.color != b.turn && !slices.Equal(m.threats(around), man{twin, m.square}.threats(around)) {
				return Opinion{Reason: "the rule for " + m.kind.String() + " may decide where the king can go"}, nil
			}
		}
		shown[m.square] = game.Man{Color: m.color, Kind: twin.kind}.Letter()
	}
	if o.Scope != AllMoves {
		b.last = game.Move{}
	}
	moves, err := askLibrary(&shown, b.turn, b.last, b.castling)
	if errors.Is(err, ErrBeyondLibrary) {
		return Opinion{Reason: err.Error()}, nil
	} else if err != nil {
		return Opinion{}, err
	}
	o.Moves = slices.DeleteFunc(moves, func(m game.Move) bool { return !o.covers(m) })
	return o, nil
}

// standard has the men that the library knows.
var standard = sync.OnceValue(func() *Referee { return New(game.Chess()) })

// findTwins maps each of r's pieces to the man of chess that moves alike, if any.
func (r *Referee) findTwins() {
	r.twins = make(map[*piece]*piece)
	for color, pieces := range r.pieces {
		for _, p := range pieces {
			for _, twin := range standard().pieces[color] {
				if p != nil && twin != nil && p.movesLike(twin) {
					r.twins[p] = twin
				}
			}
		}
	}
}

func (p *piece) movesLike(q *piece) bool {
	return (p.kind == game.King) == (q.kind == game.King) &&
		p.Squares == q.Squares && p.opens == q.opens &&
		slices.EqualFunc(p.routes[:], q.routes[:], slices.Equal) &&
		p.PromotionZone == q.PromotionZone &&
		slices.Equal(slices.Sorted(slices.Values(p.Promotions)), slices.Sorted(slices.Values(q.Promotions)))
}

// standIn returns a man of chess to fill the square of one that has no twin.
func standIn(m man) *piece {
	if pawn := standard().pieces[m.color][game.Pawn]; pawn.Squares.Has(m.square) {
		return pawn
	}
	return standard().pieces[m.color][game.Knight]
}

// threats returns the ways in which m could capture on the given squares.
func (m man) threats(squares game.SquareSet) []route {
	var threats []route
	for _, r := range m.routes[m.square] {
		if r.captures&squares != 0 {
			threats = append(threats, route{to: r.to, clear: r.clear})
		}
	}
	return threats
}
