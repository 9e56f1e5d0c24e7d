package minimax_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/minimax"
)

func win(plies int) game.Value  { return game.Value{Result: game.Win, Plies: plies} }
func loss(plies int) game.Value { return game.Value{Result: game.Loss, Plies: plies} }

var (
	draw    = game.Value{Result: game.Draw}
	unknown = game.Value{Result: game.Unknown}
)

const (
	deepestPawn = "6k1/8/7K/8/8/8/1P6/8 b"     // a loss in 60 plies under forward
	hopeless    = "8/8/8/8/8/K1B5/3n4/2k2B2 w" // a win in 155 plies
)

// Lines of variants.ini. The last takes true if a bare king may reply, or false.
const (
	hill   = "flagPiece = k\nflagRegionWhite = d4 e4 d5 e5\nflagRegionBlack = d4 e4 d5 e5"
	baring = "extinctionValue = loss\nextinctionPieceTypes = *\nextinctionPieceCount = 1\nextinctionOpponentPieceCount = 2\nextinctionClaim = "
)

// variant returns chess with some lines of variants.ini added.
func variant(t testing.TB, lines string) *game.Rules {
	t.Helper()
	rules, err := game.ParseRules("test.ini", []byte("[test:chess]\n"+lines), "")
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func parse(t testing.TB, rules *game.Rules, fen string) game.Position {
	t.Helper()
	p, err := rules.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func solve(t testing.TB, s *minimax.Solver, p game.Position, history ...game.Position) game.Value {
	t.Helper()
	value, err := s.Solve(t.Context(), p, history...)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// threeMen lists the legal positions of two kings and a white man.
func threeMen(rules *game.Rules, kind game.Kind) []game.Position {
	var positions []game.Position
	s := minimax.New(rules, minimax.Options{})
	for i := range 2 * 64 * 64 * 64 {
		p, err := game.NewPosition(game.Color(i&1),
			game.Man{Color: game.White, Kind: game.King, Square: game.Square(i >> 13)},
			game.Man{Color: game.White, Kind: kind, Square: game.Square(i >> 7 & 63)},
			game.Man{Color: game.Black, Kind: game.King, Square: game.Square(i >> 1 & 63)})
		if err != nil {
			continue
		}
		if _, err := s.Moves(p); err == nil {
			positions = append(positions, p)
		}
	}
	return positions
}

func shuffled(positions []game.Position) []game.Position {
	positions = slices.Clone(positions)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(positions), func(i, j int) {
		positions[i], positions[j] = positions[j], positions[i]
	})
	return positions
}

// resultCounts sums up the values of an ending for one side to move.
type resultCounts struct {
	wins, draws, losses, unknown, longest int
}

func countResults(t testing.TB, s *minimax.Solver, positions []game.Position) (byTurn [2]resultCounts) {
	t.Helper()
	for _, p := range positions {
		value, err := s.Solve(t.Context(), p)
		if err != nil {
			t.Fatal(err)
		}
		sum := &byTurn[p.Turn()]
		sum.longest = max(sum.longest, value.Plies)
		switch value.Result {
		case game.Win:
			sum.wins++
		case game.Draw:
			sum.draws++
		case game.Loss:
			sum.losses++
		default:
			sum.unknown++
		}
	}
	return byTurn
}

// The figures for chess were counted in Miguel Ballicora's Gaviota tables.
func TestWholeEndings(t *testing.T) {
	if testing.Short() {
		t.Skip("solves two million positions")
	}
	for _, test := range []struct {
		rules        *game.Rules
		kind         game.Kind
		white, black resultCounts
	}{
		{game.Forward(), game.Pawn, resultCounts{wins: 138608, draws: 26280, longest: 59}, resultCounts{losses: 111808, draws: 56216, longest: 60}},
		{game.Chess(), game.Pawn, resultCounts{wins: 124960, draws: 38368, longest: 55}, resultCounts{losses: 97604, draws: 70420, longest: 56}},
		{game.Chess(), game.Queen, resultCounts{wins: 144508, longest: 19}, resultCounts{losses: 200896, draws: 23048, longest: 20}},
		{game.Chess(), game.Rook, resultCounts{wins: 175168, longest: 31}, resultCounts{losses: 201700, draws: 22244, longest: 32}},
		{game.Chess(), game.Bishop, resultCounts{draws: 193284}, resultCounts{draws: 223944}},
		{game.Chess(), game.Knight, resultCounts{draws: 205496}, resultCounts{draws: 223944}},
	} {
		t.Run(test.rules.Name()+"/"+test.kind.String(), func(t *testing.T) {
			got := countResults(t, minimax.New(test.rules, minimax.Options{}), shuffled(threeMen(test.rules, test.kind)))
			if want := [2]resultCounts{test.white, test.black}; got != want {
				t.Errorf("got %+v, want %+v", got, want)
			}
			// The rule needs 100 plies without mate, whatever moves they are.
			if longest := max(got[game.White].longest, got[game.Black].longest); longest >= 100 {
				t.Errorf("a mate takes %d plies, so the fifty-move rule might change a result", longest)
			}
		})
	}
}

func TestPositions(t *testing.T) {
	chess, forward := game.Chess(), game.Forward()
	stalemateLoses, stalemateWins := variant(t, "stalemateValue = loss"), variant(t, "stalemateValue = win")
	for _, test := range []struct {
		name  string
		rules *game.Rules
		fen   string
		want  game.Value
	}{
		{"bare kings", chess, "8/8/8/3k4/8/3K4/8/8 w", draw},
		{"mate", chess, "R6k/8/6K1/8/8/8/8/8 b", loss(0)},
		{"stalemate", forward, "7k/6P1/6K1/8/8/8/8/8 b", draw},
		{"deepest", forward, deepestPawn, loss(60)},
		{"underpromotion", chess, "8/k1P5/8/K7/8/8/8/8 w", win(11)},
		{"underpromotion by Black", chess, "8/8/8/8/k7/8/K1p5/8 b", win(11)},
		{"long walk", chess, "4k3/8/8/8/K7/8/4P3/8 w", win(45)},
		{"zugzwang", chess, "8/8/2k5/2p5/8/2K5/8/8 b", draw},
		{"en passant", chess, "8/8/7k/8/1pP5/7K/8/8 b - c3", win(19)},
		{"five men", chess, "7k/8/8/8/8/8/R7/1R2K2n w", win(3)},
		{"six men", chess, "7k/8/8/8/8/8/R6p/1R2K2n w", win(3)},
		{"castling hastens the mate", chess, "8/6k1/8/8/8/8/8/4K2R w K", win(19)},
		{"on the goal", variant(t, hill), "7k/8/8/8/4K3/8/8/8 b", loss(0)},
		{"a bare king runs to the goal", variant(t, hill), "7k/8/8/8/8/8/4K3/7n w", win(3)},
		{"bared", variant(t, baring+"false"), "7k/7N/8/8/8/8/8/K7 b", loss(0)},
		{"bared, with a reply", variant(t, baring+"true"), "7k/7N/8/8/8/8/8/K7 b", draw},
		{"bared, with no reply", variant(t, baring+"true"), "7k/8/8/8/8/8/8/KN6 b", loss(1)},
		{"stalemate loses", stalemateLoses, "7k/5Q2/6K1/8/8/8/8/8 b", loss(0)},
		{"a bare king stalemates", stalemateLoses, "K7/P7/2k5/8/8/8/8/8 b", win(1)},
		{"stalemate wins", stalemateWins, "7k/5Q2/6K1/8/8/8/8/8 b", win(0)},
		{"mate still loses", stalemateWins, "R6k/8/6K1/8/8/8/8/8 b", loss(0)},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := solve(t, minimax.New(test.rules, minimax.Options{}), parse(t, test.rules, test.fen)); got != test.want {
				t.Errorf("%s: got %v, want %v", test.fen, got, test.want)
			}
		})
	}
}

