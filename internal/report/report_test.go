package report_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/oracle"
	"github.com/crosscheck/crosscheck/retro"
)

func setUp(t *testing.T, rulesName, fen string) (*oracle.Referee, game.Position, report.Probe) {
	t.Helper()
	rules, err := game.LoadRules(rulesName)
	if err != nil {
		t.Fatal(err)
	}
	p, err := rules.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	tablebase := retro.New(rules, retro.Options{})
	return oracle.New(rules), p, func(p game.Position) (game.Value, error) { return tablebase.Probe(t.Context(), p) }
}

func TestSANAndParseMove(t *testing.T) {
	tests := []struct {
		rules, fen string
		want       string
		spellings  string
	}{
		{"chess", "7k/8/8/8/8/8/4P3/K7 w", "e4", "e2e4 E2E4 e2-e4 Pe4 e4!?"},
		{"chess", "7k/8/8/8/8/8/4P3/K7 w", "Kb2", "a1b2 kb2 KB2 Ka1-b2"},
		{"chess", "7k/1P6/6K1/8/8/8/8/8 w", "b8=R#", "b7b8r b8R b8=r+ B7B8R"},
		{"chess", "8/8/7k/8/1pP5/7K/8/8 b - c3", "bxc3", "b4c3 bc3 bxc3e.p."},
		{"chess", "7k/8/8/8/8/2n5/1P1B4/7K w", "bxc3", "b2c3"},
		{"chess", "7k/8/8/8/8/2n5/1P1B4/7K w", "Bxc3+", "d2c3 Bxc3"},
		{"chess", "7k/8/8/8/8/8/8/N1N4K w", "Nab3", "a1b3 Na1b3"},
		{"chess", "7k/8/8/N7/8/8/8/N6K w", "N5b3", "a5b3"},
		{"chess", "8/7k/8/8/8/Q7/8/Q1Q4K w", "Qa1b2", "a1b2"},
		{"forward", "7k/8/8/8/4n3/8/4P3/K7 w", "exe4", "e2e4"},
		{"berolina", "7k/8/8/8/8/2P1P3/8/7K w", "cd4", "c3d4"},
	}
	for _, test := range tests {
		referee, p, _ := setUp(t, test.rules, test.fen)
		for text := range strings.FieldsSeq(test.want + " " + test.spellings) {
			m, err := notation.ParseMove(referee, p, text)
			if err != nil {
				t.Errorf("%s: %v", test.fen, err)
			} else if got, err := notation.SAN(referee, p, m); got != test.want || err != nil {
				t.Errorf("%s: %s is written %q, %v; want %s", test.fen, text, got, err, test.want)
			}
		}
	}
}

func TestParseMoveRefuses(t *testing.T) {
	referee, p, _ := setUp(t, "chess", "8/1P5k/8/8/8/8/8/N1N4K w")
	for text, want := range map[string]string{
		"":       "is not a move",
		"O-O":    "is not a legal move",
		"\xffe4": "is not a move",
		"Kh3":    "is not a legal move in 8/1P5k/",
		"Kh2=Q":  "is not a legal move",
		"b8=K":   "is not a legal move",
		"Nb3":    "could be Nab3 or Ncb3",
		"b7b8":   "could be b8=Q, b8=R, b8=B or b8=N",
	} {
		if m, err := notation.ParseMove(referee, p, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("ParseMove(%q) = %v, %v; want an error that says %q", text, m, err, want)
		}
	}
}

func TestRank(t *testing.T) {
	referee, p, _ := setUp(t, "chess", "7k/8/8/8/8/8/3K4/8 w")
	replies := map[string]game.Value{ // by the square of the white king
		"c1": {Result: game.Win, Plies: 1}, "d1": {Result: game.Win, Plies: 5}, "e1": {}, "c2": {Result: game.Draw},
		"e2": {Result: game.Loss, Plies: 4}, "c3": {Result: game.Draw}, "d3": {Result: game.Loss}, "e3": {},
	}
	choices, err := report.Rank(referee, p, func(p game.Position) (game.Value, error) { return replies[p.Man(0).Square.String()], nil })
	var got []string
	for _, c := range choices {
		got = append(got, fmt.Sprint(c.SAN, " ", c.Value))
	}
	const want = "Kd3 win in 1 ply, Ke2 win in 5 plies, Kc2 draw, Kc3 draw, Ke1 unknown, Ke3 unknown, Kd1 loss in 6 plies, Kc1 loss in 2 plies"
	if got := strings.Join(got, ", "); got != want || err != nil {
		t.Errorf("Rank = %s, %v; want %s", got, err, want)
	}
}

func TestBestLine(t *testing.T) {
	referee, p, probe := setUp(t, "chess", "8/k1P5/8/K7/8/8/8/8 w")
	line, err := report.BestLine(referee, p, probe)
	if sans := report.SANs(line); err != nil || len(sans) != 11 || sans[0] != "c8=R" || !strings.HasSuffix(sans[10], "#") {
		t.Errorf("BestLine = %v, %v; want 11 plies from c8=R to mate", sans, err)
	}

	failure := errors.New("failure")
	onlyRoot := func(elsewhere game.Value, err error) report.Probe {
		return func(q game.Position) (game.Value, error) {
			if q == p {
				return probe(p)
			}
			return elsewhere, err
		}
	}
	if line, err := report.BestLine(referee, p, onlyRoot(game.Value{}, nil)); len(line) > 0 || err != nil {
		t.Errorf("with unknown successors, BestLine = %v, %v; want no line", line, err)
	}
	if _, err := report.BestLine(referee, p, onlyRoot(game.Value{Result: game.Draw}, nil)); err == nil {
		t.Error("BestLine accepts a win whose moves all draw")
	}
	if _, err := report.BestLine(referee, p, onlyRoot(game.Value{}, failure)); err != failure {
		t.Errorf("BestLine = %v, want the probe's error", err)
	}
}

func TestWhyDraw(t *testing.T) {
	for fen, want := range map[string]string{
		"7k/7P/6K1/8/8/8/8/8 b":   "Black is stalemated.",
		"7k/8/8/8/8/8/8/K7 w":     "Only the kings are left.",
		"8/8/8/8/8/8/kP6/7K b":    "Black plays Kxb2, which leaves only the kings.",
		"8/4k3/4P3/4K3/8/8/8/8 b": "Black holds the draw with Ke8; every other move loses.",
		"8/4k3/8/4K3/4P3/8/8/8 w": "White cannot force a win: the best try, Kd5, is met by Kd7.",
		"7k/8/8/8/8/8/8/KN6 w":    "Whatever White plays, neither side can force a win.",
	} {
		if got, err := report.WhyDraw(setUp(t, "chess", fen)); got != want || err != nil {
			t.Errorf("%s: WhyDraw = %q, %v; want %q", fen, got, err, want)
		}
	}
	if got, err := report.WhyDraw(setUp(t, "chess", "8/k1P5/8/K7/8/8/8/8 w")); err == nil {
		t.Errorf("WhyDraw explains a win: %s", got)
	}
}

func TestDiagram(t *testing.T) {
	_, p, _ := setUp(t, "chess", "8/k1P5/8/K7/8/8/8/8 w")
	const want = `8  . . . . . . . .
7  k . P . . . . .
6  . . . . . . . .
5  K . . . . . . .
4  . . . . . . . .
3  . . . . . . . .
2  . . . . . . . .
1  . . . . . . . .
   a b c d e f g h
`
	if got := report.Diagram(p); got != want {
		t.Errorf("Diagram =\n%swant\n%s", got, want)
	}
}
