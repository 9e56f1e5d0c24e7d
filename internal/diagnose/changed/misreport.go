package changed

import (
	"fmt"
	"strings"

	"github.com/crosscheck/crosscheck/game"
)

// A Misreport is a mistake between the question and the table, or between the
// table and the answer. Other positions do not inherit it.
type Misreport struct {
	Words  string
	bits   float64
	answer func(table []Score, p Position, n Node) Score
}

func (e *Misreport) Cost() float64           { return e.bits }
func (e *Misreport) apply(m *Model, _ Class) { m.Mirrors = m.Mirrors || e == Mirroring }

func (e *Misreport) Habit(c Class) string {
	switch {
	case e == oppositeResult && c.is(blackToMove):
		return ForWhite
	case e == otherTurn && c.is(blackToMove):
		return "ignores the side to move and always lets White move"
	case e == otherTurn && c.is(whiteToMove):
		return "ignores the side to move and always lets Black move"
	}
	return c.describe(e.Words)
}

func (e *Misreport) Examples(s *Example, yield func(...Event)) {
	switch answer := s.AsGiven(e.answer(s.reported, s.P, s.Node)); {
	case answer == Illegal && s.Given != Drawn:
	case s.unfit == (answer == Illegal || answer == s.Given):
		yield(Event{p: &s.P})
	}
}

// WithMisreports returns a table with the misreports among some changes made.
func WithMisreports(e *Ending, table []Score, changes []Change) []Score {
	for _, c := range changes {
		if wrong, ok := c.Effect.(*Misreport); ok {
			reported := make([]Score, len(table))
			for n := range e.Size() {
				reported[n] = table[n]
				if p := e.Position(n); e.Right(n) != Illegal && c.Class.holds(Event{p: &p}) {
					reported[n] = wrong.answer(table, p, n)
				}
			}
			table = reported
		}
	}
	return table
}

// recoding misreports a score.
func recoding(words string, bits float64, recode func(Score) Score) *Misreport {
	return &Misreport{words, bits, func(table []Score, _ Position, n Node) Score { return recode(table[n]) }}
}

func recounting(words string, bits float64, count func(plies int) int) *Misreport {
	return recoding(words, bits, func(s Score) Score { return s.In(count(s.Plies())) })
}

func Horizon(plies int, end string) *Misreport {
	words := fmt.Sprintf("has a horizon of %d plies, and misses any %s beyond it", plies, end)
	return recoding(words, 4, func(s Score) Score {
		if s.Plies() > plies {
			return Drawn
		}
		return s
	})
}

// The words of the mistakes that are also recognised an answer at a time.
const (
	ForWhite = "gives the result for White, not for the side to move"
	InMoves  = "counts moves instead of plies"
)

var (
	oppositeResult = recoding("gives the result for the wrong side", 2, Score.opposite)

	otherTurn = &Misreport{"reads the side to move the wrong way round", 2, func(table []Score, p Position, _ Node) Score {
		return table[p.plain^p.in.TurnBit].opposite()
	}}
	otherTurnAndSide = &Misreport{"answers as if the other side were to move, and for that side", 3, func(table []Score, p Position, _ Node) Score {
		return table[p.plain^p.in.TurnBit]
	}}
	WithoutEnPassant = &Misreport{"ignores the right to capture en passant", 0, func(table []Score, p Position, _ Node) Score {
		return table[p.plain]
	}}
)

// Mirroring is no mistake by itself, but it copies a one-sided mistake to the other
// side of the board.
var Mirroring = &Misreport{"mirrors the board when the pawn is on files e to h", 2, func(table []Score, p Position, n Node) Score {
	if p.pawnOnRight() {
		return table[p.mirrored()]
	}
	return table[n]
}}

func (p *Position) pawnOnRight() bool { return p.at[p.in.Pawn()].File() > 3 }

func (p *Position) mirrored() Node { return p.plain ^ 0o7070707&(p.in.TurnBit-1) }

