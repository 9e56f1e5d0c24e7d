package retro

// lanes are eight bytes that are worked on at once: one for each file of the black
// king. Comparisons need each to be below 128.
type lanes uint64

const eachLane lanes = 0x0101010101010101

// laneFlags has a lane of 1 for each bit of its index.
var laneFlags = func() (flags [256]lanes) {
	for set := range flags {
		for bit := range label(set).all {
			flags[set] |= 1 << (8 * bit)
		}
	}
	return flags
}()

// atLeast is 1 where a is at least b, and otherwise 0.
func (a lanes) atLeast(b lanes) lanes { return ((a | eachLane<<7) - b) >> 7 & eachLane }

// compare is 0 where a is less than b, 1 where they are equal, and otherwise 2.
func (a lanes) compare(b lanes) lanes { return a.atLeast(b) + a.atLeast(b+eachLane) }

// orElse takes b's lanes in place of a's where flags are 1.
func (a lanes) orElse(b, flags lanes) lanes { return a ^ (a^b)&(flags<<8-flags) }

func sortLanes(a, b lanes) (less, greater lanes) {
	less = a.orElse(b, a.atLeast(b))
	return less, a ^ b ^ less
}

// interleave joins each lane of low with that of high, shifted, into 16 bits.
func interleave(low, high lanes, shift int) (even, odd uint64) {
	const evenLanes = 0x00ff00ff00ff00ff
	return uint64(low&evenLanes | high&evenLanes<<shift), uint64(low>>8&evenLanes | high>>8&evenLanes<<shift)
}

// transposeLanes exchanges lane i of each word j with lane j of word i.
func transposeLanes(words *[8]lanes) {
	exchange := func(a, b lanes, shift int, low lanes) (lanes, lanes) {
		differ := (a>>shift ^ b) & low
		return a ^ differ<<shift, b ^ differ
	}
	const halves, quarters, eighths = 0x00000000ffffffff, 0x0000ffff0000ffff, 0x00ff00ff00ff00ff
	a, e := exchange(words[0], words[4], 32, halves)
	b, f := exchange(words[1], words[5], 32, halves)
	c, g := exchange(words[2], words[6], 32, halves)
	d, h := exchange(words[3], words[7], 32, halves)
	a, c = exchange(a, c, 16, quarters)
	b, d = exchange(b, d, 16, quarters)
	e, g = exchange(e, g, 16, quarters)
	f, h = exchange(f, h, 16, quarters)
	words[0], words[1] = exchange(a, b, 8, eighths)
	words[2], words[3] = exchange(c, d, 8, eighths)
	words[4], words[5] = exchange(e, f, 8, eighths)
	words[6], words[7] = exchange(g, h, 8, eighths)
}
