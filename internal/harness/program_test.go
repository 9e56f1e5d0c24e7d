package harness

import "testing"

func TestGreetsLikeEngine(t *testing.T) {
	for output, want := range map[string]bool{
		"Stockfish 15.1 by the Stockfish developers\n": true,
		"Toy by Me\n":                    true,
		"\nUnknown command: 8/8/8/8\n":   true,
		"Type uci to begin\n":            true,
		"Division by zero\n":             false,
		"line 3: integer divide by zero": false,
		"win 3\ndraw\n":                  false,
	} {
		if got := greetsLikeEngine([]byte(output)); got != want {
			t.Errorf("%q: got %v", output, got)
		}
	}
}
