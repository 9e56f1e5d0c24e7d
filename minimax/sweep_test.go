package minimax_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/minimax"
)

// sweptValue returns the value of p in its sheet.
func sweptValue(t testing.TB, s *minimax.Sweep, p game.Position) game.Value {
	t.Helper()
	layout := game.Layout{Turn: p.Turn(), Castling: p.Castling()}
	layout.EnPassant, _ = p.EnPassant()
	var kings [2]game.Square
	for m := range p.Men() {
		if m.Kind == game.King {
			kings[m.Color] = m.Square
		} else {
			layout.Men = append(layout.Men, m)
		}
	}
	var sheet game.BitSheet
	if err := s.SolveSheet(t.Context(), &sheet, layout); err != nil {
		t.Fatal(err)
	}
	value := sheet.Value(kings[game.White], kings[game.Black])
	if single, err := s.Solve(t.Context(), p); single != value {
		t.Fatalf("%v: its sheet holds %v, but Solve gives %v and %v", p, value, single, err)
	}
	return value
}

// The two ways to search share only the move generator and the mirrors.
func TestSweepAgreesWithSolver(t *testing.T) {
	for _, test := range []struct {
		lines string
		color game.Color
		kind  game.Kind
	}{
		{"nMoveRule = 4", game.Black, game.Pawn},
		{"nMoveRule = 4\ncustomPiece1 = h:fRrRF\nstalemateValue = loss", game.White, 'H'},
		{"nMoveRule = 2\n" + hill, game.Black, game.Knight},
		{"nMoveRule = 3\n" + baring + "true\nstalemateValue = win", game.White, game.Knight},
	} {
		rules := variant(t, test.lines)
		solver, sweep, clockSweep := minimax.New(rules, minimax.Options{}), minimax.NewSweep(rules, minimax.SweepOptions{}), minimax.NewSweep(rules, minimax.SweepOptions{Clock: true})
		random := rand.New(rand.NewPCG(5, 6))
		anywhere := func() game.Square { return game.Square(random.IntN(64)) }
		for range 150 {
			p, err := game.NewPosition(game.Color(random.IntN(2)),
				game.Man{Color: game.White, Kind: game.King, Square: anywhere()},
				game.Man{Color: game.Black, Kind: game.King, Square: anywhere()},
				game.Man{Color: test.color, Kind: test.kind, Square: anywhere()})
			if err != nil {
				continue
			}
			// Both are the zero value for an illegal position.
			if want, _ := solver.Solve(t.Context(), p); sweptValue(t, sweep, p) != want {
				t.Fatalf("%q, %v: got %v, want %v", test.lines, p, sweptValue(t, sweep, p), want)
			}
			if want, _ := solver.SolveClock(t.Context(), p, 0); sweptValue(t, clockSweep, p) != want {
				t.Fatalf("%q, %v, with a clock: got %v, want %v", test.lines, p, sweptValue(t, clockSweep, p), want)
			}
		}
	}
}

// Pawns that cannot promote keep the ending small: stalemate decides it.
func TestSweepEnPassant(t *testing.T) {
	rules := variant(t, "promotionPieceTypes = -\nstalemateValue = loss\nflagPiece = p\nflagRegionWhite = *6\nflagRegionBlack = *3")
	sweep, solver := minimax.NewSweep(rules, minimax.SweepOptions{}), minimax.New(rules, minimax.Options{})
	values := make(map[game.Value]bool)
	for _, fen := range []string{"7k/8/8/8/1pP5/8/8/7K b - c3", "7k/8/8/8/1pP5/8/8/K7 b", "7k/8/8/8/1p6/8/2P5/7K w"} {
		p := parse(t, rules, fen)
		got := sweptValue(t, sweep, p)
		if want := solve(t, solver, p); got != want {
			t.Errorf("%s: got %v, want %v", fen, got, want)
		}
		values[got] = true
	}
	if len(values) < 2 {
		t.Errorf("the values %v are too alike to test anything", values)
	}
}

func TestSweepCastling(t *testing.T) {
	s := minimax.NewSweep(game.Chess(), minimax.SweepOptions{})
	for fen, want := range map[string]game.Value{
		"8/6k1/8/8/8/8/8/4K2R w K": win(19),
		"8/6k1/8/8/8/8/8/4K2R w -": win(23),
		"4k2r/8/8/8/8/8/6K1/8 b k": win(19),
	} {
		if got := sweptValue(t, s, parse(t, game.Chess(), fen)); got != want {
			t.Errorf("%s: got %v, want %v", fen, got, want)
		}
	}
}

func TestSweepRefuses(t *testing.T) {
	man := func(c game.Color, k game.Kind, s game.Square) game.Man { return game.Man{Color: c, Kind: k, Square: s} }
	rook, pawns := man(game.White, game.Rook, 0), []game.Man{man(game.White, game.Pawn, 20), man(game.Black, game.Pawn, 40)}
	chess, sideways := game.Chess(), variant(t, "customPiece1 = p:fsmWfceFifmnD\npawnTypes = p")
	for name, test := range map[string]struct {
		rules  *game.Rules
		layout game.Layout
		want   error
	}{
		"five men":       {chess, game.Layout{Men: append(pawns, rook)}, errors.ErrUnsupported},
		"no such rook":   {chess, game.Layout{Men: []game.Man{rook}, Castling: 1 << 7}, game.ErrIllegal},
		"sideways pawns": {sideways, game.Layout{Men: pawns}, errors.ErrUnsupported},
		"one square":     {chess, game.Layout{Men: []game.Man{rook, rook}}, game.ErrIllegal},
		"no such kind":   {chess, game.Layout{Men: []game.Man{man(game.White, 'Z', 0)}}, game.ErrIllegal},
		"no last move":   {chess, game.Layout{Men: pawns, EnPassant: game.Move{From: 8, To: 24}}, game.ErrIllegal},
	} {
		if err := minimax.NewSweep(test.rules, minimax.SweepOptions{}).SolveSheet(t.Context(), new(game.BitSheet), test.layout); !errors.Is(err, test.want) {
			t.Errorf("%s: got the error %v, want %v", name, err, test.want)
		}
	}
}

func TestSweepMemory(t *testing.T) {
	p := parse(t, game.Chess(), "7k/8/5K2/8/8/8/8/6R1 w")
	for memory, want := range map[int64]error{200 << 10: minimax.ErrMemory, 400 << 10: nil} {
		if _, err := minimax.NewSweep(game.Chess(), minimax.SweepOptions{Memory: memory}).Solve(t.Context(), p); err != want {
			t.Errorf("within %d bytes: got the error %v, want %v", memory, err, want)
		}
	}
}

func TestSweepCancel(t *testing.T) {
	s := minimax.NewSweep(game.Chess(), minimax.SweepOptions{})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	layout := game.Layout{Men: []game.Man{{Kind: game.Rook}}}
	if err := s.SolveSheet(ctx, new(game.BitSheet), layout); !errors.Is(err, context.Canceled) {
		t.Errorf("got the error %v, want the context's", err)
	}
	if got := sweptValue(t, s, parse(t, game.Chess(), "7k/8/5K2/8/8/8/8/6R1 w")); got != win(3) {
		t.Errorf("afterwards: got %v, want %v", got, win(3))
	}
}
