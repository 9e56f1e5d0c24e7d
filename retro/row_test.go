package retro

import (
	"math/rand/v2"
	"testing"

	"github.com/crosscheck/crosscheck/game"
)

// sparse returns a word with about one bit in eight set.
func sparse(random *rand.Rand) uint64 { return random.Uint64() & random.Uint64() & random.Uint64() }

func randomRow(random *rand.Rand) (r row) {
	for i := range r {
		r[i] = sparse(random)
	}
	return r
}

func touches(a, b game.Square) bool {
	files, ranks := a.File()-b.File(), a.Rank()-b.Rank()
	return a != b && files*files <= 1 && ranks*ranks <= 1
}

// reaches says, one position at a time, what following l means.
func reaches(turn game.Color, k kings, l link, rows []row) bool {
	k = kings{l.route.symmetry().square(k[0]), l.route.symmetry().square(k[1])}
	if l.route&byKing == 0 {
		return k.squares()&^l.squares == 0 && rows[l.row].bit(k) != 0
	}
	for to := range game.SquareSet(l.squares).All() {
		next := k
		if next[turn] = to; touches(k[turn], to) && rows[l.row].bit(next) != 0 {
			return true
		}
	}
	return false
}

func TestUnmoveFollowsEveryRoute(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	rows := []row{randomRow(random), randomRow(random), randomRow(random)}
	var u unmover
	for trial := range 4 * routes {
		turn := game.Color(trial / routes % 2)
		var links []link
		for _, route := range []route{route(trial % routes), route(random.IntN(routes)), route(trial % routes)} {
			l := link{row: random.Uint32N(3), route: route, squares: ^sparse(random)}
			if route&byKing != 0 {
				l.squares = []uint64{everySquare, 1 << random.IntN(64)}[random.IntN(2)]
			}
			links = append(links, l)
		}
		var want row
		for i := range 64 * 64 {
			k := kings{game.Square(i / 64), game.Square(i % 64)}
			for _, l := range links {
				if reaches(turn, k, l, rows) {
					want[k[game.White]] |= 1 << k[game.Black]
				}
			}
		}
		if got := u.unmove(turn, appendByRoute(nil, links, 2), rows); *got != want {
			t.Errorf("%v by %+v:\n got %x\nwant %x", turn, links, *got, want)
		}
	}
}

func TestFastOperationsMatchPortable(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 100 {
		start, other, squares := randomRow(random), randomRow(random), ^sparse(random)
		same := func(name string, fast, portable func(r *row)) {
			got, want := start, start
			fast(&got)
			if portable(&want); got != want {
				t.Fatalf("%s:\n got %x\nwant %x", name, got, want)
			}
		}
		rows, links := []row{other, randomRow(random)}, []link{{squares: squares}, {row: 1, squares: random.Uint64()}}
		same("addLinked", func(r *row) { r.addLinked(rows, links) }, func(r *row) { r.addLinkedPortable(rows, links) })
		same("addBlackLinked", func(r *row) { r.addBlackLinked(rows, links) }, func(r *row) { r.addBlackLinkedPortable(rows, links) })
		same("addWhiteSteps", func(r *row) { r.addWhiteSteps(&other) }, func(r *row) { r.addWhiteStepsPortable(&other) })
		same("swapKings", (*row).swapKings, (*row).swapKingsPortable)
		same("add", func(r *row) { r.add(&other) }, func(r *row) { r.addPortable(&other) })
		same("toggle", func(r *row) { r.toggle(&other) }, func(r *row) { r.togglePortable(&other) })
		same("keep", func(r *row) { r.keep(&other) }, func(r *row) { r.combinePortable(r, &other, 0) })
		same("drop", func(r *row) { r.drop(&other) }, func(r *row) { r.combinePortable(r, &other, everySquare) })
		same("complementIn", func(r *row) { r.complementIn(&other) }, func(r *row) { r.combinePortable(&other, r, everySquare) })
		same("split", func(r *row) { r.split(&other, new(row)) }, func(r *row) { r.splitPortable(&other, new(row)) })
		same("split's rest", func(r *row) { new(start).split(&other, r) }, func(r *row) { new(start).splitPortable(&other, r) })
		for _, g := range []symmetry{flipFiles, flipRanks, halfTurn, transpose} {
			same("addImage", func(r *row) { r.addImage(&other, g) }, func(r *row) { r.addImagePortable(&other, g) })
		}
		if got, want := start.count(), start.countPortable(); got != want {
			t.Fatalf("count = %d, want %d", got, want)
		}
	}
}

func TestFastDecodingMatchesPortable(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for trial := range 200 {
		r := record{used: label(random.IntN(1 << (trial % (labelBits + 1))))}
		for range 1 + r.used.len() {
			r.planes = append(r.planes, randomRow(random))
		}
		var got, want game.BitSheet
		r.unpack(&got)
		want.Bits = got.Bits
		if r.decodePortable(&want); got != want {
			t.Fatalf("the planes %b are decoded otherwise", r.used)
		}
	}
}

func TestKeepSeesEveryWord(t *testing.T) {
	for word := range 64 {
		var r, other row
		r[word], other[word] = 1<<word, 1<<word
		kept, _ := r.split(&other, new(row))
		_, moved := new(r).split(new(row), new(row))
		if !kept || !moved || r.whiteSquares() != 1<<word || r.whiteSquaresPortable() != 1<<word || !r.keep(&other) || r.drop(&other) {
			t.Errorf("word %d is overlooked", word)
		}
	}
}

func TestLabelsHoldEveryDistance(t *testing.T) {
	for _, v := range verdicts {
		for plies := range maxPlies + 1 {
			if l := labelOf(v, plies); l == 0 || l>>labelBits != 0 || l.plies(v) != plies {
				t.Fatalf("verdict %d in %d plies has the label %b, which reads as %d", v, plies, l, l.plies(v))
			}
		}
	}
}
