package oracle_test

import (
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

func TestLibraryScope(t *testing.T) {
	forward := game.Forward()
	tests := []struct {
		name  string
		rules *game.Rules
		fen   string
		want  oracle.Scope
	}{
		{"chess", game.Chess(), "8/8/7k/8/1pP5/7K/8/8 b - c3", oracle.AllMoves},
		{"chess by another name", withPawn(t, "fmWfceFifmW2"), "8/8/7k/8/1pP5/7K/8/8 b - c3", oracle.AllMoves},
		{"a queen by another letter", variant(t, "customPiece1 = z:BR"), "7k/8/8/8/8/8/Z7/K7 w", oracle.AllMoves},
		{"a camel by the knight's letter", variant(t, "customPiece1 = n:C"), "7k/8/8/8/8/8/N7/K7 w", oracle.KingMoves},
		{"a commoner is no king", variant(t, "commoner = m"), "7k/8/8/8/8/8/M7/K7 w", oracle.KingMoves},
		{"after promotion", forward, "Q6k/8/8/8/8/8/8/K7 b", oracle.AllMoves},
		{"the pawn's own king", forward, "8/8/8/8/8/1k6/P7/K7 w", oracle.KingMoves},
		{"far from the pawn", forward, "7k/8/8/8/8/8/P7/K7 b", oracle.KingMoves},
		{"next to the second square ahead", forward, "8/8/8/1k6/8/8/P7/K7 b", oracle.NoMoves},
		{"next to a diagonal square", forward, "8/8/8/8/2k5/8/P7/K7 b", oracle.NoMoves},
		{"other promotions, same attacks", variant(t, "promotionPieceTypes = q"), "8/8/8/8/2k5/8/P7/K7 b", oracle.KingMoves},
		{"no double step", variant(t, "doubleStep = false"), "7k/8/8/8/8/8/P7/K7 w", oracle.KingMoves},
	}
	for _, test := range tests {
		referee, p := oracle.New(test.rules), position(t, test.rules, test.fen)
		o, err := referee.LibraryMoves(p)
		if err != nil || o.Scope != test.want || (o.Reason == "") != (test.want == oracle.AllMoves) || !o.Agrees(referee.Moves(p)) {
			t.Errorf("%s: LibraryMoves = %+v, %v; want scope %d and the moves %v", test.name, o, err, test.want, referee.Moves(p))
		}
	}
}

func TestOpinionRejectsOtherMoves(t *testing.T) {
	referee, p := oracle.New(game.Forward()), position(t, game.Forward(), "7k/8/8/8/8/8/P7/K7 w")
	o, err := referee.LibraryMoves(p)
	if err != nil {
		t.Fatal(err)
	}
	moves := referee.Moves(p) // a1b1 a1b2 a2a3 a2a4
	for name, wrong := range map[string][]game.Move{
		"missing":  moves[1:],
		"extra":    append(slices.Clone(moves), game.Move{From: 0, To: 2}),
		"twice":    append(slices.Clone(moves), moves[0]),
		"replaced": {moves[0], moves[0]},
	} {
		if o.Agrees(wrong) {
			t.Errorf("%s: the library's %v agree with %v", name, o.Moves, wrong)
		}
	}
	if !o.Agrees(moves[:2]) {
		t.Error("the pawn's moves are judged, though they are out of scope")
	}
}

// TestLibraryAgreesInRandomGames runs its games together, for the race detector.
func TestLibraryAgreesInRandomGames(t *testing.T) {
	fairy := variant(t, "customPiece1 = r:NNrW", "customPiece2 = p:mfFcefWimfnA", "pawnTypes = p")
	var games sync.WaitGroup
	for i, rules := range []*game.Rules{game.Chess(), game.Forward(), fairy} {
		start := position(t, rules, "4k3/2p5/8/3P4/8/8/7R/4K3 b")
		games.Go(func() {
			referee, random, judged := oracle.New(rules), rand.New(rand.NewPCG(1, uint64(i))), 0
			for p, ply := start, 0; ply < 5000; ply++ {
				moves := referee.Moves(p)
				o, err := referee.LibraryMoves(p)
				if err != nil || !o.Agrees(moves) {
					t.Errorf("%s: the referee has %v; the library %+v, %v", rules.FEN(p), moves, o, err)
					return
				}
				judged += len(o.Moves)
				if len(moves) == 0 || ply%40 == 39 {
					p = start
				} else if p, err = referee.Play(p, moves[random.IntN(len(moves))]); err != nil {
					t.Error(err)
					return
				}
			}
			if judged < 10_000 {
				t.Errorf("the library judged only %d moves", judged)
			}
		})
	}
	games.Wait()
}

func BenchmarkLibraryMoves(b *testing.B) {
	referee, p := oracle.New(game.Chess()), position(b, game.Chess(), "7k/8/8/3Q4/8/8/8/K7 w")
	for b.Loop() {
		if _, err := referee.LibraryMoves(p); err != nil {
			b.Fatal(err)
		}
	}
}
