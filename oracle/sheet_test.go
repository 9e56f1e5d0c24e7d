package oracle

import (
	"math/rand/v2"
	"testing"

	"github.com/crosscheck/crosscheck/game"
)

func randomKings(random *rand.Rand) (set game.KingSet) {
	for white := range set {
		set[white] = game.SquareSet(random.Uint64())
	}
	return set
}

// randomPlanes returns well-formed values, with distances of some bits.
func randomPlanes(random *rand.Rand, bits int) *game.BitSheet {
	s := &game.BitSheet{Wins: randomKings(random), Losses: randomKings(random), Draws: randomKings(random), Bits: bits}
	subtract(&s.Losses, &s.Wins)
	decided := s.Wins
	unite(&decided, &s.Losses)
	subtract(&s.Draws, &decided)
	for i := range bits {
		s.Plies[i] = randomKings(random)
		intersect(&s.Plies[i], &decided)
	}
	return s
}

func randomSheet(random *rand.Rand, bits int) *sheet {
	s := new(sheet)
	decodeGo(s, randomPlanes(random, bits), &anyKings, new(game.KingSet))
	return s
}

func TestOperationsEqualTheirPortableForms(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for bits := range 13 {
		var got, want sheet
		var gotSet, wantSet game.KingSet
		planes, open := randomPlanes(random, bits), randomKings(random)
		decode(&got, planes, &open, &gotSet)
		if decodeGo(&want, planes, &open, &wantSet); got != want || gotSet != wantSet {
			t.Errorf("decode differs for %d bits", bits)
		}
		other := randomSheet(random, bits)
		raise(&got, other)
		if raiseGo(&want, other); got != want {
			t.Errorf("raise differs for %d bits", bits)
		}
		mismatch(&gotSet, &want, other)
		if mismatchGo(&wantSet, &want, other); gotSet != wantSet {
			t.Errorf("mismatch differs for %d bits", bits)
		}
		for _, king := range []game.Color{game.White, game.Black} {
			stepKing(&got, other, king)
			if stepKingGo(&want, other, king); got != want {
				t.Errorf("stepKing differs for %v and %d bits", king, bits)
			}
		}
	}
}

func TestSweepEqualsItsPortableForm(t *testing.T) {
	random, got := rand.New(rand.NewPCG(1, 2)), newLine()
	for s := range nowhere {
		got.after[s] = *randomSheet(random, 12)
	}
	want := new(*got)
	square := func() game.Square { return game.Square(random.IntN(int(nowhere) + 1)) }
	for white := range 64 {
		strides := make([]stride, 3*white)
		for i := range strides {
			strides[i] = stride{square(), square(), square()}
		}
		sweep(got, strides, white)
		sweepGo(want, strides, white)
	}
	if *got != *want {
		t.Error("sweep differs")
	}
}

// Of all pairs of values, a cell must match only the one that is a ply before it,
// even where the distance outgrows its bits.
func TestCellsMatchOnlyThePlyBefore(t *testing.T) {
	values := []game.Value{{Result: game.Draw}, {}}
	for _, plies := range []int{0, 1, 2, 126, 127, 128, 254, 255, 256, 257, 4094, 4095} {
		values = append(values, game.Value{Result: game.Win, Plies: plies}, game.Value{Result: game.Loss, Plies: plies})
	}
	// Stored values go by the white king, and successors' by the black.
	var planes [2]game.BitSheet
	var sheets [2]sheet
	for side := range planes {
		s := &planes[side]
		s.Bits = len(s.Plies)
		for white := range values {
			for black := range values {
				v := values[[]int{white, black}[side]]
				[]*game.KingSet{game.Unknown: {}, game.Win: &s.Wins, game.Draw: &s.Draws, game.Loss: &s.Losses}[v.Result][white] |= 1 << black
				for i := range s.Bits {
					s.Plies[i][white] |= game.SquareSet(v.Plies>>i&1) << black
				}
			}
		}
		decode(&sheets[side], s, &anyKings, new(game.KingSet))
	}
	var differ game.KingSet
	mismatch(&differ, &sheets[0], &sheets[1])
	for black, next := range values {
		want := map[game.Result]game.Value{
			game.Win: {Result: game.Loss, Plies: next.Plies + 1}, game.Loss: {Result: game.Win, Plies: next.Plies + 1}, game.Draw: next,
		}[next.Result]
		legal := next.Result != game.Unknown
		if got := before(sheets[1].rows[0][black]); legal && got != want {
			t.Errorf("the value before a %v is a %v, want a %v", next, got, want)
		}
		for white, stored := range values {
			if matches := !differ[white].Has(game.Square(black)); matches != (legal && stored == want) {
				t.Errorf("a %v before a %v: the match is %t", stored, next, matches)
			}
		}
	}
}

func TestResetClock(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, limit := range []int{0, 1, 2, 100, 127, 128, 255, 256, 1 << 20} {
		planes := randomPlanes(random, 8)
		r := reader{planes: *planes}
		r.resetClock(limit)
		for i := range 4096 {
			white, black := game.Square(i/64), game.Square(i%64)
			want := planes.Value(white, black)
			if want.Plies > limit {
				want.Plies = limit
			} else {
				want.Plies = 0
			}
			if got := r.planes.Value(white, black); got != want {
				t.Fatalf("with a limit of %d, a %v becomes a %v, want a %v", limit, planes.Value(white, black), got, want)
			}
		}
	}
}
