package oracle_test

import (
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

func move(tb testing.TB, text string) game.Move {
	tb.Helper()
	m, err := game.ParseMove(text)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func withBaring(tb testing.TB, mayReply string) *game.Rules {
	return variant(tb, "extinctionValue = loss", "extinctionPieceTypes = *", "extinctionPieceCount = 1",
		"extinctionOpponentPieceCount = 2", "extinctionClaim = "+mayReply)
}

func TestCastling(t *testing.T) {
	chess, horse := game.Chess(), variant(t, "horse = h")
	tests := []struct {
		name      string
		rules     *game.Rules
		fen, want string
	}{
		{"both", chess, "4k3/8/8/8/8/8/8/R3K2R w KQ", "e1g1 e1c1"},
		{"one right", chess, "r3k2r/8/8/8/8/8/8/4K3 b q", "e8c8"},
		{"a man between", chess, "4k3/8/8/8/8/8/8/RN2K2R w KQ", "e1g1"},
		{"out of check", chess, "4k3/4r3/8/8/8/8/8/R3K2R w KQ", ""},
		{"across check", chess, "4kr2/8/8/8/8/8/8/R3K2R w KQ", "e1c1"},
		{"into check", chess, "4k1r1/8/8/8/8/8/8/R3K2R w KQ", "e1c1"},
		{"the rook may cross an attack", chess, "1r2k3/8/8/8/8/8/8/R3K3 w Q", "e1c1"},
		{"the king blocked the horse's way to the crossing", variant(t, "customPiece1 = h:nD"), "4k3/8/8/8/8/8/8/3hK2R w K", ""},
		{"a horse is blocked", horse, "4k3/8/8/8/8/6h1/6N1/4K2R w K", "e1g1"},
	}
	for _, test := range tests {
		moves := slices.DeleteFunc(oracle.New(test.rules).Moves(position(t, test.rules, test.fen)), func(m game.Move) bool {
			return m.From.File() != 4 || m.To.File() != 2 && m.To.File() != 6
		})
		if got := list(moves); got != test.want {
			t.Errorf("%s: %s castles by %q, want %q", test.name, test.fen, got, test.want)
		}
	}
}

func TestCastlingRightsEnd(t *testing.T) {
	referee, p := oracle.New(game.Chess()), position(t, game.Chess(), "r3k2r/8/8/8/8/8/8/R3K2R w KQkq")
	for text, want := range map[string]string{
		"e1g1": "r3k2r/8/8/8/8/8/8/R4RK1 b kq -",
		"e1c1": "r3k2r/8/8/8/8/8/8/2KR3R b kq -",
		"e1e2": "r3k2r/8/8/8/8/8/4K3/R6R b kq -",
		"a1b1": "r3k2r/8/8/8/8/8/8/1R2K2R b Kkq -",
		"h1h8": "r3k2R/8/8/8/8/8/8/R3K3 b Qq -",
	} {
		if next, err := referee.Play(p, move(t, text)); err != nil || next.String() != want {
			t.Errorf("%s leads to %v, %v; want %s", text, next, err, want)
		}
	}
}

func TestCastlingPositions(t *testing.T) {
	referee, m := oracle.New(game.Chess()), material(t, "KRvK")
	want := make(map[game.Position]bool)
	for p := range referee.Positions(m) {
		if rook := p.Man(1).Square; rook.Rank() == 0 && rook.File()%7 == 0 && p.Man(0).Square.String() == "e1" {
			want[p.WithCastling(1<<rook)] = true
		}
	}
	for p := range referee.CastlingPositions(m) {
		if !want[p] {
			t.Errorf("%v is listed wrongly, or twice", p)
		}
		delete(want, p)
	}
	if len(want) > 0 {
		t.Errorf("%d positions are not listed", len(want))
	}
}

func TestLibraryAgreesOnCastling(t *testing.T) {
	for _, rules := range []*game.Rules{game.Chess(), variant(t, "customPiece1 = b:nC")} {
		referee, judged := oracle.New(rules), 0
		for _, name := range []string{"KRvKB", "KBvKR"} {
			for p := range referee.CastlingPositions(material(t, name)) {
				o, err := referee.LibraryMoves(p)
				if moves := referee.Moves(p); err != nil || !o.Agrees(moves) {
					t.Fatalf("%v: the referee has %v; the library %+v, %v", p, moves, o, err)
				}
				judged += len(o.Moves)
			}
		}
		if judged < 100_000 {
			t.Errorf("the library judged only %d moves", judged)
		}
	}
}

func TestOutcome(t *testing.T) {
	hill := variant(t, "flagPiece = k", "flagRegionWhite = d4 e4 d5 e5", "flagRegionBlack = d4 e4 d5 e5")
	loses, replies := withBaring(t, "false"), withBaring(t, "true")
	tests := []struct {
		rules       *game.Rules
		fen         string
		termination oracle.Termination
		result      game.Result
	}{
		{game.Chess(), "R3k3/8/4K3/8/8/8/8/8 b", oracle.Checkmate, game.Loss},
		{game.Chess(), "k7/8/1Q6/8/8/8/8/K7 b", oracle.Stalemate, game.Draw},
		{variant(t, "stalemateValue = win"), "k7/8/1Q6/8/8/8/8/K7 b", oracle.Stalemate, game.Win},
		{hill, "k7/8/8/8/3K4/8/8/8 b", oracle.Goal, game.Loss},
		{hill, "k7/8/1Q6/8/3K4/8/8/8 b", oracle.Goal, game.Loss},
		{hill, "k7/8/8/8/3K4/8/8/8 w", oracle.NotOver, game.Unknown},
		{hill, "k7/8/8/8/3N4/8/8/K7 b", oracle.NotOver, game.Unknown},
		{loses, "k7/8/8/8/8/8/8/KN6 b", oracle.Baring, game.Loss},
		{loses, "k7/8/8/8/8/8/8/KN6 w", oracle.Baring, game.Win},
		{loses, "k7/8/8/8/8/8/8/K7 w", oracle.NotOver, game.Unknown},
		{replies, "k7/8/8/8/8/8/8/KN6 b", oracle.NotOver, game.Unknown},
		{replies, "k7/8/8/8/8/8/8/KN6 w", oracle.Baring, game.Win},
		{replies, "k7/8/8/8/8/8/8/KNN5 b", oracle.Baring, game.Loss},
	}
	for _, test := range tests {
		referee, p := oracle.New(test.rules), position(t, test.rules, test.fen)
		want := oracle.Outcome{Termination: test.termination, Result: test.result}
		moves := referee.Moves(p)
		if got := referee.Outcome(p); got != want || got.Over() != (len(moves) == 0) {
			t.Errorf("%s: Outcome = %v with the moves %v, want %v", test.fen, got, moves, want)
		}
		if o, err := referee.LibraryMoves(p); err != nil || !o.Agrees(moves) {
			t.Errorf("%s: the library says %+v, %v", test.fen, o, err)
		}
	}
}

func TestResetsClock(t *testing.T) {
	referee, p := oracle.New(game.Chess()), position(t, game.Chess(), "4k2n/1P6/8/8/8/8/P7/4K2R w K")
	resets := slices.DeleteFunc(referee.Moves(p), func(m game.Move) bool { return !referee.ResetsClock(p, m) })
	if got, want := list(resets), "h1h8 a2a3 a2a4 b7b8q b7b8r b7b8b b7b8n"; got != want {
		t.Errorf("the clock is reset by %s, want %s", got, want)
	}
}
