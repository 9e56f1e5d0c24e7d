package retro

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// smoothRow returns a row whose words are often like their neighbours'.
func smoothRow(random *rand.Rand, earlier *row) (r row) {
	for i := range r {
		like := [...]uint64{0, earlier[i], r[(i+63)%64], r[(i+56)%64], random.Uint64()}
		r[i] = like[random.IntN(len(like))] ^ sparse(random)>>random.IntN(80)
	}
	return r
}

func TestABlockIsReadBackWholeOrRefused(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	b := newBlock([blockRows]shape{0b111, 0, 0b1, 0b1011, 1<<labelBits | 0b101})
	for plane, earlier := range b.eachPlane {
		*plane = smoothRow(random, earlier)
	}
	for i := range b.planes[0] {
		b.planes[1][i], b.planes[2][i] = 0, random.Uint64()|fileA
	}
	data := b.encode(nil)
	if got, err := decodeBlock(data); err != nil || got.shapes != b.shapes || !slices.Equal(got.planes, b.planes) {
		t.Fatalf("the block is not read back: %v", err)
	}
	for size := range data {
		if _, err := decodeBlock(data[:size]); err == nil {
			t.Fatalf("%d of its %d bytes are accepted", size, len(data))
		}
	}
	if _, err := decodeBlock(append(data, 0)); err == nil {
		t.Error("a byte too many is accepted")
	}
}

func TestEveryMachineWritesTheSameBlocks(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for range 100 {
		var w window
		*w.earlier() = randomRow(random)
		*w.plane() = smoothRow(random, w.earlier())
		var chosen [2]choices
		var differences, spread [2]row
		var stored [2]misses
		w.guess(&chosen[0], &differences[0])
		w.guessPortable(&chosen[1], &differences[1])
		if chosen[0] != chosen[1] || differences[0] != differences[1] {
			t.Fatalf("the guesses differ: %x", chosen)
		}
		r := &differences[0]
		words := r.whiteSquares()
		size := r.squeeze(&stored[0], words)
		if want := stored[1][:r.squeezePortable(&stored[1], words)]; !slices.Equal(stored[0][:size], want) {
			t.Fatalf("squeeze:\n got %x\nwant %x", stored[0][:size], want)
		}
		if spread[0].spread(&stored[0], words) != size || spread[1].spreadPortable(&stored[0], words) != size || spread != differences {
			t.Fatalf("spread:\n got %x\nwant %x", spread, *r)
		}
	}
}
