package retro

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crosscheck/crosscheck/game"
)

func TestKingAndPawnCounts(t *testing.T) {
	type counts struct{ WhitePositions, WhiteWins, BlackPositions, BlackLosses, Longest int64 }
	for rules, want := range map[*game.Rules]counts{
		game.Forward(): {164_888, 138_608, 168_024, 111_808, 60},
		game.Chess():   {163_328, 124_960, 168_024, 97_604, 56},
	} {
		table := mustTable(t, New(rules, Options{}), "KPvK")
		white, black := table.Summary(game.White), table.Summary(game.Black)
		got := counts{white.Wins + white.Draws, white.Wins, black.Losses + black.Draws, black.Losses, int64(black.Longest)}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", rules.Name(), diff)
		}
		if deepest, err := table.Probe(black.Deepest); err != nil || deepest.Plies != black.Longest {
			t.Errorf("%s: the deepest position is a %v, %v", rules.Name(), deepest, err)
		}
	}
}

func TestValues(t *testing.T) {
	for _, c := range []struct {
		rules     *game.Rules
		fen, want string
	}{
		{game.Chess(), "8/8/8/8/8/8/8/K1k5 w", "draw"},
		{game.Chess(), "8/k1P5/8/K7/8/8/8/8 w", "win in 11 plies"}, // by underpromotion
		{game.Chess(), "8/8/8/8/k7/8/K1p5/8 b", "win in 11 plies"},
		{game.Forward(), "6k1/8/7K/8/8/8/1P6/8 b", "loss in 60 plies"},
		{game.Chess(), "8/8/7k/8/1pP5/7K/8/8 b - c3", "win in 19 plies"},
		{game.Chess(), "8/8/k7/8/5Pp1/K7/8/8 b - f3", "win in 19 plies"},
		{game.Chess(), "8/8/7k/8/1pP5/7K/8/8 b - -", "win in 27 plies"},
		{game.Chess(), "r3k3/8/4K3/8/8/8/8/4Q3 w q", "win in 21 plies"},
		{game.Chess(), "r3k3/8/4K3/8/8/8/8/4Q3 w -", "win in 13 plies"},
		{variant(t, "flagPiece = k\nflagRegionWhite = d4"), "7k/8/8/8/8/8/8/K7 w", "win in 5 plies"},
		{variant(t, baring), "7k/7N/8/8/8/8/8/K7 b", "loss in 0 plies"},
		{variant(t, baring+"extinctionClaim = true"), "7k/7N/8/8/8/8/8/K7 b", "draw"},
		{variant(t, baring+"extinctionClaim = true"), "7k/7N/8/8/8/8/8/K7 w", "win in 0 plies"},
		{game.Chess(), "7k/7P/7K/8/8/8/8/8 b", "draw"},
		{variant(t, "stalemateValue = loss"), "7k/7P/7K/8/8/8/8/8 b", "loss in 0 plies"},
		{variant(t, "stalemateValue = win"), "7k/7P/7K/8/8/8/8/8 b", "win in 0 plies"},
	} {
		got, err := New(c.rules, Options{}).Probe(t.Context(), mustPosition(t, c.rules, c.fen))
		if err != nil || got.String() != c.want {
			t.Errorf("%s under %s is a %v, %v; want a %s", c.fen, c.rules.Name(), got, err, c.want)
		}
	}
}

func TestDTZ(t *testing.T) {
	for _, c := range []struct{ lines, fen, want string }{
		{"", "8/8/6k1/3B4/3K4/4N3/8/8 w", "win in 47 plies"},
		{"", "8/8/7k/8/7K/1P6/8/8 b", "loss in 20 plies"},
		{"", "8/8/8/8/8/k7/7P/K7 w", "win in 1 ply"},
		{"nMoveRule = 2", "8/7P/8/8/8/3k4/8/K7 w", "win in 5 plies"}, // the queen is too slow: 4 and 1
	} {
		rules := variant(t, c.lines)
		if got, err := New(rules, Options{}).DTZ().Probe(t.Context(), mustPosition(t, rules, c.fen)); err != nil || got.String() != c.want {
			t.Errorf("%+v: got a %v, %v", c, got, err)
		}
	}
	backAndForth := variant(t, "customPiece1 = p:fFbW\npawnTypes = p")
	if _, err := New(backAndForth, Options{}).DTZ().Table(t.Context(), mustMaterial(t, "KPvK")); err == nil || !strings.Contains(err.Error(), "no DTZ") {
		t.Errorf("with a pawn that resets the clock for ever: %v", err)
	}
}

func TestProbeKingsIsProbe(t *testing.T) {
	tb, random := New(game.Chess(), Options{}), rand.New(rand.NewPCG(1, 2))
	var sheet Sheet
	for _, material := range []string{"KvK", "KPvK", "KvKR", "KBBvK", "KQvKN"} {
		m := mustMaterial(t, material)
		table, legal := mustTable(t, tb, material), 0
		others := slices.DeleteFunc(m.Men(), func(man game.Man) bool { return man.Kind == game.King })
		for round := range 40 {
			for i := range others {
				others[i].Square = game.Square(random.IntN(64))
			}
			slices.Reverse(others)
			turn := game.Color(round % 2)
			if err := table.ProbeKings(&sheet, turn, others...); err != nil {
				t.Fatal(err)
			}
			for pair := range 64 * 64 {
				white := game.Man{Color: game.White, Kind: game.King, Square: game.Square(pair / 64)}
				black := game.Man{Color: game.Black, Kind: game.King, Square: game.Square(pair % 64)}
				var want game.Value
				if p, err := game.NewPosition(turn, append(others, white, black)...); err == nil {
					if want, err = table.Probe(p); err == nil {
						legal++
					}
				}
				if got := sheet[white.Square][black.Square]; got != want {
					t.Fatalf("%v, %v, %v, %v to move: the sheet has a %v, and Probe gives a %v", white, black, others, turn, got, want)
				}
			}
		}
		if legal < 50_000 {
			t.Errorf("%s: only %d positions were legal", material, legal)
		}
		if table.ProbeKings(&sheet, game.White, game.Man{Kind: game.Knight}) == nil {
			t.Errorf("%s answered for a knight", material)
		}
	}
}

