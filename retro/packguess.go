package retro

import (
	"cmp"
	"slices"
)

// A packed row is coded a strip at a time: the eight positions that share the white
// king's square and the black king's rank. Each is guessed from its neighbours, which
// have the black king a rank lower, or the white king a file or a rank lower.
type strip struct {
	at      uint16
	sides   [3]uint16 // the strips one step back
	corners [3]uint16 // and two different steps back
}

// strips are in the order of coding, which is by diagonals. A strip then does not
// wait for the one before it, and the processor works on several at once.
var strips = func() (all [rowBytes]strip) {
	for at := range uint16(len(all)) {
		// On an edge, another direction stands in for the one that is missing.
		var steps [3]uint16
		for i := range steps {
			for _, step := range [...][3]uint16{{1, 8, 64}, {8, 64, 1}, {64, 8, 1}}[i] {
				if at/step%8 > 0 {
					steps[i] = step
					break
				}
			}
		}
		all[at].at = at
		for i, step := range steps {
			all[at].sides[i], all[at].corners[i] = at-step, at-(step|steps[(i+1)%3])
		}
	}
	diagonal := func(s strip) uint16 { return s.at%8 + s.at/8%8 + s.at/64 }
	slices.SortStableFunc(all[:], func(a, b strip) int { return cmp.Compare(diagonal(a), diagonal(b)) })
	return all
}()

// A guess is what is expected of a strip before it is read.
type guess struct {
	low, middle, high lanes // its neighbours' symbols, in order
	capture           lanes // that of the best capture, or zero
	likely            lanes // the better of middle and capture

	// The situations of the even lanes and of the odd, in 16 bits each.
	even, odd uint64
}

// situations is how many ways the neighbours can lie about the likely symbol. Zero
// is the situation of an illegal position.
const situations = 1 << 15

// A guesser goes through the strips of a row.
type guesser struct {
	legal    *row
	captures symbolRow
	draw     lanes
	// The symbols so far. An illegal position has what was guessed, and so has one
	// whose best move is a capture, which says nothing of its neighbours.
	seen symbolRow
}

// guess reports whether the strip has a legal position. If so, see must follow.
func (r *guesser) guess(g *guess, s *strip) bool {
	seen := func(at uint16) lanes { return r.seen[at%rowBytes] }
	a, b, c := seen(s.sides[0]), seen(s.sides[1]), seen(s.sides[2])
	low, high := sortLanes(a, b)
	low, middle := sortLanes(low, c)
	middle, high = sortLanes(middle, high)
	legal := uint8(r.legal[s.at/8%64] >> (s.at % 8 * 8))
	if legal == 0 {
		r.seen[s.at%rowBytes] = middle
		return false
	}
	capture := r.captures[s.at%rowBytes]
	captureLeads := capture.atLeast(middle)
	likely := middle.orElse(capture, captureLeads)

	near := a.compare(likely)*9 + b.compare(likely)*3 + c.compare(likely)
	near = near*4 + high.atLeast(likely+3*eachLane)*2 + likely.atLeast(low+3*eachLane) + eachLane
	far := seen(s.corners[0]).compare(likely)*9 + seen(s.corners[1]).compare(likely)*3 + seen(s.corners[2]).compare(likely)
	far = far*9 + likely.compare(r.draw)*3 + capture.atLeast(eachLane) + captureLeads
	mask := laneFlags[legal] * 0xff
	g.even, g.odd = interleave(near&mask, far&mask, 7)
	g.low, g.middle, g.high, g.capture, g.likely = low, middle, high, capture, likely
	return true
}

// see takes note of the symbols that a strip has.
func (r *guesser) see(g *guess, s *strip, symbols lanes) {
	captures := g.capture.atLeast(symbols) & symbols.atLeast(g.middle)
	r.seen[s.at%rowBytes] = symbols.orElse(g.middle, captures)
}

// A token says how a symbol differs from its guess. It is one of these, plus a small
// difference or else the symbol itself.
type token = uint8

const (
	fromLikely token = 0x08 + iota<<4
	fromCapture
	fromLow
	fromHigh

	escape   token = 0x40 // never stands for a symbol; see [code]
	outright token = 0x80
)

// tokens returns a token for each of a strip's symbols, and the likeliest where there
// is a choice.
func (g *guess) tokens(symbols lanes) lanes {
	tokens := symbols | eachLane*lanes(outright)
	offer := func(from token, base, below, above lanes) {
		fits := (symbols + below*eachLane).atLeast(base) & (base + above*eachLane).atLeast(symbols)
		tokens = tokens.orElse((symbols+eachLane*0x80-base)&(eachLane*0x0f)^eachLane*lanes(from), fits)
	}
	offer(fromLikely, g.likely, 6, 6)
	offer(fromLow, g.low, 2, 1)
	offer(fromHigh, g.high, 1, 2)
	offer(fromLikely, g.likely, 2, 2)
	offer(fromCapture, g.capture, 0, 0)
	offer(fromLikely, g.likely, 0, 0)
	return tokens
}

// symbols is the inverse of tokens.
func (g *guess) symbols(tokens lanes) lanes {
	second := tokens >> 4 & eachLane
	base := g.likely.orElse(g.capture, second).orElse(g.low.orElse(g.high, second), tokens>>5&eachLane)
	near := base + tokens&(eachLane*0x0f) + eachLane*(0x80-0x08) // which cannot borrow
	return near.orElse(tokens, tokens>>7&eachLane) & (eachLane * 0x7f)
}
