package movegen

import (
	"bytes"
	"math/bits"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/problem"
)

func parse(t *testing.T, p *Problem, text string) Query {
	t.Helper()
	q, err := p.parseQuery(text)
	if err != nil {
		t.Fatal(err)
	}
	return q
}

func TestInventedPositionsCouldAriseUnderAllRules(t *testing.T) {
	for _, name := range []string{"chess", "berolina", "shatranj", "makruk", "legan", "kingofthehill"} {
		rules, err := game.LoadRules(name)
		if err != nil {
			t.Fatal(err)
		}
		p, _ := Open(problem.Spec{Rules: rules})
		fewest, most := game.FullBoard, 0
		for q := range distinct(p.invented(), 3000) {
			tripleCheck := bits.OnesCount64(uint64(p.referee.Checkers(q.End, q.End.Turn()))) > 2
			if err := p.referee.Legal(q.End); err != nil || !p.couldArise(q.End) || tripleCheck && name == "chess" {
				t.Fatalf("%s: no game leads to %s: %v", name, p.Query(q), err)
			}
			fewest, most = min(fewest, q.End.Len()), max(most, q.End.Len())
		}
		if fewest != 2 || most < 30 {
			t.Errorf("%s: there are %d to %d men", name, fewest, most)
		}
	}
}

// Each of these is rare in games, and so must be built often.
func TestTheHardPositionsAreCommon(t *testing.T) {
	p, seen := open(t, ""), map[string]int{}
	for q := range distinct(p.invented(), playedSample) {
		position, tries := q.End, []game.Move(nil)
		for _, way := range p.Rules.Castlings(position.Turn()) {
			tries = append(tries, game.Move{From: way.KingFrom, To: way.KingTo})
		}
		legal, checks := p.referee.Moves(position), bits.OnesCount64(uint64(p.referee.Checkers(position, position.Turn())))
		if last, ok := position.EnPassant(); ok {
			for _, from := range []game.Square{last.To - 1, last.To + 1} {
				capture := game.Move{From: from, To: (last.From + last.To) / 2}
				if tries = append(tries, capture); !slices.Contains(legal, capture) || legalKind(p.referee, position, capture) != "en passant" {
					continue
				}
				without, _ := game.NewPosition(position.Turn(), slices.DeleteFunc(slices.Collect(position.Men()), func(m game.Man) bool { return m.Square == from })...)
				if checks > 0 {
					seen["en passant out of check"]++
				} else if p.referee.InCheck(without) {
					seen["en passant along a pin"]++
				}
			}
		}
		for _, move := range tries {
			if !slices.Contains(legal, move) {
				seen[illegalKind(p.referee, position, move, legal)]++
			}
		}
		if checks == 2 {
			seen["double check"]++
		}
		if checks > 0 && slices.ContainsFunc(legal, func(m game.Move) bool { return m.Promotion != 0 }) {
			seen["promotion out of check"]++
		}
	}
	for _, kind := range []string{
		"castling out of check", "castling through check", "castling into check", "castling through a man", "castling without the right",
		"en passant while pinned", "en passant that leaves the king in check", "en passant out of check", "en passant along a pin",
		"double check", "promotion out of check",
	} {
		if seen[kind] < 10 {
			t.Errorf("%s comes %d times", kind, seen[kind])
		}
	}
}

// A history is a board that is changed in place: its last position is the one on it.
type history struct{ positions []game.Position }

func (h *history) top() *game.Position { return &h.positions[len(h.positions)-1] }

// spoilt returns a generator whose positions pass through a function after each move, and
// through another after each undo.
func spoilt(p *Problem, played, undone func(before, after game.Position) game.Position) Generator[*history] {
	sound := p.Lister(nil)
	return Generator[*history]{
		SetUp: func(start game.Position) (*history, error) { return &history{[]game.Position{start}}, nil },
		Moves: func(h *history) ([]game.Move, error) { return p.referee.Moves(*h.top()), nil },
		Play: func(h *history, move game.Move) (*history, error) {
			next, err := sound.Play(*h.top(), move)
			h.positions = append(h.positions, played(*h.top(), next))
			return h, err
		},
		Undo: func(h *history, _ game.Move) error {
			after := *h.top()
			h.positions = h.positions[:len(h.positions)-1]
			*h.top() = undone(*h.top(), after)
			return nil
		},
	}
}