func TestLongestFairyMates(t *testing.T) {
	tb := New(variant(t, "amazon = z\nchancellor = c\narchbishop = a\ncommoner = m\ncustomPiece1 = h:NN"), Options{})
	for material, want := range map[string]int{"KZvK": 4, "KCvK": 11, "KAvK": 17, "KMvK": 18, "KHHvK": 22, "KHvK": 0} {
		if got := (mustTable(t, tb, material).Summary(game.White).Longest + 1) / 2; got != want {
			t.Errorf("%s mates in %d moves, want %d", material, got, want)
		}
	}
}

func TestSymmetryFollowsFromTheRules(t *testing.T) {
	lopsided := "customPiece1 = l:vRrR\n"
	for _, c := range []struct {
		lines, material string
		want            int
	}{
		{"", "KQvKN", 8},
		{"", "KQvKP", 2},
		{"flagPiece = k\nflagRegionWhite = *8", "KQvKN", 2},
		{"flagPiece = q\nflagRegionWhite = a1", "KQvKN", 2},
		{"customPiece1 = l:vR", "KLvK", 4},
		{"customPiece1 = l:nN", "KLvK", 8},
		{lopsided, "KLvK", 2},
		{lopsided, "KLvKP", 1},
		{lopsided + "promotionPieceTypes = l", "KPvK", 1},
	} {
		if got := newPieceSet(variant(t, c.lines), false).symmetriesOf(ending{material: mustMaterial(t, c.material)}).len(); got != c.want {
			t.Errorf("%s with %q has %d symmetries, want %d", c.material, c.lines, got, c.want)
		}
	}
}

func TestIllegalPositionsAreRefused(t *testing.T) {
	place := func(blackKing, pawn game.Square) game.Position {
		return must(game.NewPosition(game.White,
			game.Man{Kind: game.King, Square: game.SquareAt(0, 0)},
			game.Man{Kind: game.King, Square: blackKing, Color: game.Black},
			game.Man{Kind: game.Pawn, Square: pawn}))
	}
	e2, e4, e8 := game.SquareAt(4, 1), game.SquareAt(4, 3), game.SquareAt(4, 7)
	tb := New(game.Forward(), Options{})
	for _, when := range []string{"before a build", "after it"} {
		for name, p := range map[string]game.Position{
			"no men":            {},
			"kings touch":       place(game.SquareAt(1, 1), e2),
			"waiter in check":   place(e4, e2),
			"pawn on last rank": place(e4, e8),
			"false en passant":  place(e8, e4).WithEnPassant(game.Move{From: e2, To: e4}),
		} {
			_, probed := tb.Probe(t.Context(), p)
			_, moved := tb.Moves(p)
			if !errors.Is(probed, game.ErrIllegal) || !errors.Is(moved, game.ErrIllegal) {
				t.Errorf("%s, %s: Probe says %v, and Moves %v", name, when, probed, moved)
			}
		}
		mustTable(t, tb, "KPvK")
	}
	if _, err := mustTable(t, tb, "KQvK").Probe(place(e8, e2)); err == nil {
		t.Error("a table answered for another ending")
	}
}

func TestMoves(t *testing.T) {
	for _, c := range []struct {
		rules     *game.Rules
		fen, want string
	}{
		{game.Forward(), "8/8/K7/8/k7/8/P7/8 b", "a4b3 a4b4"},
		{game.Chess(), "8/8/8/8/1pP5/8/8/k1K5 b - c3", "a1a2 b4b3 b4c3"},
		{game.Chess(), "8/8/8/8/kpP4R/8/8/K7 b - c3", "a4a3 a4a5 a4b3 b4b3"}, // the capture would uncover the rook
		{game.Chess(), "8/8/8/8/8/7P/2k4P/4K2R w K", "e1e2 e1f1 e1f2 e1g1 h1f1 h1g1 h3h4"},
		{game.Chess(), "5r2/8/8/8/8/7P/2k4P/4K2R w K", "e1e2 h1f1 h1g1 h3h4"}, // the king would cross a check
		{variant(t, baring), "7k/7N/8/8/8/8/8/K7 b", ""},
		{game.Chess(), "n7/1P6/8/8/8/8/8/K1k5 w", "a1a2 b7a8b b7a8n b7a8q b7a8r b7b8b b7b8n b7b8q b7b8r"},
	} {
		moves, err := New(c.rules, Options{}).Moves(mustPosition(t, c.rules, c.fen))
		var got []string
		for _, m := range moves {
			got = append(got, m.String())
		}
		if slices.Sort(got); err != nil || strings.Join(got, " ") != c.want {
			t.Errorf("%s has the moves %v, %v; want %s", c.fen, got, err, c.want)
		}
	}
}
