package construct

import (
	"context"
	"math/bits"
	"math/rand/v2"

	"github.com/crosscheck/crosscheck/game"
)

// Simulated annealing. A board's energy is how far its two counts are from those
// wanted, and a step takes some 50 ns.
//
// Changing one square at a time stalls on lopsided pairs such as 50 0: a black
// man that moves is at once attacked by its new neighbours. So most steps move a
// black man and also rearrange White to leave it in peace.

// The schedule of one run. At coldness c, a step that raises the energy by d is
// taken with probability 2^(-c*d). Integers keep a run the same on every
// processor, which math.Exp would not.
const (
	firstColdness    = 5
	lastColdness     = 9
	stepsPerColdness = 4000
)

// An annealer looks for one pair, in which White's count is not the smaller.
type annealer struct {
	want   game.Attacked
	kinds  []kind
	random rand.PCG
}

// anneal starts from an empty board up to runs times, and reports whether a run
// reached the wanted counts.
func anneal(ctx context.Context, want game.Attacked, kinds []kind, seed uint64, runs int) (game.Board, bool) {
	a := annealer{want: want, kinds: kinds}
	a.random.Seed(seed, uint64(want.White)<<8|uint64(want.Black))
	for ; runs > 0 && ctx.Err() == nil; runs-- {
		if l, ok := a.run(); ok {
			return l.board(), true
		}
	}
	return game.Board{}, false
}

func (a *annealer) run() (layout, bool) {
	var current layout
	energy := a.energy(&current)
	for coldness := firstColdness; coldness <= lastColdness; coldness++ {
		for step := 0; step < stepsPerColdness && energy > 0; step++ {
			next := current
			if a.below(5) < 2 {
				a.changeSquare(&next)
			} else {
				a.moveBlackMan(&next)
				a.pacifyWhite(&next)
			}
			if e := a.energy(&next); e <= energy || a.allHeads(coldness*(e-energy)) {
				current, energy = next, e
			}
		}
	}
	return current, energy == 0
}

func (a *annealer) energy(l *layout) int {
	got := l.attacked()
	return distance(got.White, a.want.White) + distance(got.Black, a.want.Black)
}

func distance(a, b int) int { return max(a-b, b-a) }

func (a *annealer) changeSquare(l *layout) {
	square := a.anySquare()
	l.clear(square)
	if a.below(8) > 0 {
		l.put(square, a.below(2), a.anyKind())
	}
}

// moveBlackMan trades a black man, if there is one, for a new one anywhere.
func (a *annealer) moveBlackMan(l *layout) {
	men := l.men[black]
	for range a.below(bits.OnesCount64(men)) {
		men &= men - 1
	}
	square := a.anySquare()
	l.clear(men&-men | square)
	l.put(square, black, a.anyKind())
}

// pacifyWhite puts a white man that attacks nobody on each empty square, and in
// place of each white man that attacks somebody. Where every kind would attack,
// the toss of a coin decides whether such men stay.
func (a *annealer) pacifyWhite(l *layout) {
	// Moves can be reversed, so a kind attacks Black from the squares that it
	// reaches from Black's men.
	enemies, empty := l.men[black], l.empty()
	var attacksFrom [queen + 1]uint64
	attacksFrom[knight] = knightReach(enemies)
	attacksFrom[rook] = straightReach(enemies, empty)
	attacksFrom[bishop] = diagonalReach(enemies, empty)
	attacksFrom[queen] = attacksFrom[rook] | attacksFrom[bishop]

	attackers := l.straight&attacksFrom[rook] | l.diagonal&attacksFrom[bishop] | l.knights()&attacksFrom[knight]
	open := empty | l.men[white]&attackers
	for _, k := range a.kinds {
		peaceful := open &^ attacksFrom[k]
		l.clear(peaceful)
		l.put(peaceful, white, k)
		open &^= peaceful
	}
	if a.allHeads(1) {
		l.clear(open)
	}
}

// below returns a random number under n, or 0 if n is 0.
func (a *annealer) below(n int) int {
	scaled, _ := bits.Mul64(a.random.Uint64(), uint64(n))
	return int(scaled)
}

func (a *annealer) allHeads(tosses int) bool { return bits.LeadingZeros64(a.random.Uint64()) >= tosses }
func (a *annealer) anySquare() uint64        { return 1 << a.below(64) }
func (a *annealer) anyKind() kind            { return a.kinds[a.below(len(a.kinds))] }
