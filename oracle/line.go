package oracle

import "github.com/crosscheck/crosscheck/game"

// A line is the layouts that differ only in the square of one man, who is to move.
// All of its moves stay within the line, so that each successor is read once, and
// not once for every move that leads to it.
type line struct {
	after [nowhere + 1]sheet // by the square that the man has moved to
	best  [nowhere + 1]sheet // by the square that it moves from: its best move so far

	// passes[s] has all bits set in the cells whose kings let a man pass s.
	passes [nowhere + 1]row
}

// nowhere is the square of a line to which no move is legal, from which no move
// counts, and which nothing passes.
const nowhere game.Square = 64

// A stride is one step of a sweep, which carries a running maximum back along a
// man's path. It keeps the maximum only where pass can be passed, raises it to the
// move that ends on to, and raises the best move from from to that.
type stride struct {
	from, to, pass game.Square
}

func newLine() *line {
	l := new(line)
	for s := range nowhere {
		for black := range nowhere {
			if black != s {
				l.passes[s][black] = ^cell(0)
			}
		}
	}
	return l
}

// sweep runs the strides for each square of the white king in free. One row of all
// the sheets fits in the fastest cache.
func (l *line) sweep(strides []stride, free game.SquareSet) {
	for white := range free.All() {
		pass := l.passes[white]
		l.passes[white] = row{}
		sweep(l, strides, int(white))
		l.passes[white] = pass
	}
}

// sweepable reports whether a line can hold all the moves of p: none may promote,
// leave a right behind, or change how the successor's distance counts.
func (p *piece) sweepable(dtz bool) bool {
	return p.Squares == ^game.SquareSet(0) && p.PromotionZone == 0 && !p.canOpen && !(dtz && p.canZero)
}

// mobility counts the moves of p from all squares of an empty board.
func (p *piece) mobility() (moves int) {
	for from := range p.routes {
		moves += len(p.routes[from])
	}
	return moves
}

// isRide reports whether a step goes on to the edge from anywhere, with nothing to
// stop it but a man on a square that it lands on.
func isRide(step game.Step) bool {
	longest := max(step.Leap.Files, -step.Leap.Files, step.Leap.Ranks, -step.Leap.Ranks)
	return (step.Range+1)*longest > 7 && len(step.Via) == 0 && !step.Initial
}

// appendStrides appends the strides that make all the moves of p among other men.
func (p *piece) appendStrides(strides []stride, occupied, enemies game.SquareSet) []stride {
	for _, step := range p.Steps {
		var ends game.SquareSet
		if step.Moves {
			ends |= ^occupied
		}
		if step.Captures {
			ends |= enemies
		}
		if isRide(step) {
			strides = appendRide(strides, step.Leap, occupied, ends)
		}
	}
	for from := range (^occupied).All() {
		for _, r := range p.leaps[from] {
			if r.clear&occupied != 0 || r.moves&^occupied|r.captures&enemies == 0 {
				continue
			}
			strides = append(strides, stride{from: nowhere, to: r.to, pass: nowhere})
			for pass := range r.clear.All() {
				strides = append(strides, stride{from: nowhere, to: nowhere, pass: pass})
			}
			strides[len(strides)-1].from = from
		}
	}
	return strides
}

// appendRide appends one stride for each square, from the far edge backward: a
// ride goes to the next square, or wherever a ride from there goes.
func appendRide(strides []stride, leap game.Offset, occupied, ends game.SquareSet) []stride {
	back := game.Offset{Files: -leap.Files, Ranks: -leap.Ranks}
	for edge := range nowhere {
		if _, ok := shift(edge, leap); ok {
			continue
		}
		to, pass := edge, nowhere
		for from, ok := shift(to, back); ok; from, ok = shift(to, back) {
			s := stride{from: from, to: nowhere, pass: pass}
			if ends.Has(to) {
				s.to = to
			}
			if to, pass = from, nowhere; !occupied.Has(from) {
				strides, pass = append(strides, s), from
			}
		}
	}
	return strides
}
