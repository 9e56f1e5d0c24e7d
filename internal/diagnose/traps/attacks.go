package traps

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/crosscheck/crosscheck/construct"
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/diagnose/changed"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/solver"
)

// A Builder answers the problem attacks with one mistake.
type Builder struct {
	Name  string // such as "see-through"
	Habit string // completes "a solver that"
	// Trap is a pair of the contest that it gets wrong. Unless it swaps the
	// counts or lacks pieces, another program with its mistake may be lucky there.
	Trap game.Attacked

	Miscount changed.Miscount // how it counts
	Pieces   string           // the only kinds that it uses; "" for all
	knight   game.Kind        // the letter that it prints for a knight
}

// The builders whose mistake is not in counting.
var (
	QueensAndKnights = Builder{
		Name: "queens-and-knights", Habit: "uses only queens and knights",
		Trap: game.Attacked{White: 50}, Pieces: "QN", knight: contest.Knight,
	}
	KnightAsN = Builder{
		Name: "knight-as-n", Habit: "prints N for the knight, where the problem wants K",
		Trap: crowded, knight: game.Knight,
	}
	crowded = game.Attacked{White: 19, Black: 12}
)

// Attacks returns a builder for each mistake.
func Attacks() []Builder {
	miscounts := func(name, habit string, s changed.Miscount) Builder {
		return Builder{Name: name, Habit: habit, Trap: crowded, Miscount: s, knight: contest.Knight}
	}
	return []Builder{
		QueensAndKnights,
		KnightAsN,
		miscounts("swapped-counts", "swaps the two counts", changed.SwapsCounts),
		miscounts("see-through", "lets sliders see through men", changed.SeesThrough),
		miscounts("own-men", "counts a man that only his own side attacks", changed.CountsOwnMen),
		miscounts("every-attack", "counts a man once for each attacker", changed.CountsEveryAttack),
		miscounts("attackers", "counts the men that attack instead of those attacked", changed.CountsAttackers),
		miscounts("knight-as-king", "moves K as a king, not as a knight", changed.MovesKnightAsKing),
	}
}

// Output returns what the builder prints for the pairs. It is always the same.
// A large or lopsided pair may be too hard for it, which is an error.
func (b Builder) Output(ctx context.Context, pairs ...game.Attacked) (string, error) {
	var output strings.Builder
	for _, pair := range pairs {
		board, err := b.Board(ctx, pair)
		if err != nil {
			return "", err
		}
		output.WriteString(contest.FormatBoard(board, b.knight) + "\n")
	}
	return output.String(), nil
}

// Board returns nil for a pair that the builder proves impossible.
func (b Builder) Board(ctx context.Context, pair game.Attacked) (*game.Board, error) {
	if b.Miscount != 0 {
		return b.anneal(ctx, pair)
	}
	options := solver.BoardOptions{Options: construct.Options{Pieces: b.Pieces}}
	answers, err := solver.BuildBoards(ctx, []game.Attacked{pair}, options)
	if answer := answers[pair]; err == nil && !answer.Impossible {
		return &answer.Board, nil
	}
	return nil, err
}

// anneal changes one square at a time until the builder's own count is right.
func (b Builder) anneal(ctx context.Context, pair game.Attacked) (*game.Board, error) {
	const (
		steps       = 200_000 // ample for small, even pairs, and soon over for the others
		temperature = 0.25    // a step that is one count worse is taken once in 55
		contents    = "QRBNqrbn\x00\x00"
	)
	distance := func(board *game.Board) int {
		got := b.Miscount.Count(board)
		return max(got.White-pair.White, pair.White-got.White) + max(got.Black-pair.Black, pair.Black-got.Black)
	}
	random := rand.New(rand.NewPCG(uint64(pair.White), uint64(pair.Black)))
	board := new(game.Board)
	for step, far := 0, distance(board); far > 0; step++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if step == steps {
			return nil, fmt.Errorf("the solver that %s finds no board for %s", b.Habit, contest.FormatPair(pair))
		}
		next := *board
		next[random.IntN(len(next))] = contents[random.IntN(len(contents))]
		if d := distance(&next); random.Float64() < math.Exp(float64(far-d)/temperature) {
			*board, far = next, d
		}
	}
	return board, nil
}
