package oracle

import (
	"errors"
	"math/bits"

	"github.com/crosscheck/crosscheck/game"
)

// A judge holds the stored values of a layout against its best moves.
type judge struct {
	legal, over, checked, differ, far game.KingSet // buffers

	reader *reader
}

// checkAll checks every placement of the kings in b, which has no rights, and counts
// it some times.
func (j *judge) checkAll(b *board, best *sheet, tally *Tally, times int64) error {
	b.legalKings(&j.legal)
	if err := j.check(b, best, &j.legal, &anyKings); err != nil {
		return err
	}
	s := &j.reader.planes
	tally.Wins += times * size(&s.Wins)
	tally.Draws += times * size(&s.Draws)
	tally.Losses += times * size(&s.Losses)
	for beyond(&j.far, s, tally.Longest) {
		tally.Longest++
	}
	return nil
}

// check returns a flaw at the first of some placements that has a wrong value.
func (j *judge) check(b *board, best *sheet, legal, placements *game.KingSet) error {
	r := j.reader
	if err := r.read(&r.decoded, b, &anyKings, false); err != nil {
		return err
	}
	mismatch(&j.differ, &r.decoded, best)
	claim := b.claimedKings(&j.over)
	knowsChecks := false
	s := &r.planes
	for white := range game.Square(64) {
		wins, draws, losses := s.Wins[white], s.Draws[white], s.Losses[white]
		wrong := (wins | draws | losses) ^ legal[white] | wins&draws | (wins|draws)&losses | r.distant[white]&^(wins|losses)
		if unsettled := (j.differ[white] | j.over[white]) & legal[white]; unsettled != 0 {
			// What no move explains must be an end of the game.
			over := unsettled & j.over[white]
			stuck := best.rows[white].illegalAmong(unsettled &^ over)
			if stuck != 0 && !knowsChecks {
				b.checkedKings(&j.checked, b.turn)
				knowsChecks = true
			}
			var ends [game.Loss + 1]game.SquareSet
			ends[claim] |= over
			ends[game.Loss] |= stuck & j.checked[white]
			ends[b.referee.rules.Stalemate()] |= stuck &^ j.checked[white]
			right := (wins&ends[game.Win] | draws&ends[game.Draw] | losses&ends[game.Loss]) &^ r.distant[white]
			wrong |= unsettled &^ right
		}
		if wrong &= placements[white]; wrong != 0 {
			black := game.Square(bits.TrailingZeros64(uint64(wrong)))
			return j.flaw(b, white, black, best.rows[white][black], legal[white].Has(black))
		}
	}
	return nil
}

// illegalAmong returns those of some squares whose cell is illegal.
func (r *row) illegalAmong(squares game.SquareSet) (illegal game.SquareSet) {
	for s := range squares.All() {
		if r[s%64] == illegalCell {
			illegal |= only(s)
		}
	}
	return illegal
}

// flaw says what is wrong with one placement of the kings in the last sheet read.
func (j *judge) flaw(b *board, white, black game.Square, best cell, legal bool) *Flaw {
	f, wellFormed := newFlaw(b, &j.reader.planes, white, black, legal)
	switch {
	case !wellFormed:
	case j.over[white].Has(black) || best == illegalCell:
		f.Implied.Result = b.referee.Outcome(f.Position).Result
	default:
		f.Implied = before(best)
	}
	return f
}

// newFlaw returns a flaw at one placement of the kings in b, whose values are in s.
// If the value could be that of a legal position, the caller must add the right one.
func newFlaw(b *board, s *game.BitSheet, white, black game.Square, legal bool) (f *Flaw, wellFormed bool) {
	full := b.withKings(white, black)
	f = &Flaw{Stored: s.Value(white, black), Illegal: !legal, rules: b.referee.rules}
	if bits.OnesCount64(uint64(full.occupied)) < full.count {
		f.men = full.describe()
		return f, false
	}
	f.Position = full.position()
	results := s.Wins[white]>>black&1 + s.Draws[white]>>black&1 + s.Losses[white]>>black&1
	if legal && results > 1 {
		f.Err = errors.New("it gives more than one result")
	}
	return f, legal && results == 1 && (f.Stored.Result != game.Draw || f.Stored.Plies == 0)
}
