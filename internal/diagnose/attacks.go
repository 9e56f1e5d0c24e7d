package diagnose

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/crosscheck/crosscheck/construct"
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/oracle"
)

// A Builder answers the problem attacks with one mistake.
type Builder struct {
	Mistake
	// Trap is a pair of the contest that it gets wrong. Unless it swaps the
	// counts or lacks pieces, another program with its mistake may be lucky there.
	Trap game.Attacked

	miscount miscount  // how it counts
	pieces   string    // the only kinds that it uses; "" for all
	knight   game.Kind // the letter that it prints for a knight
}

var (
	queensAndKnights = Builder{
		Mistake: Mistake{"queens-and-knights", "uses only queens and knights"},
		Trap:    game.Attacked{White: 50}, pieces: "QN", knight: contest.Knight,
	}
	knightAsN = Builder{
		Mistake: Mistake{"knight-as-n", "prints N for the knight, where the problem wants K"},
		Trap:    crowded, knight: game.Knight,
	}
	crowded = game.Attacked{White: 19, Black: 12}
)

// Attacks returns a builder for each mistake.
func Attacks() []Builder {
	miscounts := func(name, habit string, s miscount) Builder {
		return Builder{Mistake: Mistake{name, habit}, Trap: crowded, miscount: s, knight: contest.Knight}
	}
	return []Builder{
		queensAndKnights,
		knightAsN,
		miscounts("swapped-counts", "swaps the two counts", swapsCounts),
		miscounts("see-through", "lets sliders see through men", seesThrough),
		miscounts("own-men", "counts a man that only his own side attacks", countsOwnMen),
		miscounts("every-attack", "counts a man once for each attacker", countsEveryAttack),
		miscounts("attackers", "counts the men that attack instead of those attacked", countsAttackers),
		miscounts("knight-as-king", "moves K as a king, not as a knight", movesKnightAsKing),
	}
}

// Output returns what the builder prints for the pairs. It is always the same.
// A large or lopsided pair may be too hard for it, which is an error.
func (b Builder) Output(ctx context.Context, pairs ...game.Attacked) (string, error) {
	var output strings.Builder
	for _, pair := range pairs {
		board, err := b.board(ctx, pair)
		if err != nil {
			return "", err
		}
		output.WriteString(contest.FormatBoard(board, b.knight) + "\n")
	}
	return output.String(), nil
}

// board returns nil for a pair that the builder proves impossible.
func (b Builder) board(ctx context.Context, pair game.Attacked) (*game.Board, error) {
	if b.miscount != 0 {
		return b.anneal(ctx, pair)
	}
	options := solver.BoardOptions{Options: construct.Options{Pieces: b.pieces}}
	answers, err := solver.BuildBoards(ctx, []game.Attacked{pair}, options)
	if answer := answers[pair]; err == nil && !answer.Impossible {
		return &answer.Board, nil
	}
	return nil, err
}

// anneal changes one square at a time until the builder's own count is right.
func (b Builder) anneal(ctx context.Context, pair game.Attacked) (*game.Board, error) {
	const (
		steps       = 200_000
		temperature = 0.25
		contents    = "QRBNqrbn\x00\x00"
	)
	distance := func(board *game.Board) int {
		got := b.miscount.count(board)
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

// DiagnoseAttacks returns a sentence for each mistake that explains the boards
// that a failing program printed for some pairs.
func DiagnoseAttacks(ctx context.Context, printed map[game.Attacked]game.Board) ([]string, error) {
	wrong := 0
	for pair, board := range printed {
		if oracle.Attacked(board) != pair {
			wrong++
		}
	}
	var sentences []string
	for _, b := range Attacks() {
		if wrong > 0 && b.miscount.accepts(printed) {
			sentences = append(sentences, diagnosis(b.Habit, wrong))
		}
	}
	// A few boards may lack a kind by chance, and wrong ones may lack anything.
	const manyBoards = 50
	b := queensAndKnights
	if sentences != nil || len(printed)-wrong < manyBoards || !usesOnly(printed, b.pieces) {
		return sentences, nil
	}
	if board, err := b.board(ctx, b.Trap); board != nil || err != nil {
		return nil, err
	}
	return []string{fmt.Sprintf("all %s boards seen match a solver that %s, and SAT proves that those cannot make the pair %s",
		harness.Number(len(printed)), b.Habit, contest.FormatPair(b.Trap))}, nil
}

func usesOnly(printed map[game.Attacked]game.Board, pieces string) bool {
	for _, board := range printed {
		if strings.Trim(strings.ToUpper(string(board[:])), pieces+"\x00") != "" {
			return false
		}
	}
	return true
}

// DiagnoseLetters returns a sentence if output, which is not in the format of
// attacks, would be right for the pairs but for its letter for the knight.
func DiagnoseLetters(pairs []game.Attacked, output []byte) []string {
	mended := strings.NewReplacer("N", "K", "n", "k").Replace(string(output))
	read, err := contest.ReadBoards(strings.NewReader(mended), len(pairs))
	if err != nil || mended == string(output) {
		return nil
	}
	for i, board := range read.Results {
		if board == nil || oracle.Attacked(*board) != pairs[i] {
			return nil
		}
	}
	return []string{"the output matches a solver that " + knightAsN.Habit + ", and is otherwise right"}
}

// diagnosis says that a builder with the habit gives all of the wrong answers.
func diagnosis(habit string, wrong int) string {
	if wrong == 1 {
		return "the only wrong answer matches a solver that " + habit
	}
	return fmt.Sprintf("all %s wrong answers match a solver that %s", harness.Number(wrong), habit)
}
