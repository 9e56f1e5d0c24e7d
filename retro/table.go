package retro

import (
	"fmt"

	"github.com/crosscheck/crosscheck/game"
)

// A Table holds the value of every position of one ending. It is immutable.
type Table struct {
	rules *game.Rules
	index *index
	sides [2]tableSide // by the side to move
}

type tableSide struct {
	records []record // by row
	legal   int64
	// By verdict and plies, up to the longest that a record holds. A count can
	// be zero where only positions with an en passant right are that far.
	counts [2][]int64
}

// newTable returns a table with an index and no values yet.
func (a *army) newTable(m game.Material) *Table { return &Table{rules: a.rules, index: a.newIndex(m)} }

// Probe returns the value of p, which must have the table's material. An error
// for an illegal position wraps [game.ErrIllegal].
func (t *Table) Probe(p game.Position) (game.Value, error) {
	if p.Material() != t.index.material {
		return game.Value{}, fmt.Errorf("the table of %v has no position of %v", t.index.material, p.Material())
	}
	slot, white, black := t.index.locate(p)
	if last, exposed := p.EnPassant(); exposed || slot == 0 {
		if err := t.rules.Validate(p); err != nil {
			return game.Value{}, err
		}
		slot = t.index.withRight(slot, last)
	}
	images := &squareImages[slot.symmetry()]
	value := t.sides[p.Turn()].records[slot.row()].value(images[white], images[black])
	if value.Result == game.Unknown {
		return value, errWaiterInCheck[p.Turn()]
	}
	return value, nil
}

// A Sheet holds a value for each square of the white king, and then of the black.
type Sheet [64][64]game.Value

// ProbeKings sets sheet to the values of all the positions in which turn is to
// move and the men other than the kings stand as given, with no right to capture
// en passant. An illegal position gets the zero value. This is many times as fast
// as probing each.
func (t *Table) ProbeKings(sheet *Sheet, turn game.Color, others ...game.Man) error {
	m, err := game.NewMaterial(append([]game.Man{{Color: game.White, Kind: game.King}, {Color: game.Black, Kind: game.King}}, others...)...)
	if err != nil || m != t.index.material || turn > game.Black {
		return fmt.Errorf("the table of %v has no positions of those men", t.index.material)
	}
	slot := t.index.find(t.index.keyOfMen(others))
	if slot == 0 {
		*sheet = Sheet{}
		return nil
	}
	record, images := &t.sides[turn].records[slot.row()], &squareImages[slot.symmetry()]
	var stored [64]game.Value
	for white := range sheet {
		record.values(images[white], &stored)
		for black, image := range images {
			sheet[white][black] = stored[image%64]
		}
	}
	return nil
}

// errWaiterInCheck is by the side to move. It is made once, for callers that
// find the legal positions by probing placements.
var errWaiterInCheck = [2]error{
	game.White: fmt.Errorf("%w: Black is in check with White to move", game.ErrIllegal),
	game.Black: fmt.Errorf("%w: White is in check with Black to move", game.ErrIllegal),
}

// A Summary counts an ending's legal positions with one side to move, by that
// side's result. Every placement counts, with no reduction by symmetry; two like
// men swapped are one position; and none has a right to capture en passant.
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
	side := &t.sides[turn]
	var s Summary
	for plies := range side.horizon() {
		b := Bucket{Plies: plies, Wins: side.count(won, plies), Losses: side.count(lost, plies)}
		if b.Wins+b.Losses > 0 {
			s.Wins, s.Losses, s.Longest = s.Wins+b.Wins, s.Losses+b.Losses, plies
			s.Histogram = append(s.Histogram, b)
		}
	}
	s.Draws = side.legal - s.Wins - s.Losses
	s.Deepest = t.firstAt(turn, s.Longest)
	return s
}

// firstAt returns the first position that is won or lost in so many plies.
func (t *Table) firstAt(turn game.Color, plies int) game.Position {
	var matches row
	for id := range t.index.weights {
		if r := &t.sides[turn].records[id]; r.match(&matches, won, plies) || r.match(&matches, lost, plies) {
			s := t.index.setup(t.index.rows[id])
			for k := range matches.all {
				return s.position(turn, k)
			}
		}
	}
	return game.Position{}
}

// horizon is one more than the longest distance.
func (s *tableSide) horizon() int { return max(len(s.counts[won]), len(s.counts[lost])) }

func (s *tableSide) count(v verdict, plies int) int64 {
	if plies >= len(s.counts[v]) {
		return 0
	}
	return s.counts[v][plies]
}

// bytes returns the memory that the table's rows take.
func (t *Table) bytes() (n int64) {
	for _, side := range t.sides {
		for i := range side.records {
			n += int64(side.records[i].bytes())
		}
	}
	return n
}
