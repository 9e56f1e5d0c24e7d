package retro

import (
	"math/bits"

	"github.com/crosscheck/crosscheck/game"
)

// A link is a move that the positions of one row make into another.
type link struct {
	// For a king's move, where it may land. For any other, where the kings may
	// stand. Both are as seen in the row that the link leads to.
	squares uint64
	row     uint32
	route   route
}

// A route says how a link is followed: by which symmetry, and whether a king is
// what moves.
type route uint8

const byKing route = 1

// routes is how many there are.
const routes = 16

func routeOf(g symmetry) route     { return route(g) << 1 }
func (r route) symmetry() symmetry { return symmetry(r >> 1) }

// appendByRoute appends links so that those with one route are together, and among
// them those to exits come last.
func appendByRoute(sorted, links []link, firstExit int) []link {
	rank := func(l link) int { return 2*int(l.route) + int(flag(int(l.row) >= firstExit)) }
	var next [2*routes + 1]int
	for _, l := range links {
		next[rank(l)+1]++
	}
	next[0] = len(sorted)
	for r := range 2 * routes {
		next[r+1] += next[r]
	}
	sorted = append(sorted, links...)
	for _, l := range links {
		sorted[next[rank(l)]] = l
		next[rank(l)]++
	}
	return sorted
}

// An unmover holds the rows in which moves are taken back.
type unmover struct {
	sum, transposed, flipped row
}

// unmove returns the positions in which turn has a link into rows. They need not
// be legal. The result is valid until the next call.
func (u *unmover) unmove(turn game.Color, links []link, rows []row) *row {
	u.sum = row{}
	transposing := false
	for len(links) > 0 {
		// Most links have the first route, which so takes no search.
		route, first := links[len(links)-1].route, 0
		if links[0].route != route {
			for first = len(links) - 1; links[first-1].route == route; {
				first--
			}
		}
		// Flips come off a route at a time, and the transposition once for all.
		target := &u.sum
		if route.symmetry()&transpose != 0 {
			if target = &u.transposed; !transposing {
				u.transposed, transposing = row{}, true
			}
		}
		if flips := route.symmetry() &^ transpose; flips == identity {
			target.addRoute(turn, links[first:], rows)
		} else {
			u.flipped = row{}
			u.flipped.addRoute(turn, links[first:], rows)
			target.addImage(&u.flipped, flips)
		}
		links = links[:first]
	}
	if transposing {
		u.sum.addImage(&u.transposed, transpose)
	}
	return &u.sum
}

// addRoute un-moves links that share a route, and leaves its symmetry in place.
func (r *row) addRoute(turn game.Color, links []link, rows []row) {
	switch {
	case links[0].route&byKing == 0:
		r.addLinked(rows, links)
	case turn == game.Black:
		r.addBlackLinked(rows, links)
	default:
		for _, l := range links {
			if l.squares == everySquare {
				r.addWhiteSteps(&rows[l.row])
			} else {
				r.addWhiteStepsOnto(&rows[l.row], bits.TrailingZeros64(l.squares))
			}
		}
	}
}
