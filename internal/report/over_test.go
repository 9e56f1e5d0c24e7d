package report_test

import (
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/oracle"
)

func TestWhyOver(t *testing.T) {
	for _, test := range []struct{ rules, fen, want string }{
		{"chess", "k1R5/8/1K6/8/8/8/8/8 b", "Black is checkmated."},
		{"chess", "k7/1R6/2K5/8/8/8/8/8 b", "Black is stalemated."},
		{"chess", "k7/8/8/8/3K4/8/8/7r b", ""},
		{"kingofthehill", "k7/8/8/8/3K4/8/8/7r b", "White has reached the goal."},
		{"shatranj", "k7/8/8/8/3K4/8/8/7r b", "White has only the king left."},
		{"shatranj", "k7/8/8/8/3K4/8/8/6rr w", "White has only the king left."},
	} {
		rules, err := game.LoadRules(test.rules)
		if err != nil {
			t.Fatal(err)
		}
		p, err := rules.ParseFEN(test.fen)
		if got := report.WhyOver(oracle.New(rules), p); err != nil || got != test.want {
			t.Errorf("%s under %s: got %q (%v), want %q", test.fen, test.rules, got, err, test.want)
		}
	}
}
