package diagnose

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

// An endings is the ending under test, and those that its moves lead to.
type endings struct {
	rules   *game.Rules
	referee *oracle.Referee
	main    *ending
	known   map[game.Material]*ending
	right   *model // the game unchanged
	probe   func(*game.BitSheet, game.Layout) error
	stop    func() error
	err     error // the first from probe or stop, after which values mean nothing
	effort  int   // positions valued so far
}

func newEndings(ctx context.Context, rules *game.Rules, tables Tables, m game.Material) *endings {
	all := &endings{
		rules: rules, referee: oracle.New(rules), known: make(map[game.Material]*ending), stop: ctx.Err,
		probe: func(sheet *game.BitSheet, at game.Layout) error { return tables.ProbeSheet(ctx, sheet, at) },
	}
	all.right = &model{rules: rules}
	for _, color := range []game.Color{game.White, game.Black} {
		for _, kind := range append([]game.Kind{game.King}, rules.Kinds()...) {
			if rule, ok := rules.Piece(color, kind); ok {
				all.right.pieces[idOf(color, kind)] = newPiece(kind, rule)
			}
		}
	}
	all.main = all.of(m)
	return all
}

// stopped reports whether work should end, for the cause in err.
func (all *endings) stopped() bool {
	all.err = cmp.Or(all.err, all.stop())
	return all.err != nil
}

// An ending numbers the positions of one material.
type ending struct {
	all      *endings
	material game.Material
	men      []pieceID    // in the order of the material
	king     [2]int       // by colour, as an index of men
	count    [2]int       // of men, by colour
	role     [MaxMen]int8 // which man is each of the main ending's, or -1
	likeMan  int          // the second of two like men, or 0
	turnBit  node

	rightScores []score // filled on demand
	exits       []*exit

	// A mistake can bring mates into an ending that has none, where many programs do
	// not look for them. In such an ending, this says where the program sees none.
	overlooksMate func(node) bool

	// Positions with a right to capture en passant are numbered after the others.
	enPassants  []enPassant
	enPassantOf map[node][]node
}

// A node numbers a position of an ending: six bits for each man's square, and then
// one for the side to move. Like men may come in either order.
type node int32

// An enPassant is a position with a right to capture en passant.
type enPassant struct {
	plain    node
	last     game.Move
	captures []move
}

func (all *endings) of(m game.Material) *ending {
	if e := all.known[m]; e != nil {
		return e
	}
	e := &ending{all: all, material: m, turnBit: 1 << (6 * m.Len())}
	for i, man := range m.Men() {
		e.men = append(e.men, idOf(man.Color, man.Kind))
		e.count[man.Color]++
		if i > 0 && e.men[i] == e.men[i-1] {
			e.likeMan = i
		}
		if man.Kind == game.King {
			e.king[man.Color] = i
		}
	}
	e.role = [MaxMen]int8{-1, -1, -1, -1}
	for i, id := range cmp.Or(all.main, e).men {
		e.role[i] = int8(slices.Index(e.men, id))
	}
	e.rightScores = make([]score, 2*e.turnBit)
	all.known[m] = e
	return e
}

func (e *ending) size() node { return node(len(e.rightScores)) }

// right returns the true score of a node.
func (e *ending) right(n node) score {
	if e.rightScores[n] == unset {
		e.fetchSheet(n)
	}
	return e.rightScores[n]
}

// hasMate reports whether some position is lost in no plies. All must have been fetched.
func (e *ending) hasMate() bool { return slices.Contains(e.rightScores, lost) }

// fetchSheet looks up the nodes that differ from n only in the kings' squares.
func (e *ending) fetchSheet(n node) {
	p := e.position(n)
	layout := game.Layout{Turn: p.turn}
	var taken game.SquareSet
	possible := true
	for i, id := range e.men {
		if id.kind() != game.King {
			possible = possible && !taken.Has(p.at[i]) && e.all.right.pieces[id].Squares.Has(p.at[i])
			taken |= 1 << p.at[i]
			layout.Men = append(layout.Men, game.Man{Color: id.color(), Kind: id.kind(), Square: p.at[i]})
		}
	}
	var sheet game.BitSheet
	if possible && e.all.err == nil {
		e.all.err = e.all.probe(&sheet, layout)
	}
	for white := range game.Square(64) {
		for black := range game.Square(64) {
			e.rightScores[n.with(e.king[game.White], white).with(e.king[game.Black], black)] = scoreOf(sheet.Value(white, black))
		}
	}
}

