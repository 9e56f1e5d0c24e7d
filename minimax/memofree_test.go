package minimax

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crosscheck/crosscheck/game"
)

// A memoFree search has no memo and no mirrors, and counts every occurrence of
// every position.
type memoFree struct {
	rules     *ruleset
	stalemate game.Result
	stood     map[key]int
}

const memoFreePlies = 5

func (l *memoFree) successors(k key) (next []key, check bool) {
	b := board{rules: l.rules}
	b.load(k)
	for _, m := range b.appendMoves(nil) {
		next = append(next, m.next.sorted())
	}
	return next, b.inCheck(k.turn())
}

// forced reports whether the side to move can force a win, or else be forced to
// lose, within so many plies.
func (l *memoFree) forced(result game.Result, k key, plies int) bool {
	if l.stood[k] >= 2 {
		return false
	}
	next, check := l.successors(k)
	switch {
	case len(next) == 0 && check:
		return result == game.Loss
	case len(next) == 0:
		return result == l.stalemate
	case plies == 0:
		return false
	}
	l.stood[k]++
	defer func() { l.stood[k]-- }()
	if result == game.Win {
		return slices.ContainsFunc(next, func(k key) bool { return l.forced(game.Loss, k, plies-1) })
	}
	return !slices.ContainsFunc(next, func(k key) bool { return !l.forced(game.Win, k, plies-1) })
}

// value returns the value of k if the game ends within memoFreePlies.
func (l *memoFree) value(k key) game.Value {
	for plies := range memoFreePlies + 1 {
		for _, result := range []game.Result{game.Win, game.Loss} {
			if l.forced(result, k, plies) {
				return game.Value{Result: result, Plies: plies}
			}
		}
	}
	return game.Value{}
}

// positionOf returns the position of a key that has no en passant right.
func positionOf(t *testing.T, r *ruleset, k key) game.Position {
	b := board{rules: r}
	b.load(k)
	var men []game.Man
	for _, m := range b.men {
		if m.piece != nil {
			men = append(men, game.Man{Color: m.piece.color, Kind: m.piece.kind, Square: m.at.public()})
		}
	}
	p, err := game.NewPosition(k.turn(), men...)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// shortGame returns a random position of three men that s decides.
func shortGame(t *testing.T, s *Solver, random *rand.Rand) (game.Position, game.Value) {
	for {
		anywhere := func() game.Square { return game.Square(random.IntN(64)) }
		p, _ := game.NewPosition(game.Color(random.IntN(2)),
			game.Man{Color: game.White, Kind: game.King, Square: anywhere()},
			game.Man{Color: game.White, Kind: 'H', Square: anywhere()},
			game.Man{Color: game.Black, Kind: game.King, Square: anywhere()})
		if value, err := s.Solve(t.Context(), p); err == nil && value.Plies > 0 {
			return p, value
		}
	}
}

// One solver answers with and without histories in turn, so a leak would show.
func TestAgainstMemoFreeSearch(t *testing.T) {
	const games = 60
	variants := []string{
		"customPiece1 = h:R",
		"customPiece1 = h:vRrRfN", // no mirror
		"customPiece1 = h:vRrR",   // ranks only
		"customPiece1 = h:fRrRF",  // the diagonal only
		"customPiece1 = h:R\nstalemateValue = loss",
		"customPiece1 = h:R\nstalemateValue = win",
	}
	if testing.Short() {
		variants = variants[:1]
	}
	for _, lines := range variants {
		rules, err := game.ParseRules("test.ini", []byte("[test:chess]\n"+lines), "")
		if err != nil {
			t.Fatal(err)
		}
		s, random := New(rules, Options{MaxPlies: memoFreePlies}), rand.New(rand.NewPCG(3, 4))
		changed := 0
		for range games {
			p, free := shortGame(t, s, random)
			l := memoFree{s.board.rules, rules.Stalemate(), map[key]int{}}
			if want := l.value(l.rules.keyOf(p)); free != want {
				t.Fatalf("%q, %s: got %v, want %v", lines, rules.FEN(p), free, want)
			}
			history := l.remember(t, l.rules.keyOf(p), random)
			got, err := s.Solve(t.Context(), p, history...)
			if want := l.value(l.rules.keyOf(p)); err != nil || got != want && (got.Result != game.Draw || want.Result != game.Unknown) {
				t.Fatalf("%q, %s, with a history: got %v and %v, want %v", lines, rules.FEN(p), got, err, want)
			}
			if got != free {
				changed++
			}
		}
		if changed < games/8 || changed > games-games/8 {
			t.Errorf("%q: the history changed %d of %d values, which tests too little", lines, changed, games)
		}
	}
}

// remember invents a history in which k has stood once, and some of the
// positions within two plies of it once or twice.
func (l *memoFree) remember(t *testing.T, k key, random *rand.Rand) []game.Position {
	near, _ := l.successors(k)
	for _, child := range near {
		next, _ := l.successors(child)
		near = append(near, next...)
	}
	l.stood[k] = 1
	for _, k := range near {
		l.stood[k] = []int{0, 0, 1, 1, 1, 2}[random.IntN(6)]
	}
	var history []game.Position
	for k, times := range l.stood {
		history = append(history, slices.Repeat([]game.Position{positionOf(t, l.rules, k)}, times)...)
	}
	return history
}

func TestLargeMemoIsDropped(t *testing.T) {
	s := New(game.Chess(), Options{})
	s.keptBytes = 1 << 10
	var sizes []int
	for _, fen := range []string{"8/k1P5/8/K7/8/8/8/8 w", "7k/8/6K1/8/8/8/8/R7 w"} {
		p, err := game.Chess().ParseFEN(fen)
		if err != nil {
			t.Fatal(err)
		}
		if value, err := s.Solve(t.Context(), p); err != nil || value.Result != game.Win {
			t.Fatalf("%s: got %v and %v, want a win", fen, value, err)
		}
		sizes = append(sizes, s.free.size())
	}
	if sizes[1] >= sizes[0] {
		t.Errorf("the memo went from %d to %d bytes, want it smaller", sizes[0], sizes[1])
	}
}
