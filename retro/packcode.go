package retro

import (
	"math/bits"
	"slices"
)

// A code gives each token a share of some states, and spends on it about the bits that
// its share deserves, even a fraction of one: tabled asymmetric numeral systems.
// Libraries have one code for a stream, and here each token brings its own. A token
// without a share is written as escape, and then in 8 bits.
type code [states]transition

const (
	stateBits = 10
	states    = 1 << stateBits
)

// A transition is what a state stands for: a token, and then a next state that is
// a base plus some bits of the stream. From its lowest byte up, it has how many bits,
// the token, and the base.
type transition uint32

func (t transition) token() token { return token(t >> 8) }

// follow returns the next state, and what is left of some bits.
func (t transition) follow(bits uint64) (state uint16, rest uint64) {
	rest = bits >> (t % 64)
	return uint16(t>>16) + uint16(bits-rest<<(t%64)), rest
}

// shares says how many states each token has. They add up to all.
type shares [256]uint16

// sharesOf returns the shares for tokens that occur so often.
func sharesOf(counts *[256]float64) (s shares) {
	total, left := 1.0, states
	for _, n := range counts {
		total += n
	}
	escaped := 0.0
	for t, n := range counts {
		if s[t] = uint16(n/total*states + 0.6); s[t] == 0 {
			escaped += n
		}
		left -= int(s[t])
	}
	s[escape] = 1 + uint16(escaped/total*states)
	left -= int(s[escape])
	// The largest shares feel the rounding least.
	for ; left < 0; left++ {
		s[slices.Index(s[:], slices.Max(s[:]))]--
	}
	s[slices.Index(s[:], slices.Max(s[:]))] += uint16(left)
	return s
}

// init reports whether the shares add up.
func (c *code) init(s *shares) bool {
	const stride = states*5/8 + 3 // odd, so it visits every state
	taken := 0
	for t, share := range s {
		if int(share) > states-taken {
			return false
		}
		for range share {
			c[taken*stride%states] = transition(t) << 8
			taken++
		}
	}
	next := *s
	for i, t := range c {
		n := next[t.token()]
		next[t.token()]++
		width := stateBits + 1 - bits.Len16(n)
		c[i] |= transition(n<<width-states)<<16 | transition(width)
	}
	return taken == states
}

// An encoding is a code as it is used backwards, to write.
type encoding struct {
	shares shares
	first  [256]uint16    // by token, where its states begin in states
	states [states]uint16 // in the order of their tokens
}

func (e *encoding) init(c *code, s *shares) {
	e.shares = *s
	for t := range s[1:] {
		e.first[t+1] = e.first[t] + s[t]
	}
	next := e.first
	for state, t := range c {
		e.states[next[t.token()]] = uint16(state)
		next[t.token()]++
	}
}

// A field is some bits of a stream.
type field struct{ value, width uint16 }

// stateBefore returns the state that stands for t, and the bits that lead from it to next.
func (e *encoding) stateBefore(t token, next uint16) (uint16, field) {
	share, n := uint32(e.shares[t]), uint32(next)+states
	width := uint32(stateBits+1-bits.Len32(share|1)) % 16
	width = (width - (n>>width-share)>>31) % 16 // one less if that leaves too little
	return e.states[(uint32(e.first[t])+n>>width-share)%states], field{uint16(n & (1<<width - 1)), uint16(width)}
}

// appendFields appends a stream, the lowest bits first, of fields that are last first.
func appendFields(data []byte, fields []field) []byte {
	var pending, width uint64
	for _, f := range slices.Backward(fields) {
		pending |= uint64(f.value) << (width % 64)
		if width += uint64(f.width); width >= 32 {
			data, pending, width = order.AppendUint32(data, uint32(pending)), pending>>32, width-32
		}
	}
	return order.AppendUint32(data, uint32(pending))[:len(data)+int(width+7)/8]
}

// maxStreamBytes is more than any row takes, with an escape and a shared symbol for
// every position.
const maxStreamBytes = 1 << 14

// A stream reads what appendFields wrote.
type stream struct {
	bit  uint
	data [maxStreamBytes + 8]byte
}

// peek returns at least the next 56 bits.
func (s *stream) peek() uint64 { return order.Uint64(s.data[s.bit/8%maxStreamBytes:]) >> (s.bit % 8) }

func (s *stream) read(width int) uint {
	value := uint(s.peek()) & (1<<width - 1)
	s.bit += uint(width)
	return value
}
