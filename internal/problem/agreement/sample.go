package agreement

import (
	"math/rand/v2"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// castlingKept is the size of a sample of the positions with a right to castle.
const castlingKept = 20_000

// newRandom returns the same numbers every time, so that reports can be repeated.
func newRandom() *rand.Rand { return rand.New(rand.NewPCG(1, 1)) }

// castlingPositions returns the positions of m with a right to castle: all of them
// up to four men, and else a sample.
func castlingPositions(referee *oracle.Referee, m game.Material) (kept []game.Position) {
	random, seen := newRandom(), 0
	for p := range referee.CastlingPositions(m) {
		if seen++; len(kept) < castlingKept || m.Len() <= sweptMen {
			kept = append(kept, p)
		} else if i := random.IntN(seen); i < len(kept) {
			kept[i] = p
		}
	}
	return kept
}
