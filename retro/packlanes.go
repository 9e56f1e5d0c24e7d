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
	for _, i := range [...]int{0, 1, 2, 3} {
		words[i], words[i+4] = exchange(words[i], words[i+4], 32, 0x00000000ffffffff)
	}
	for _, i := range [...]int{0, 1, 4, 5} {
		words[i%8], words[(i+2)%8] = exchange(words[i%8], words[(i+2)%8], 16, 0x0000ffff0000ffff)
	}
	for i := 0; i < 8; i += 2 {
		words[i], words[i+1] = exchange(words[i], words[i+1], 8, 0x00ff00ff00ff00ff)
	}
}
