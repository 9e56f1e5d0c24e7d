package minimax_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/minimax"
)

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

// A tally sums up the values of an ending for one side to move.
type tally struct {
	wins, draws, losses, unknown, longest int
}

func tallyOf(t testing.TB, s *minimax.Solver, positions []game.Position) (byTurn [2]tally) {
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
	for _, test := range []struct {
		rules        *game.Rules
		kind         game.Kind
		white, black tally
	}{
		{game.Forward(), game.Pawn, tally{wins: 138608, draws: 26280, longest: 59}, tally{losses: 111808, draws: 56216, longest: 60}},
		{game.Chess(), game.Pawn, tally{wins: 124960, draws: 38368, longest: 55}, tally{losses: 97604, draws: 70420, longest: 56}},
		{game.Chess(), game.Queen, tally{wins: 144508, longest: 19}, tally{losses: 200896, draws: 23048, longest: 20}},
		{game.Chess(), game.Rook, tally{wins: 175168, longest: 31}, tally{losses: 201700, draws: 22244, longest: 32}},
		{game.Chess(), game.Bishop, tally{draws: 193284}, tally{draws: 223944}},
		{game.Chess(), game.Knight, tally{draws: 205496}, tally{draws: 223944}},
	} {
		t.Run(test.rules.Name()+"/"+test.kind.String(), func(t *testing.T) {
			if testing.Short() && test.rules != game.Forward() {
				t.Skip("one ending is enough for a short run")
			}
			got := tallyOf(t, minimax.New(test.rules, minimax.Options{}), shuffled(threeMen(test.rules, test.kind)))
			if want := [2]tally{test.white, test.black}; got != want {
				t.Errorf("got %+v, want %+v", got, want)
			}
			// The rule needs 100 plies without mate, whatever moves they are.
			if longest := max(got[game.White].longest, got[game.Black].longest); longest >= 100 {
				t.Errorf("a mate takes %d plies, so the fifty-move rule might change a result", longest)
			}
		})
	}
}