// Misreadings returns the ways of answering for the wrong position, or with a
// result that was not looked up.
func Misreadings(e *Ending) []Selective {
	all := []Selective{oppositeResult, otherTurn, otherTurnAndSide, WithoutEnPassant}
	// A fixed answer costs least, since looking up an illegal position can mimic a draw.
	for _, o := range outcomes {
		all = append(all, &Misreport{"answers " + o.String(), 1.75, func(_ []Score, p Position, _ Node) Score { return o.Score(p.Turn) }})
	}
	for chosen := 1; chosen < 1<<len(e.Men); chosen++ {
		var names []string
		for man, id := range e.Men {
			if chosen>>man&1 != 0 {
				names = append(names, id.String())
			}
		}
		men := strings.Join(names, " and ")
		if len(names) == len(e.Men) {
			men = "all the men"
		}
		for _, d := range displacements {
			all = append(all, &Misreport{"looks up the position with " + men + " " + d.words, d.bits, func(table []Score, p Position, _ Node) Score {
				n := p.plain
				for man := range e.Men {
					if chosen>>man&1 != 0 {
						n = n.with(man, d.move(p.at[man])&63)
					}
				}
				return stored(table, n)
			}})
		}
	}
	for _, pair := range pairs {
		if a, b := pair[0], pair[1]; b < len(e.Men) {
			all = append(all, &Misreport{fmt.Sprintf("swaps the squares of %v and %v", e.Men[a], e.Men[b]), 3, func(table []Score, p Position, _ Node) Score {
				return stored(table, p.plain.with(a, p.at[b]).with(b, p.at[a]))
			}})
		}
	}
	return all
}

// stored reads a table as a program would, in which an illegal position is a draw.
func stored(table []Score, n Node) Score {
	if table[n] == Illegal {
		return Drawn
	}
	return table[n]
}

var displacements = []struct {
	words string
	bits  float64
	move  func(game.Square) game.Square
}{
	{"mirrored left to right", 3, func(s game.Square) game.Square { return s ^ 7 }},
	{"mirrored top to bottom", 3.25, func(s game.Square) game.Square { return s ^ 56 }},
	{"turned half round", 4, func(s game.Square) game.Square { return s ^ 63 }},
	{"mirrored in the diagonal a1-h8", 4, func(s game.Square) game.Square { return s>>3 | s<<3 }},
	{"one square to the left", 5, func(s game.Square) game.Square { return s - 1 }},
	{"one square to the right", 5, func(s game.Square) game.Square { return s + 1 }},
	{"one rank lower", 5, func(s game.Square) game.Square { return s - 8 }},
	{"one rank higher", 5, func(s game.Square) game.Square { return s + 8 }},
	{"four files to the left", 5, func(s game.Square) game.Square { return s - 4 }},
}

// WrongDistances returns the ways of giving a wrong distance, for a program whose
// longest is as given.
func WrongDistances(longest int) []Selective {
	all := []Selective{
		recounting(InMoves, 1, func(n int) int { return (n + 1) / 2 }),
		recounting("counts moves instead of plies, and rounds down", 2, func(n int) int { return n / 2 }),
		recounting("counts moves instead of plies, starting from 1", 2, func(n int) int { return n/2 + 1 }),
		recounting("doubles the distance", 2, func(n int) int { return 2 * n }),
		recounting("gives the distance as 0", 2, func(int) int { return 0 }),
		recounting(fmt.Sprintf("gives no distance above %d plies", longest), 4, func(n int) int { return min(n, longest) }),
		recounting(fmt.Sprintf("keeps the distance modulo %d", longest+1), 4, func(n int) int { return n % (longest + 1) }),
		recounting(fmt.Sprintf("keeps the distance modulo %d", longest+2), 4.5, func(n int) int { return n % (longest + 2) }),
	}
	for i, amount := range []string{"one ply", "two plies"} {
		off := i + 1
		all = append(all,
			recounting("counts "+amount+" too many", 1.5, func(n int) int { return n + off }),
			recounting("counts "+amount+" too few", 1.5, func(n int) int { return n - off }))
	}
	return all
}

// AltersGame reports whether other positions inherit the change.
func (c Change) AltersGame() bool {
	_, isMisreport := c.Effect.(*Misreport)
	return !isMisreport
}
