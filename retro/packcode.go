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
// a base plus some bits of the stream.
type transition struct {
	token token
	width uint8
	base  uint16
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
			c[taken*stride%states].token = token(t)
			taken++
		}
	}
	next := *s
	for i := range c {
		t := &c[i]
		n := next[t.token]
		next[t.token]++
		t.width = uint8(stateBits + 1 - bits.Len16(n))
		t.base = n<<t.width - states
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
		e.states[next[t.token]] = uint16(state)
		next[t.token]++
	}
}

// A field is some bits of a stream.
type field struct{ value, width uint16 }

// prepend returns the state that stands for t and leads to next. It appends what is
// to be read on the way to fields, which are last first.
func (e *encoding) prepend(fields []field, t token, next uint16) ([]field, uint16) {
	if e.shares[t] == 0 {
		fields, t = append(fields, field{uint16(t), 8}), escape
	}
	share, n := e.shares[t], next+states
	width := uint16(stateBits + 1 - bits.Len16(share))
	width -= uint16(flag(n>>width < share))
	return append(fields, field{n & (1<<width - 1), width}), e.states[(e.first[t]+n>>width-share)%states]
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
