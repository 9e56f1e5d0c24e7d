package retro

import "github.com/crosscheck/crosscheck/game"

// A Summary counts an ending's legal positions with one side to move, by that
// side's result. Every placement counts, with no reduction by symmetry; two like
// men swapped are one position; and none has a right to castle or to capture en
// passant.
type Summary struct {
	Wins, Draws, Losses int64

	// Longest is the most plies of any win or loss, and Deepest is a position
	// that takes them. Both are zero if every position is a draw.
	Longest int
	Deepest game.Position

	// Histogram has a bucket for each distance that occurs, shortest first.
	Histogram []Bucket
}

// A Bucket counts the positions at one distance from the end.
type Bucket struct {
	Plies        int
	Wins, Losses int64
}

// Summary counts the positions in which turn is to move.
func (t *Table) Summary(turn game.Color) Summary {
	c := &t.sides[t.storedColor(turn)]
	var s Summary
	for plies := range max(len(c.counts[won]), len(c.counts[lost])) {
		b := Bucket{Plies: plies, Wins: c.count(won, plies), Losses: c.count(lost, plies)}
		if b.Wins+b.Losses > 0 {
			s.Wins, s.Losses, s.Longest = s.Wins+b.Wins, s.Losses+b.Losses, plies
			s.Histogram = append(s.Histogram, b)
		}
	}
	s.Draws = c.legal - s.Wins - s.Losses
	if d := c.deepest; d.horizon > 0 {
		men, k := newSetup(t.men, rowKey{squares: t.turned().placement(d.squares)}), t.storedKings(d.kings)
		s.Deepest = men.position(turn, k)
	}
	return s
}

// A census counts the positions of a table with one side to move.
type census struct {
	legal int64
	// By verdict and plies. A count can be zero where only positions with a right
	// to capture en passant are that far.
	counts  [2][]int64
	deepest deepest
}

// deepest is the first position, in the order of rows, at the longest distance.
type deepest struct {
	horizon int // one more than its distance, or zero if there is none
	row     uint32
	squares placement
	kings   kings
}

func (c *census) count(v verdict, plies int) int64 {
	if plies >= len(c.counts[v]) {
		return 0
	}
	return c.counts[v][plies]
}

func (c *census) add(v verdict, plies int, positions int64) {
	for len(c.counts[v]) <= plies {
		c.counts[v] = append(c.counts[v], 0)
	}
	c.counts[v][plies] += positions
}

// consider looks for the deepest position in the record of a row.
func (c *census) consider(r record, row uint32, squares placement) {
	if k, plies, ok := r.farthest(); ok {
		c.deepen(deepest{plies + 1, row, squares, k})
	}
}

func (c *census) deepen(d deepest) {
	if d.horizon > c.deepest.horizon || d.horizon == c.deepest.horizon && d.row < c.deepest.row {
		c.deepest = d
	}
}

func (c *census) merge(other *census) {
	c.legal += other.legal
	for _, v := range verdicts {
		for plies, positions := range other.counts[v] {
			c.add(v, plies, positions)
		}
	}
	c.deepen(other.deepest)
}
