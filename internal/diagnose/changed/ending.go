package changed

import (
	"cmp"
	"context"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// MaxMen is the most men in an ending whose roots are sought. The method keeps
// several values for every placement of the men.
const MaxMen = 4

// Tables know the right values.
type Tables interface {
	ProbeSheet(ctx context.Context, sheet *game.BitSheet, at game.Layout) error
}

// An Endings is the ending under test, and those that its moves lead to.
type Endings struct {
	Rules   *game.Rules
	Referee *oracle.Referee
	Main    *Ending
	known   map[game.Material]*Ending
	Right   *Model // the game unchanged
	probe   func(*game.BitSheet, game.Layout) error
	stop    func() error
	Err     error // the first from probe or stop, after which values mean nothing
	Effort  int   // positions valued so far
}

func NewEndings(ctx context.Context, rules *game.Rules, tables Tables, m game.Material) *Endings {
	all := &Endings{
		Rules: rules, Referee: oracle.New(rules), known: make(map[game.Material]*Ending), stop: ctx.Err,
		probe: func(sheet *game.BitSheet, at game.Layout) error { return tables.ProbeSheet(ctx, sheet, at) },
	}
	all.Right = &Model{rules: rules}
	for _, color := range []game.Color{game.White, game.Black} {
		for _, kind := range append([]game.Kind{game.King}, rules.Kinds()...) {
			if rule, ok := rules.Piece(color, kind); ok {
				all.Right.Pieces[idOf(color, kind)] = newPiece(kind, rule)
			}
		}
	}
	all.Main = all.Of(m)
	return all
}

// Stopped reports whether work should end, for the cause in Err.
func (all *Endings) Stopped() bool {
	all.Err = cmp.Or(all.Err, all.stop())
	return all.Err != nil
}

// An Ending numbers the positions of one material.
type Ending struct {
	All      *Endings
	Material game.Material
	Men      []PieceID    // in the order of the material
	king     [2]int       // by colour, as an index of men
	count    [2]int       // of men, by colour
	role     [MaxMen]int8 // which man is each of the main ending's, or -1
	likeMan  int          // the second of two like men, or 0
	TurnBit  Node

	RightScores []Score // filled on demand
	exits       []*exit

	// A mistake can bring mates into an ending that has none, where many programs do
	// not look for them. In such an ending, this says where the program sees none.
	OverlooksMate func(Node) bool

	// Positions with a right to capture en passant are numbered after the others.
	enPassants  []enPassant
	enPassantOf map[Node][]Node
}

// A Node numbers a position of an ending: six bits for each man's square, and then
// one for the side to move. Like men may come in either order.
type Node int32

// An enPassant is a position with a right to capture en passant.
type enPassant struct {
	plain    Node
	last     game.Move
	captures []Move
}

func (all *Endings) Of(m game.Material) *Ending {
	if e := all.known[m]; e != nil {
		return e
	}
	e := &Ending{All: all, Material: m, TurnBit: 1 << (6 * m.Len())}
	for i, man := range m.Men() {
		e.Men = append(e.Men, idOf(man.Color, man.Kind))
		e.count[man.Color]++
		if i > 0 && e.Men[i] == e.Men[i-1] {
			e.likeMan = i
		}
		if man.Kind == game.King {
			e.king[man.Color] = i
		}
	}
	e.role = [MaxMen]int8{-1, -1, -1, -1}
	for i, id := range cmp.Or(all.Main, e).Men {
		e.role[i] = int8(slices.Index(e.Men, id))
	}
	e.RightScores = make([]Score, 2*e.TurnBit)
	all.known[m] = e
	return e
}

func (e *Ending) Size() Node { return Node(len(e.RightScores)) }

// Right returns the true score of a node.
func (e *Ending) Right(n Node) Score {
	if e.RightScores[n] == Unset {
		e.fetchSheet(n)
	}
	return e.RightScores[n]
}

// HasMate reports whether some position is lost in no plies. All must have been fetched.
func (e *Ending) HasMate() bool { return slices.Contains(e.RightScores, Lost) }

// fetchSheet looks up the nodes that differ from n only in the kings' squares.
func (e *Ending) fetchSheet(n Node) {
	p := e.Position(n)
	layout := game.Layout{Turn: p.Turn}
	var taken game.SquareSet
	possible := true
	for i, id := range e.Men {
		if id.kind() != game.King {
			possible = possible && !taken.Has(p.at[i]) && e.All.Right.Pieces[id].Squares.Has(p.at[i])
			taken |= 1 << p.at[i]
			layout.Men = append(layout.Men, game.Man{Color: id.color(), Kind: id.kind(), Square: p.at[i]})
		}
	}
	var sheet game.BitSheet
	if possible && e.All.Err == nil {
		e.All.Err = e.All.probe(&sheet, layout)
	}
	for white := range game.Square(64) {
		for black := range game.Square(64) {
			e.RightScores[n.with(e.king[game.White], white).with(e.king[game.Black], black)] = ScoreOf(sheet.Value(white, black))
		}
	}
}

// with returns the node in which one man stands elsewhere.
func (n Node) with(man int, s game.Square) Node { return n&^(63<<(6*man)) | Node(s)<<(6*man) }

// NodeOf returns the node of p's men and side to move.
func NodeOf(p game.Position) Node {
	n := Node(p.Turn()) << (6 * p.Len())
	for i := range p.Len() {
		n = n.with(i, p.Man(i).Square)
	}
	return n
}

// Canonical returns the node with like men in the order of their squares, which is
// the one of a position's nodes that is counted.
func (e *Ending) Canonical(n Node) Node {
	if e.likeMan != 0 && n < 2*e.TurnBit {
		a, b := game.Square(n>>(6*e.likeMan-6)&63), game.Square(n>>(6*e.likeMan)&63)
		return n.with(e.likeMan-1, min(a, b)).with(e.likeMan, max(a, b))
	}
	return n
}

// A Position is a node spelled out. It need not be legal.
type Position struct {
	in        *Ending
	enPassant *enPassant
	occupied  game.SquareSet
	plain     Node // without the right to capture en passant
	at        [MaxMen]game.Square
	Turn      game.Color
}

func (e *Ending) Position(n Node) Position {
	p := Position{in: e, plain: n}
	if n >= 2*e.TurnBit {
		p.enPassant = &e.enPassants[n-2*e.TurnBit]
		p.plain = p.enPassant.plain
	}
	rest := p.plain
	for i := range e.Men {
		p.at[i] = game.Square(rest & 63)
		p.occupied |= 1 << p.at[i]
		rest >>= 6
	}
	p.Turn = game.Color(rest)
	return p
}

// manAt returns the index of the man on an occupied square.
func (p *Position) manAt(s game.Square) int { return slices.Index(p.at[:], s) }

func (p *Position) king(c game.Color) game.Square { return p.at[p.in.king[c]] }

// Public returns p, whose men must be on distinct squares, in the shared vocabulary.
func (p *Position) Public() game.Position {
	men := p.in.Material.Men()
	for i := range men {
		men[i].Square = p.at[i]
	}
	public, _ := game.NewPosition(p.Turn, men...)
	if p.enPassant != nil {
		return public.WithEnPassant(p.enPassant.last)
	}
	return public
}

// Nobody is the index of a man who is not there.
const Nobody = -1

// A Move is a man's route in some position.
type Move struct {
	*Route
	man, victim int8
	Promotion   game.Kind
}

// An exit is a change of material.
type exit struct {
	man, victim int8
	promotion   game.Kind
	to          *Ending
	sources     []int // which of the old men each of the new ones is
}

// Play returns the position after a move.
func (p *Position) Play(m Move) (*Ending, Node) {
	e := p.in
	if m.victim == Nobody && m.Promotion == 0 {
		n := p.plain.with(int(m.man), m.To) ^ e.TurnBit
		if m.length > 1 && len(e.enPassants) > 0 {
			for _, passed := range e.enPassantOf[n] {
				if e.enPassants[passed-2*e.TurnBit].last == (game.Move{From: m.From, To: m.To}) {
					return e, passed
				}
			}
		}
		return e, n
	}
	x, at := e.exit(m), p.at
	at[m.man] = m.To
	n := Node(p.Turn.Other()) * x.to.TurnBit
	for i, source := range x.sources {
		n = n.with(i, at[source])
	}
	return x.to, n
}

func (e *Ending) exit(m Move) *exit {
	for _, x := range e.exits {
		if x.man == m.man && x.victim == m.victim && x.promotion == m.Promotion {
			return x
		}
	}
	// Each man stands on the square of his index, to be known again after sorting.
	men := e.Material.Men()
	for i := range men {
		men[i].Square = game.Square(i)
	}
	men[m.man].Kind = cmp.Or(m.Promotion, men[m.man].Kind)
	men = slices.DeleteFunc(men, func(man game.Man) bool { return int8(man.Square) == m.victim })
	sorted, _ := game.NewPosition(game.White, men...) // no king is ever captured
	x := &exit{man: m.man, victim: m.victim, promotion: m.Promotion, to: e.All.Of(sorted.Material())}
	for man := range sorted.Men() {
		x.sources = append(x.sources, int(man.Square))
	}
	e.exits = append(e.exits, x)
	return x
}

// AddEnPassant numbers a position in which a capture en passant is legal.
func (e *Ending) AddEnPassant(public game.Position, right Score) {
	last, _ := public.EnPassant()
	added := enPassant{plain: NodeOf(public), last: last}
	p := e.Position(added.plain)
	ordinary := e.All.Referee.Moves(p.Public())
	for _, m := range e.All.Referee.Moves(public) {
		if !slices.Contains(ordinary, m) {
			files, ranks := m.To.File()-m.From.File(), m.To.Rank()-m.From.Rank()
			r := &Route{From: m.From, To: m.To, direction: directionOf(files, ranks), length: lengthOf(files, ranks)}
			added.captures = append(added.captures, Move{r, int8(p.manAt(m.From)), int8(p.manAt(last.To)), m.Promotion})
		}
	}
	if e.enPassantOf == nil {
		e.enPassantOf = make(map[Node][]Node)
	}
	e.enPassantOf[added.plain] = append(e.enPassantOf[added.plain], e.Size())
	e.enPassants, e.RightScores = append(e.enPassants, added), append(e.RightScores, right)
}
