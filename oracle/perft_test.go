package oracle_test

import (
	"flag"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

var perftNodes = flag.Int64("perft", 700_000, "check the published perft counts up to `N`")

const kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -"

// publishedPerft is from the page "Perft Results" of the Chess Programming Wiki.
var publishedPerft = map[string][]int64{
	"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -": {20, 400, 8902, 197_281, 4_865_609, 119_060_324},
	kiwipete:                                {48, 2039, 97_862, 4_085_603, 193_690_690},
	"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -": {14, 191, 2812, 43_238, 674_624, 11_030_083, 178_633_661},
	"r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -":        {6, 264, 9467, 422_333, 15_833_292},
	"r2q1rk1/pP1p2pp/Q4n2/bbp1p3/Np6/1B3NBn/pPPP1PPP/R3K2R b KQ -":        {6, 264, 9467, 422_333, 15_833_292},
	"rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -":               {44, 1486, 62_379, 2_103_487, 89_941_194},
	"r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -": {46, 2079, 89_890, 3_894_594, 164_075_551},
}

func fullBoard(t testing.TB, fen string) game.Position {
	t.Helper()
	p, err := game.Chess().ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestPublishedPerft(t *testing.T) {
	referee := oracle.New(game.Chess())
	for fen, counts := range publishedPerft {
		p := fullBoard(t, fen)
		for i, want := range counts {
			if want > *perftNodes {
				break
			}
			if got := referee.Perft(p, i+1); got != want {
				t.Errorf("%s: perft %d is %d, want %d", fen, i+1, got, want)
			}
		}
		if got := playedPerft(t, referee, p, 3); got != counts[2] {
			t.Errorf("%s: Moves and Play make perft 3 %d, want %d", fen, got, counts[2])
		}
	}
}

func playedPerft(t *testing.T, referee *oracle.Referee, p game.Position, plies int) (count int64) {
	moves := referee.Moves(p)
	if plies == 1 {
		return int64(len(moves))
	}
	for _, m := range moves {
		next, err := referee.Play(p, m)
		if err != nil {
			t.Fatal(err)
		}
		count += playedPerft(t, referee, next, plies-1)
	}
	return count
}

func TestLibraryIsSparedACrowdOfQueens(t *testing.T) {
	referee := oracle.New(game.Chess())
	for fen, want := range map[string]oracle.Scope{
		"R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -": oracle.AllMoves, // 218 moves
		"QQQQQQnk/Q5pp/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - -": oracle.NoMoves,
	} {
		if got, err := referee.LibraryMoves(fullBoard(t, fen)); err != nil || got.Scope != want {
			t.Errorf("%s: got scope %d and %v, want %d", fen, got.Scope, err, want)
		}
	}
}

func BenchmarkFullBoard(b *testing.B) {
	referee, p := oracle.New(game.Chess()), fullBoard(b, kiwipete)
	moves := referee.Moves(p)
	b.Run("Moves", func(b *testing.B) {
		for b.Loop() {
			referee.Moves(p)
		}
	})
	b.Run("Play", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			if _, err := referee.Play(p, moves[i%len(moves)]); err != nil {
				b.Fatal(err)
			}
		}
	})
}
