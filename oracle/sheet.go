package oracle

import "github.com/crosscheck/crosscheck/game"

// A cell holds the value of a position, coded so that a larger cell is better for
// the side that moves into it: an illegal position, then quick wins for the side
// to move, slow wins, a draw, slow losses and quick losses.
type cell = uint16

const (
	illegalCell cell = 0
	winCell     cell = 0x6000 // plus the plies
	drawCell    cell = 0x8000
	lossCell    cell = 0x9fff // minus the plies
)

// before returns the value of a position whose best move leads to a legal cell.
func before(best cell) game.Value {
	switch {
	case best > drawCell:
		return game.Value{Result: game.Win, Plies: int(lossCell-best) + 1}
	case best < drawCell:
		return game.Value{Result: game.Loss, Plies: int(best) - int(winCell) + 1}
	}
	return game.Value{Result: game.Draw}
}

// A row has a cell for each square of the black king.
type row [64]cell

// A sheet has a row for each square of the white king.
type sheet struct {
	rows [64]row
	_    row // keeps one row of many sheets from falling in one set of the cache
}

// The operations on sheets. Their portable forms define them, and on amd64 give way
// to twins in assembly.
var (
	decode   = decodeGo
	raise    = raiseGo
	stepKing = stepKingGo
	sweep    = sweepGo
	mismatch = mismatchGo
)

// decodeGo sets dst to the values of src in open, and to illegal elsewhere. It sets
// distant to where any bit of the plies is set. The planes past src.Bits must be
// empty.
func decodeGo(dst *sheet, src *game.BitSheet, open, distant *game.KingSet) {
	for white := range dst.rows {
		r := &dst.rows[white]
		*r, distant[white] = row{}, 0
		for i := range src.Bits {
			plane := src.Plies[i][white]
			distant[white] |= plane
			for black := range (plane & open[white]).All() {
				r[black] |= 1 << i
			}
		}
		for black := range (src.Losses[white] & open[white]).All() {
			r[black] ^= lossCell
		}
		for black := range (src.Wins[white] & open[white]).All() {
			r[black] |= winCell
		}
		for black := range (src.Draws[white] & open[white]).All() {
			r[black] |= drawCell
		}
	}
}

// raiseGo sets each cell of dst to the larger of itself and src's.
func raiseGo(dst, src *sheet) {
	for white := range dst.rows {
		dst.rows[white].raise(&src.rows[white])
	}
}

func (r *row) raise(to *row) {
	for black := range r {
		r[black] = max(r[black], to[black])
	}
}

// stepKingGo sets each cell of dst to the largest of src that lies one step of a
// king away.
func stepKingGo(dst, src *sheet, king game.Color) {
	*dst = sheet{}
	for from, steps := range &kingSteps {
		for to := range steps.All() {
			if king == game.White {
				dst.rows[from].raise(&src.rows[to])
				continue
			}
			for white := range dst.rows {
				dst.rows[white][from] = max(dst.rows[white][from], src.rows[white][to])
			}
		}
	}
}

// sweepGo runs some strides over one row of all the sheets of a line.
func sweepGo(l *line, strides []stride, white int) {
	var run row
	for _, s := range strides {
		pass, after, best := &l.passes[s.pass], &l.after[s.to].rows[white], &l.best[s.from].rows[white]
		for black := range run {
			run[black] = max(run[black]&pass[black], after[black])
			best[black] = max(best[black], run[black])
		}
	}
}

// mismatchGo sets dst to where stored is not the value before best. That includes
// where there is no move, and so best is illegal.
func mismatchGo(dst *game.KingSet, stored, best *sheet) {
	for white := range dst {
		dst[white] = 0
		for black, b := range &best.rows[white] {
			want := -b // a loss in n plies becomes a win in n+1, and a draw stays
			if b < drawCell {
				want -= 2 // a win in n plies becomes a loss in n+1
			}
			if stored.rows[white][black] != want {
				dst[white] |= 1 << black
			}
		}
	}
}