func TestAWrongCountIsFollowedToItsMove(t *testing.T) {
	p := open(t, "")
	keepBefore := func(before, _ game.Position) game.Position { return before }
	keepAfter := func(_, after game.Position) game.Position { return after }
	for _, test := range []struct {
		generator             Generator[*history]
		query, cause, finding string
		men                   int
	}{{
		spoilt(p, func(_, after game.Position) game.Position { return after.WithEnPassant(game.Move{}) }, keepBefore),
		"rnbqkbnr/ppp1pppp/8/3p4/8/7P/PPPPPPP1/RNBQKBNR b KQkq - perft 3",
		"after c2c4 (double step): missing d4c3 (en passant)", "in playing c2c4", 4,
	}, {
		spoilt(p, keepAfter, func(before, after game.Position) game.Position {
			if after.Len() < before.Len() {
				return p.withRights(before.WithCastling(0), after.Castling())
			}
			return before
		}),
		"r3k2r/pp3p2/8/8/8/8/PP6/R2NK2R w KQkq - perft 2",
		"perft 2 counts", "taking moves back", 5,
	}} {
		queries := []Query{parse(t, p, test.query)}
		result, err := harness.Run(t.Context(), p.Harness(), p.shrinkable(slices.Values(queries), 1),
			harness.Func[Query, Answer](test.generator.Answer).Subject(), harness.Options{ShrinkTime: time.Minute})
		if err != nil || !result.Failed() {
			t.Fatalf("%s: passed, with %v", test.query, err)
		}
		q := result.Smallest.Queries[0]
		if !strings.Contains(result.Cause, test.cause) || q.Start.Len() > test.men || !strings.Contains(strings.Join(result.Findings, ""), test.finding) {
			t.Errorf("%s: got %s: %s: %q", test.query, result.Case.Query, result.Cause, result.Findings)
		}
	}
}

func TestQueriesAndAnswersReadBack(t *testing.T) {
	p := open(t, "")
	p.Plays = true
	for q := range distinct(p.invented(), 100) {
		if back := parse(t, p, p.Query(q)); back != q {
			t.Errorf("%s comes back as %s", p.Query(q), p.Query(back))
		}
		if back, err := parseAnswer(p.Expected(q)); err != nil || p.Judge(q, back) != harness.Right {
			t.Errorf("%s comes back as %v, with %v", p.Expected(q), back, err)
		}
	}
	const kings = "8/8/8/8/8/8/8/K1k5 w - -"
	for _, text := range []string{kings + " perft 7", kings + " perft x", kings + " moves a1b1", kings + " moves Ka2"} {
		if _, err := p.parseQuery(text); err == nil {
			t.Errorf("%s is accepted", text)
		}
	}
}

func TestChangingAPlyLeavesTheBoardAlone(t *testing.T) {
	p := open(t, "")
	for seed := range uint64(100) {
		data := positions.Noise(seed, SeedBytes)
		start := p.invent(data)[0]
		if data[pliesAt+1]++; p.invent(data)[0] != start {
			t.Fatalf("seed %d: the board changes", seed)
		}
	}
}

// BenchmarkFullBoards times all that the harness does for a program: "judge" for boards of 24
// men or more, and "invent" for its sample as it comes.
func BenchmarkFullBoards(b *testing.B) {
	p := open(b, "")
	rate := func(b *testing.B, each int) { b.ReportMetric(float64(b.N*each)/b.Elapsed().Seconds(), "positions/s") }
	var boards []Query
	var output []byte
	for q := range distinct(p.invented(), listedSample) {
		if q.End.Len() >= 24 {
			boards = append(boards, q)
			output = append(append(output, strings.Join(harness.Map(p.referee.Moves(q.End), game.Move.String), " ")...), '\n')
		}
	}
	b.Run("judge", func(b *testing.B) {
		for b.Loop() {
			p.Input(boards)
			out, err := p.ReadOutput(bytes.NewReader(output), len(boards))
			for i, q := range boards {
				if err != nil || p.Judge(q, out.Results[i]) != harness.Right {
					b.Fatal(p.Query(q), err)
				}
			}
		}
		rate(b, len(boards))
	})
	b.Run("invent", func(b *testing.B) {
		for b.Loop() {
			for range distinct(p.invented(), listedSample) {
			}
		}
		rate(b, listedSample)
	})
}
