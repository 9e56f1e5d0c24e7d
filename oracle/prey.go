package oracle

import "github.com/crosscheck/crosscheck/game"

// A preyCache keeps the values after a king's captures. A capture needs only the
// placements with the king on its victim's square, a 64th of a sheet; so when a
// sheet is read, those for the victim's whole rank are kept for the layouts to come.
//
// It has, for each victim's slot, an entry for each pair of squares of the last two
// other men, which change fastest.
type preyCache [game.MaxMen - 2][]preyEntry

type preyEntry struct {
	rows [8]row // by the victim's file, and then by the other king's square
	key  preyKey
}

// A preyKey is zero in an empty entry.
type preyKey struct {
	squares [game.MaxMen - 2]game.Square // by slot, with the victim on the h-file
	turn    game.Color
}

// taken returns the values after the king to move in b has captured the man in a
// slot, by the square of the other king.
func (c *preyCache) taken(r *reader, b *board, victim int) (*row, error) {
	key, index, square := preyKey{turn: b.turn}, 0, b.slots[victim].square
	for slot, m := range b.men() {
		if key.squares[slot] = m.square; slot != victim {
			index = index%64*64 + int(m.square)
		}
	}
	key.squares[victim] = game.SquareAt(7, square.Rank())
	if c[victim] == nil {
		c[victim] = make([]preyEntry, 1<<(6*min(b.count-1, 2)))
	}
	entry := &c[victim][index]
	if entry.key != key {
		next := *b
		next.turn = b.turn.Other()
		next.remove(victim)
		if err := r.read(&r.decoded, &next, &anyKings, true); err != nil {
			return nil, err
		}
		entry.key = key
		entry.keep(&r.decoded, b.turn, square.Rank())
	}
	return &entry.rows[square.File()], nil
}

// keep copies from s the cells in which one king is on a rank.
func (e *preyEntry) keep(s *sheet, king game.Color, rank int) {
	if king == game.White {
		copy(e.rows[:], s.rows[8*rank:])
		return
	}
	for white := range s.rows {
		for file, c := range (*[8]cell)(s.rows[white][8*rank:]) {
			e.rows[file][white] = c
		}
	}
}