// with returns the node in which one man stands elsewhere.
func (n node) with(man int, s game.Square) node { return n&^(63<<(6*man)) | node(s)<<(6*man) }

// nodeOf returns the node of p's men and side to move.
func nodeOf(p game.Position) node {
	n := node(p.Turn()) << (6 * p.Len())
	for i := range p.Len() {
		n = n.with(i, p.Man(i).Square)
	}
	return n
}

// canonical returns the node with like men in the order of their squares, which is
// the one of a position's nodes that is counted.
func (e *ending) canonical(n node) node {
	if e.likeMan != 0 && n < 2*e.turnBit {
		a, b := game.Square(n>>(6*e.likeMan-6)&63), game.Square(n>>(6*e.likeMan)&63)
		return n.with(e.likeMan-1, min(a, b)).with(e.likeMan, max(a, b))
	}
	return n
}

// A position is a node spelled out. It need not be legal.
type position struct {
	in        *ending
	enPassant *enPassant
	occupied  game.SquareSet
	plain     node // without the right to capture en passant
	at        [MaxMen]game.Square
	turn      game.Color
}

func (e *ending) position(n node) position {
	p := position{in: e, plain: n}
	if n >= 2*e.turnBit {
		p.enPassant = &e.enPassants[n-2*e.turnBit]
		p.plain = p.enPassant.plain
	}
	rest := p.plain
	for i := range e.men {
		p.at[i] = game.Square(rest & 63)
		p.occupied |= 1 << p.at[i]
		rest >>= 6
	}
	p.turn = game.Color(rest)
	return p
}

// manAt returns the index of the man on an occupied square.
func (p *position) manAt(s game.Square) int { return slices.Index(p.at[:], s) }

func (p *position) king(c game.Color) game.Square { return p.at[p.in.king[c]] }

// public returns p, whose men must be on distinct squares, in the shared vocabulary.
func (p *position) public() game.Position {
	men := p.in.material.Men()
	for i := range men {
		men[i].Square = p.at[i]
	}
	public, _ := game.NewPosition(p.turn, men...)
	if p.enPassant != nil {
		return public.WithEnPassant(p.enPassant.last)
	}
	return public
}

const nobody = -1

// A move is a man's route in some position.
type move struct {
	*route
	man, victim int8
	promotion   game.Kind
}

// An exit is a change of material.
type exit struct {
	man, victim int8
	promotion   game.Kind
	to          *ending
	sources     []int // which of the old men each of the new ones is
}

// play returns the position after a move.
func (p *position) play(m move) (*ending, node) {
	e := p.in
	if m.victim == nobody && m.promotion == 0 {
		n := p.plain.with(int(m.man), m.to) ^ e.turnBit
		if m.length > 1 && len(e.enPassants) > 0 {
			for _, passed := range e.enPassantOf[n] {
				if e.enPassants[passed-2*e.turnBit].last == (game.Move{From: m.from, To: m.to}) {
					return e, passed
				}
			}
		}
		return e, n
	}
	x, at := e.exit(m), p.at
	at[m.man] = m.to
	n := node(p.turn.Other()) * x.to.turnBit
	for i, source := range x.sources {
		n = n.with(i, at[source])
	}
	return x.to, n
}

func (e *ending) exit(m move) *exit {
	for _, x := range e.exits {
		if x.man == m.man && x.victim == m.victim && x.promotion == m.promotion {
			return x
		}
	}
	// Each man stands on the square of his index, to be known again after sorting.
	men := e.material.Men()
	for i := range men {
		men[i].Square = game.Square(i)
	}
	men[m.man].Kind = cmp.Or(m.promotion, men[m.man].Kind)
	men = slices.DeleteFunc(men, func(man game.Man) bool { return int8(man.Square) == m.victim })
	sorted, _ := game.NewPosition(game.White, men...) // no king is ever captured
	x := &exit{man: m.man, victim: m.victim, promotion: m.promotion, to: e.all.of(sorted.Material())}
	for man := range sorted.Men() {
		x.sources = append(x.sources, int(man.Square))
	}
	e.exits = append(e.exits, x)
	return x
}
