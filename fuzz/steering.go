package fuzz

import (
	"math/rand/v2"
	"slices"

	"github.com/crosscheck/crosscheck/internal/positions"
)

// A depth is what is new about a board, if anything is.
type depth struct {
	size           int
	start, deepest int // the plies from the start, and the most from any state
}

// A steering proposes inputs, and keeps the latest to give each depth.
type steering struct {
	random *rand.Rand
	inputs map[depth][]byte

	// These are in the order found, so that every run is the same.
	sizes  []int
	depths map[int][]depth // by size
}

func newSteering() *steering {
	return &steering{random: rand.New(rand.NewPCG(1, 1)), inputs: make(map[depth][]byte), depths: make(map[int][]depth)}
}

// next returns new bytes now and then. Otherwise it changes one or two in a kept input: the
// deepest of a few that it draws, all of one size, so that no size crowds out the others.
func (s *steering) next() []byte {
	if len(s.sizes) == 0 || s.random.IntN(10) == 0 {
		return positions.Noise(s.random.Uint64(), generatedBytes)
	}
	depths := s.depths[s.sizes[s.random.IntN(len(s.sizes))]]
	const draws = 16
	parent := depths[0]
	for range draws {
		if d := depths[s.random.IntN(len(depths))]; d.start+d.deepest >= parent.start+parent.deepest {
			parent = d
		}
	}
	data := slices.Clone(s.inputs[parent])
	for range 1 + s.random.IntN(2) {
		data[s.random.IntN(len(data))] = byte(s.random.Uint32())
	}
	return data
}

func (s *steering) keep(data []byte, d depth) {
	if s.depths[d.size] == nil {
		s.sizes = append(s.sizes, d.size)
	}
	if s.inputs[d] == nil {
		s.depths[d.size] = append(s.depths[d.size], d)
	}
	s.inputs[d] = data
}
