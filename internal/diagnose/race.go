package diagnose

import (
	"context"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/contest"
	"github.com/crosscheck/crosscheck/oracle"
	"github.com/crosscheck/crosscheck/retro"
)

// A goal is where a solver stops and says that White has won.
type goal uint8

const (
	mate             goal = iota
	anyPromotion          // even of a pawn that is lost at once
	winningPromotion      // one that really wins
)

// A node numbers a kpk position: the side to move, then each man's square.
type node int32

const (
	blackToMove node = 1 << 18
	nodeCount        = 2 * blackToMove
)

func shiftOf(man int) int { return 6 * man }

func nodeOf(p game.Position) node {
	n := node(p.Turn()) * blackToMove
	for i := range p.Len() {
		n |= node(p.Man(i).Square) << shiftOf(i)
	}
	return n
}

func (n node) square(man int) game.Square { return game.Square(n >> shiftOf(man) & 63) }

// after returns the node that a move leads to, if it is no capture or promotion.
func (n node) after(m game.Move) node {
	for man := whiteKing; man <= blackKing; man++ {
		if n.square(man) == m.From {
			n ^= node(m.From^m.To) << shiftOf(man)
			break
		}
	}
	return n ^ blackToMove
}

// A graph holds the moves of every kpk position, backward.
type graph struct {
	values  []game.Value // unknown for no legal position, and drawn until proved won
	escapes []int8       // Black's moves that are not yet known to lose
	won     []node       // in order of distance

	// Each node's predecessors are a list that runs through edges. Zero ends it.
	newest []int32
	edges  []edge
}

type edge struct {
	from  node
	older int32
}

// race solves the game that ends at a promotion, which no change of rules can
// describe. Its distances are the plies to that promotion.
func race(ctx context.Context, rules *game.Rules, tables *retro.Tablebase, to goal) (valuer, error) {
	g := graph{
		values:  make([]game.Value, nodeCount),
		escapes: make([]int8, nodeCount),
		newest:  make([]int32, nodeCount),
		edges:   make([]edge, 1, 5*nodeCount),
	}
	referee := oracle.New(rules)
	var promoting []node
	for p := range referee.Positions(contest.Material()) {
		n, moves := nodeOf(p), referee.Moves(p)
		g.add(n, moves)
		if p.Turn() == game.Black && len(moves) == 0 && (referee.InCheck(p) || rules.Stalemate() == game.Loss) {
			g.win(n, 0)
		}
		reached, err := to.reached(ctx, referee, tables, p, moves)
		if err != nil {
			return nil, err
		}
		if reached {
			promoting = append(promoting, n)
		}
	}
	for _, n := range promoting {
		g.win(n, 1)
	}
	g.spread()
	values := g.values
	return func(p game.Position) game.Value { return values[nodeOf(p)] }, ctx.Err()
}

// reached reports whether one of the moves of p is a promotion that meets the goal.
func (to goal) reached(ctx context.Context, referee *oracle.Referee, tables *retro.Tablebase, p game.Position, moves []game.Move) (bool, error) {
	for _, m := range moves {
		if m.Promotion == 0 {
			continue
		}
		if to == anyPromotion {
			return true, nil
		}
		next, err := referee.Play(p, m)
		if err != nil {
			return false, err
		}
		if value, err := tables.Probe(ctx, next); err != nil || value.Result == game.Loss {
			return err == nil, err
		}
	}
	return false, nil
}

func (g *graph) add(n node, moves []game.Move) {
	g.values[n].Result = game.Draw
	g.escapes[n] = int8(len(moves))
	for _, m := range moves {
		if m.Promotion == 0 && m.To != n.square(whitePawn) {
			next := n.after(m)
			g.edges = append(g.edges, edge{n, g.newest[next]})
			g.newest[next] = int32(len(g.edges) - 1)
		}
	}
}

// win records that White wins at n.
func (g *graph) win(n node, plies int) {
	g.values[n] = game.Value{Result: game.Win, Plies: plies}
	if n&blackToMove != 0 {
		g.values[n].Result = game.Loss
	}
	g.won = append(g.won, n)
}

// spread carries the wins backward until there are no more.
func (g *graph) spread() {
	for i := 0; i < len(g.won); i++ {
		n := g.won[i]
		for e := g.newest[n]; e != 0; e = g.edges[e].older {
			from := g.edges[e].from
			g.escapes[from]--
			if g.values[from].Result == game.Draw && (from&blackToMove == 0 || g.escapes[from] == 0) {
				g.win(from, g.values[n].Plies+1)
			}
		}
	}
}
