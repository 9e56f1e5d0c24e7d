package positions

import "math/rand/v2"

// A Source deals out choices, one from each byte, and zeros once it has no more.
// Any bytes thus stand for something legal, and no run of a fuzzer is wasted. The
// same bytes always give the same result, and zeros give the plainest.
type Source struct {
	data []byte
}

// NewSource returns a source that reads data.
func NewSource(data []byte) *Source { return &Source{data} }

// Noise returns n bytes that look random and depend only on the seed.
func Noise(seed uint64, n int) []byte {
	random := rand.NewPCG(seed, 0)
	data := make([]byte, n)
	for i := range data {
		data[i] = byte(random.Uint64())
	}
	return data
}

// Take returns a source of the next n bytes. However many of them a part of a case
// uses, the other parts then stay as they are.
func (s *Source) Take(n int) *Source {
	n = min(n, len(s.data))
	taken := NewSource(s.data[:n])
	s.data = s.data[n:]
	return taken
}

// Spent reports whether only zeros are left.
func (s *Source) Spent() bool { return len(s.data) == 0 }

// Choose returns a number from 0 to n-1, for n up to 256.
func (s *Source) Choose(n int) int {
	if s.Spent() {
		return 0
	}
	choice := int(s.data[0]) % n
	s.data = s.data[1:]
	return choice
}

// Pick returns one of the options. To favour one, list it more than once.
func Pick[T any](s *Source, options ...T) T { return options[s.Choose(len(options))] }
