package changed

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A Route is a way for a man to go from one square to another.
type Route struct {
	path            game.SquareSet // must be empty
	From, To        game.Square
	direction       uint8 // see directionOf
	length          uint8 // in squares, as a king counts them
	moves, captures bool
}

// A Fault is what makes a move illegal, apart from check.
type Fault uint8

const (
	NoFault        Fault = iota
	ThroughMan           // its path is blocked
	StrayStep            // the man has no such step, or not from there
	WrapsByIndex         // off one side, and back on the next rank, as square numbers run
	WrapsSideways        // off one side, and back on the same rank
	WrapsEndways         // off the top or the bottom, and back on the same file
	StaysPut             // it ends where it starts
	EarlyPromotion       // it promotes outside the zone
	faultCount
)

// A Piece is how a man moves, with every way in which it might be thought to.
type Piece struct {
	game.Piece
	routes  [faultCount][64][]Route
	attacks [faultCount][64]game.SquareSet // the ends of the routes that capture
}

func newPiece(kind game.Kind, rule game.Piece) *Piece {
	p := &Piece{Piece: rule}
	for from := range rule.Squares.All() {
		for _, step := range rule.Steps {
			if !step.Initial || rule.InitialZone.Has(from) {
				for _, f := range []Fault{NoFault, WrapsByIndex, WrapsSideways, WrapsEndways} {
					p.addStep(f, from, step)
				}
			}
		}
		for _, r := range p.routes[NoFault][from] {
			if r.path != 0 {
				p.add(ThroughMan, r)
			}
			if len(rule.Promotions) > 0 && !rule.PromotionZone.Has(r.To) {
				p.add(EarlyPromotion, r)
			}
		}
		p.addStrays(from)
		if kind == game.King {
			p.add(StaysPut, Route{From: from, To: from, direction: directionOf(0, 0), moves: true})
		}
	}
	return p
}

func (p *Piece) add(f Fault, r Route) {
	if !slices.Contains(p.routes[f][r.From], r) {
		p.routes[f][r.From] = append(p.routes[f][r.From], r)
	}
	if r.captures {
		p.attacks[f][r.From] |= 1 << r.To
	}
}

// addStep adds the routes of a step that stay on the board or, for a fault that
// wraps, those that leave it.
func (p *Piece) addStep(f Fault, from game.Square, step game.Step) {
	var path game.SquareSet
	for leaps := 1; leaps <= min(step.Range, 7); leaps++ {
		files, ranks := leaps*step.Leap.Files, leaps*step.Leap.Ranks
		for _, via := range step.Via {
			if s, ok := f.shift(from, files-step.Leap.Files+via.Files, ranks-step.Leap.Ranks+via.Ranks); ok {
				path |= 1 << s
			}
		}
		to, ok := f.shift(from, files, ranks)
		if !ok {
			return
		}
		if _, onBoard := NoFault.shift(from, files, ranks); onBoard == (f == NoFault) {
			p.add(f, Route{path, from, to, directionOf(files, ranks), lengthOf(files, ranks), step.Moves, step.Captures})
		}
		path |= 1 << to
	}
}

// shift returns the square at an offset, on a board that wraps as f says.
func (f Fault) shift(s game.Square, files, ranks int) (game.Square, bool) {
	file, rank := s.File()+files, s.Rank()+ranks
	switch f {
	case WrapsByIndex:
		file, rank = file&7, rank+file>>3
	case WrapsSideways:
		file &= 7
	case WrapsEndways:
		rank &= 7
	}
	return game.Square(8*rank + file), uint(file|rank) < 8
}

// addStrays adds the moves of a queen and a knight that the man lacks.
func (p *Piece) addStrays(from game.Square) {
	model := new(Piece)
	for _, d := range directions {
		step := game.Step{Leap: d.Offset, Range: 7, Moves: true, Captures: true}
		if lengthOf(d.Files, d.Ranks) > 1 {
			step.Range = 1
		}
		model.addStep(NoFault, from, step)
	}
	for _, stray := range model.routes[NoFault][from] {
		for _, r := range p.routes[NoFault][from] {
			if r.To == stray.To {
				stray.moves, stray.captures = stray.moves && !r.moves, stray.captures && !r.captures
			}
		}
		if stray.moves || stray.captures {
			p.add(StrayStep, stray)
		}
	}
}

// open reports whether the men on the board leave r as the fault needs it.
func (r *Route) open(f Fault, occupied game.SquareSet) bool {
	return (r.path&occupied == 0) != (f == ThroughMan)
}

// A direction is named as White sees the board.
type direction struct {
	game.Offset
	name string
}

// directions are a rook's four, a bishop's four and a knight's eight.
var directions = []direction{
	{game.Offset{Files: 0, Ranks: 1}, "straight up"},
	{game.Offset{Files: 0, Ranks: -1}, "straight down"},
	{game.Offset{Files: -1, Ranks: 0}, "straight left"},
	{game.Offset{Files: 1, Ranks: 0}, "straight right"},
	{game.Offset{Files: -1, Ranks: 1}, "up and to the left"},
	{game.Offset{Files: 1, Ranks: 1}, "up and to the right"},
	{game.Offset{Files: -1, Ranks: -1}, "down and to the left"},
	{game.Offset{Files: 1, Ranks: -1}, "down and to the right"},
	{game.Offset{Files: -1, Ranks: 2}, "two up and one left"},
	{game.Offset{Files: 1, Ranks: 2}, "two up and one right"},
	{game.Offset{Files: -1, Ranks: -2}, "two down and one left"},
	{game.Offset{Files: 1, Ranks: -2}, "two down and one right"},
	{game.Offset{Files: -2, Ranks: 1}, "one up and two left"},
	{game.Offset{Files: 2, Ranks: 1}, "one up and two right"},
	{game.Offset{Files: -2, Ranks: -1}, "one down and two left"},
	{game.Offset{Files: 2, Ranks: -1}, "one down and two right"},
}

// directionOf returns the index in directions of the one that an offset follows,
// or len(directions) if there is none.
func directionOf(files, ranks int) uint8 {
	for i, d := range directions {
		if d.Files*ranks == d.Ranks*files && d.Files*files+d.Ranks*ranks > 0 {
			return uint8(i)
		}
	}
	return uint8(len(directions))
}

func lengthOf(files, ranks int) uint8 { return uint8(max(files, -files, ranks, -ranks)) }

func distance(a, b game.Square) int { return int(lengthOf(a.File()-b.File(), a.Rank()-b.Rank())) }

// A PieceID numbers the kinds of both colours.
type PieceID uint8

const kindCount = 26

func idOf(c game.Color, k game.Kind) PieceID { return PieceID(c)*kindCount + PieceID(k-'A') }

func (id PieceID) color() game.Color { return game.Color(id / kindCount) }
func (id PieceID) kind() game.Kind   { return game.Kind(id%kindCount) + 'A' }

func (id PieceID) String() string { return id.color().String() + "'s " + kindName(id.kind()) }

func kindName(k game.Kind) string {
	names := map[game.Kind]string{
		game.King: "king", game.Queen: "queen", game.Rook: "rook",
		game.Bishop: "bishop", game.Knight: "knight", game.Pawn: "pawn",
	}
	if name, ok := names[k]; ok {
		return name
	}
	return "man " + k.String()
}
