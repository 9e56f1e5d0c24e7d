package retro

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/crosscheck/crosscheck/game"
)

// A Table holds the value of every position of one ending. Its values never
// change, and it is safe for concurrent use. Those that do not fit in memory are
// read from disk as they are needed, so a probe can fail for that reason too.
type Table struct {
	*contents
	set    *pieceSet
	ending ending

	// A swapped table shares the contents of its twin, and reads them with the
	// colours swapped and the board turned.
	swapped bool
	men     []*piece // its own pieces, in the order of the contents'

	// places gives, for each man of a position, its place among the contents'
	// pieces. The kings' places come after those.
	places []uint8
}

// contents are the values of an ending as they were solved.
type contents struct {
	pieces []*piece // in the order of a key's squares
	rows   interface{ find(rowKey) slot }
	blocks *blockStore
	packed *packedRows // nil unless the blocks are those of a packed file
	sides  [2]census   // by the side to move

	path    string // empty unless the table is in the folder
	digest  [sha256.Size]byte
	checked atomic.Bool // the whole file has been seen to have that digest
}

func (c *contents) record(turn game.Color, row uint32) (record, error) {
	if c.packed != nil {
		return c.packed.record(turn, row)
	}
	return c.blocks.record(turn, row)
}

func (ps *pieceSet) newTable(e ending, c *contents) *Table {
	t := &Table{contents: c, set: ps, ending: e, swapped: endingOf(c.pieces) != e, men: slices.Clone(c.pieces)}
	if t.swapped {
		for i, p := range c.pieces {
			t.men[i] = ps.piece(p.color.Other(), p.kind)
		}
	}
	unplaced := slices.Clone(t.men)
	for _, man := range e.material.Men() {
		place := maxPieces + int(t.storedColor(man.Color))
		if man.Kind != game.King {
			place = slices.IndexFunc(unplaced, func(p *piece) bool { return p != nil && p.color == man.Color && p.kind == man.Kind })
			unplaced[place] = nil
		}
		t.places = append(t.places, uint8(place))
	}
	return t
}

// storedColor, turned and storedKings each map from the table to its contents, and back.

func (t *Table) storedColor(c game.Color) game.Color { return c ^ game.Color(flag(t.swapped)) }
func (t *Table) turned() symmetry                    { return halfTurn * symmetry(flag(t.swapped)) }

func (t *Table) storedKings(k kings) kings {
	if t.swapped {
		return kings{halfTurn.square(k[game.Black]), halfTurn.square(k[game.White])}
	}
	return k
}

// File returns the path of the table's file in [Options.Dir] and the SHA-256 that
// ends it, or an empty path if there is no folder. An ending and its twin with the
// colours swapped may share a file.
func (t *Table) File() (path string, digest [sha256.Size]byte) { return t.path, t.digest }

// Packed reports whether the table's file is one of [Tablebase.Pack]. Its values are
// then right only if those of its sub-endings are.
func (t *Table) Packed() bool { return t.packed != nil }

// Probe returns the value of p, which must have the table's material and no right
// to castle. An error for an illegal position wraps [game.ErrIllegal].
func (t *Table) Probe(p game.Position) (game.Value, error) {
	if p.Material() != t.ending.material {
		return game.Value{}, cmp.Or(p.WithinEnding(), fmt.Errorf("the table of %v has no position of %v", t.ending, p.Material()))
	}
	if _, exposed := p.EnPassant(); exposed || p.Castling()|t.ending.castling != 0 {
		return t.probeWithRights(p)
	}
	var squares [8]game.Square
	turn := t.turned().square(0)
	for i, place := range t.places {
		squares[place%8] = p.Man(i).Square ^ turn
	}
	var r record
	there := t.rows.find(rowKey{squares: placement(squares[:maxPieces])})
	if there != 0 {
		var err error
		if r, err = t.record(t.storedColor(p.Turn()), there.row()); err != nil {
			return game.Value{}, err
		}
	}
	if r.isEmpty() {
		return t.probeWithRights(p) // for its reason
	}
	images := &squareImages[there.symmetry()]
	return legalValue(r.value(images[squares[maxPieces]%64], images[squares[maxPieces+1]%64]), p.Turn())
}

// probeWithRights is the slower way, which takes any position of the material.
func (t *Table) probeWithRights(p game.Position) (game.Value, error) {
	if err := t.set.rules.Validate(p); err != nil {
		return game.Value{}, err
	}
	if p.Castling() != t.ending.castling {
		return game.Value{}, fmt.Errorf("the table of %v has no position with a right to castle; ask the tablebase", t.ending)
	}
	s, k := t.set.split(p)
	value, err := t.valueOf(&s, p.Turn(), k)
	if err != nil {
		return game.Value{}, err
	}
	return legalValue(value, p.Turn())
}

func legalValue(v game.Value, turn game.Color) (game.Value, error) {
	if v.Result == game.Unknown {
		return v, errWaiterInCheck[turn]
	}
	return v, nil
}

// errWaiterInCheck is by the side to move. It is made once, for callers that
// find the legal positions by probing placements.
var errWaiterInCheck = [2]error{
	game.White: fmt.Errorf("%w: Black is in check with White to move", game.ErrIllegal),
	game.Black: fmt.Errorf("%w: White is in check with Black to move", game.ErrIllegal),
}

// find returns the slot of a possible setup that has the table's men, in any
// order. The slot's symmetry includes the turn of a swapped table's board.
func (t *Table) find(s *setup) slot {
	key := rowKey{t.turned().placement(s.squaresOf(t.men)), t.turned().move(s.exposed)}
	// A half turn is two flips, and commutes with every symmetry.
	return t.rows.find(key) ^ slot(t.turned())
}

// squaresOf returns the squares of the setup's men, which are given in another order.
func (s *setup) squaresOf(men []*piece) (squares placement) {
	unplaced := s.pieces
	for i, p := range men {
		man := slices.Index(unplaced[:], p)
		squares[i], unplaced[man] = s.squares[man], nil
	}
	return squares
}

// valueOf returns no value for an illegal position of a possible setup.
func (t *Table) valueOf(s *setup, turn game.Color, k kings) (game.Value, error) {
	there := t.find(s)
	r, err := t.record(t.storedColor(turn), there.row())
	g := there.symmetry()
	return r.value(g.square(k[t.storedColor(game.White)]), g.square(k[t.storedColor(game.Black)])), err
}
