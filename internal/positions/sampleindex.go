package positions

import (
	"hash/maphash"

	"github.com/crosscheck/crosscheck/game"
)

// A sampleIndex finds the positions of a sample. A map would take as much memory again
// as the sample, and this takes an eighth.
type sampleIndex struct {
	seed  maphash.Seed
	slots []int32 // how long the sample was with a position added; zero for none
}

func newSampleIndex(count int) sampleIndex {
	return sampleIndex{maphash.MakeSeed(), make([]int32, count+count/2+1)}
}

// slot returns the slot of p, or else the empty one that is to be its own.
func (x sampleIndex) slot(sample []Sampled, p game.Position) *int32 {
	i := maphash.Comparable(x.seed, p) % uint64(len(x.slots))
	for x.slots[i] != 0 && sample[x.slots[i]-1].Position != p {
		i = (i + 1) % uint64(len(x.slots))
	}
	return &x.slots[i]
}
