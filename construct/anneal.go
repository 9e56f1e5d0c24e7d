package construct

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/crosscheck/crosscheck/game"
)

type annealer struct {
	want   game.Attacked
	kinds  []kind
	random rand.PCG
}

func newAnnealer(want game.Attacked, kinds []kind, seed uint64) *annealer {
	a := &annealer{want: want, kinds: kinds}
	a.random.Seed(seed, uint64(want.White)<<8|uint64(want.Black))
	return a
}

func (a *annealer) search(ctx context.Context, runs int) (game.Board, bool) {
	for ; runs > 0 && ctx.Err() == nil; runs-- {
		if l, ok := a.run(); ok {
			return l.board(), true
		}
	}
	return game.Board{}, false
}

func (a *annealer) run() (layout, bool) {
	var l layout
	energy := a.energy(&l)
	for step := 0; step < 100000 && energy > 0; step++ {
		next, r := l, a.random.Uint64()
		square := uint64(1) << (r & 63)
		next.clear(square)
		if r>>6&7 != 0 {
			next.put(square, int(r>>9&1), a.kinds[int(r>>10&0xffff)%len(a.kinds)])
		}
		if e := a.energy(&next); e <= energy || float64(r>>32)/(1<<32) < math.Exp(float64(energy-e)/0.2) {
			l, energy = next, e
		}
	}
	return l, energy == 0
}

func (a *annealer) energy(l *layout) int {
	got := l.attacked()
	return distance(got.White, a.want.White) + distance(got.Black, a.want.Black)
}

func distance(a, b int) int { return max(a-b, b-a) }
