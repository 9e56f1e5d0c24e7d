package minimax_test

import (
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/minimax"
)

func TestHistory(t *testing.T) {
	const (
		start     = "7k/8/5K2/8/8/8/8/6R1 w"
		afterKf7  = "7k/5K2/8/8/8/8/8/6R1 b" // the only way to mate in 3 plies
		mirrored  = "k7/2K5/8/8/8/8/8/1R6 b"
		afterKh7  = "8/5K1k/8/8/8/8/8/6R1 w"
		promoting = "8/k1P5/8/K7/8/8/8/8 w"
		promoted  = "2R5/k7/8/K7/8/8/8/8 b" // the only way to win

		idleRight = "7k/8/8/8/P7/8/8/K7 b - a3"
		noRight   = "7k/8/8/8/P7/8/8/K7 b"
		liveRight = "8/8/7k/8/1pP5/7K/8/8 b - c3"
		lostRight = "8/8/7k/8/1pP5/7K/8/8 b"
	)
	chess := game.Chess()
	s := minimax.New(chess, minimax.Options{})
	for _, test := range []struct {
		name, fen string
		history   []string
		want      game.Value
	}{
		{"none", start, nil, win(3)},
		{"all once", start, []string{start, afterKf7, afterKh7}, win(3)},
		{"third time", start, []string{start, start}, draw},
		{"lengthened", start, []string{afterKf7, afterKf7}, win(5)},
		{"a mirror image is another position", start, []string{mirrored, mirrored}, win(3)},
		{"the defender repeats", afterKf7, []string{afterKh7, afterKh7}, draw},
		{"the win is gone", promoting, []string{promoted, promoted}, draw},
		{"and is back", promoting, []string{promoted}, win(11)},
		{"an idle right", noRight, []string{idleRight, noRight}, draw},
		{"a live right", liveRight, []string{lostRight, lostRight}, win(19)},
	} {
		var history []game.Position
		for _, fen := range test.history {
			history = append(history, parse(t, chess, fen))
		}
		if got := solve(t, s, parse(t, chess, test.fen), history...); got != test.want {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
	}
}
