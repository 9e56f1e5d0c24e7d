package minimax

import "github.com/crosscheck/crosscheck/game"

// A square is a cell of a 0x88 mailbox: the rank in the high four bits and the
// file in the low four. A leap off any edge sets one of the bits 0x88.
type square uint8

// An offset is the difference of two squares, which determines the files and
// ranks between them.
type offset uint8

func squareOf(s game.Square) square { return square(s + s&0o70) }

func offsetOf(o game.Offset) offset { return offset(16*o.Ranks + o.Files) }

func (s square) public() game.Square { return game.Square(s+s&7) >> 1 }

func (s square) onBoard() bool { return s&0x88 == 0 }

func (s square) plus(o offset) square { return s + square(o) }

func (s square) minus(from square) offset { return offset(s - from) }

func (s square) in(set game.SquareSet) bool { return set.Has(s.public() & 63) }

func (s square) file() int { return int(s & 7) }

func (s square) rank() int { return int(s >> 4) }

// distance returns the king moves from s to another square.
func (s square) distance(to square) int {
	files, ranks := to.file()-s.file(), to.rank()-s.rank()
	return max(files, -files, ranks, -ranks)
}

// centrality runs from 0 in a corner to 6 in the centre.
func (s square) centrality() int { return min(s.file(), 7-s.file()) + min(s.rank(), 7-s.rank()) }

// between returns the squares strictly between two on a rank, file or diagonal,
// and none if they share no line.
func between(from, to square) game.SquareSet {
	files, ranks := to.file()-from.file(), to.rank()-from.rank()
	length := from.distance(to)
	if length == 0 || files%length != 0 || ranks%length != 0 {
		return 0
	}
	direction := offsetOf(game.Offset{Files: files / length, Ranks: ranks / length})
	var set game.SquareSet
	for s := from.plus(direction); s != to; s = s.plus(direction) {
		set |= 1 << s.public()
	}
	return set
}