func TestDepthBudget(t *testing.T) {
	p := parse(t, game.Forward(), deepestPawn)
	s := minimax.New(game.Forward(), minimax.Options{})
	for _, test := range []struct {
		plies int
		want  game.Value
	}{{1, unknown}, {59, unknown}, {60, loss(60)}, {59, unknown}, {1 << 30, loss(60)}} {
		s.SetOptions(minimax.Options{MaxPlies: test.plies})
		if got := solve(t, s, p); got != test.want {
			t.Errorf("within %d plies: got %v, want %v", test.plies, got, test.want)
		}
	}
}

// A search that is cut short again and again must leave only truths behind.
func TestNodeBudget(t *testing.T) {
	for fen, want := range map[string]game.Value{"4k3/8/8/8/K7/8/4P3/8 w": win(45), "8/8/2k5/2p5/8/2K5/8/8 b": draw} {
		p := parse(t, game.Chess(), fen)
		s := minimax.New(game.Chess(), minimax.Options{})
		got, tries := unknown, 0
		for nodes := 1; got == unknown; nodes += 1 + nodes/8 {
			s.SetOptions(minimax.Options{MaxNodes: nodes})
			got = solve(t, s, p)
			tries++
		}
		if got != want || tries < 50 {
			t.Errorf("%s: got %v after %d tries, want %v after many", fen, got, tries, want)
		}
	}
}

func TestMemoryBudget(t *testing.T) {
	p := parse(t, game.Chess(), "8/k1P5/8/K7/8/8/8/8 w")
	for memory, want := range map[int64]game.Value{16 << 10: unknown, 16 << 20: win(11)} {
		if got := solve(t, minimax.New(game.Chess(), minimax.Options{Memory: memory}), p); got != want {
			t.Errorf("within %d bytes: got %v, want %v", memory, got, want)
		}
	}
}

func TestCancel(t *testing.T) {
	s := minimax.New(game.Chess(), minimax.Options{MaxNodes: 1 << 30})
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if got, err := s.Solve(ctx, parse(t, game.Chess(), hopeless)); got != unknown || !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v and %v, want unknown and the context's error", got, err)
	}
	if got := solve(t, s, parse(t, game.Chess(), "8/k1P5/8/K7/8/8/8/8 w")); got != win(11) {
		t.Errorf("afterwards: got %v, want %v", got, win(11))
	}
}

func TestIllegalPositions(t *testing.T) {
	chess := game.Chess()
	legal := parse(t, chess, "8/k1P5/8/K7/8/8/8/8 w")
	s := minimax.New(chess, minimax.Options{})
	for name, p := range map[string]game.Position{
		"no men":            {},
		"kings together":    parse(t, chess, "8/8/8/8/8/8/8/Kk6 w"),
		"mover gives check": parse(t, chess, "R6k/8/6K1/8/8/8/8/8 w"),
		"no such piece":     parse(t, variant(t, "amazon = a"), "7k/8/8/8/8/8/8/KA6 b"),
		"no such last move": legal.WithEnPassant(game.Move{From: 1, To: 17}),
	} {
		_, errSolve := s.Solve(t.Context(), p)
		_, errHistory := s.Solve(t.Context(), legal, p)
		_, errMoves := s.Moves(p)
		for _, err := range []error{errSolve, errHistory, errMoves} {
			if !errors.Is(err, game.ErrIllegal) {
				t.Errorf("%s: got the error %v, want ErrIllegal", name, err)
			}
		}
	}
}
