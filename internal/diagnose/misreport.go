package diagnose

import (
	"fmt"
	"strings"

	"github.com/crosscheck/crosscheck/game"
)

// A misreport is a mistake between the question and the table, or between the
// table and the answer. Other positions do not inherit it.
type misreport struct {
	words  string
	bits   float64
	answer func(table []score, p position, n node) score
}

func (e *misreport) cost() float64           { return e.bits }
func (e *misreport) apply(m *model, _ class) { m.mirrors = m.mirrors || e == mirroring }

func (e *misreport) habit(c class) string {
	switch {
	case e == oppositeResult && c.is(blackToMove):
		return forWhite
	case e == otherTurn && c.is(blackToMove):
		return "ignores the side to move and always lets White move"
	case e == otherTurn && c.is(whiteToMove):
		return "ignores the side to move and always lets Black move"
	}
	return c.describe(e.words)
}

func (e *misreport) examples(s *example, yield func(...event)) {
	switch answer := s.asGiven(e.answer(s.table, s.p, s.node)); {
	case answer == illegal && s.given != drawn:
	case s.unfit == (answer == illegal || answer == s.given):
		yield(event{p: &s.p})
	}
}

// withMisreports returns a table with the misreports among some changes made.
func withMisreports(e *ending, table []score, changes []change) []score {
	for _, c := range changes {
		if wrong, ok := c.effect.(*misreport); ok {
			reported := make([]score, len(table))
			for n := range e.size() {
				reported[n] = table[n]
				if p := e.position(n); e.right(n) != illegal && c.class.holds(event{p: &p}) {
					reported[n] = wrong.answer(table, p, n)
				}
			}
			table = reported
		}
	}
	return table
}

// recoding misreports a score.
func recoding(words string, bits float64, recode func(score) score) *misreport {
	return &misreport{words, bits, func(table []score, _ position, n node) score { return recode(table[n]) }}
}

func recounting(words string, bits float64, count func(plies int) int) *misreport {
	return recoding(words, bits, func(s score) score { return s.in(count(s.plies())) })
}

func horizon(plies int, end string) *misreport {
	words := fmt.Sprintf("has a horizon of %d plies, and misses any %s beyond it", plies, end)
	return recoding(words, 4, func(s score) score {
		if s.plies() > plies {
			return drawn
		}
		return s
	})
}

const (
	forWhite = "gives the result for White, not for the side to move"
	inMoves  = "counts moves instead of plies"
)

var (
	oppositeResult = recoding("gives the result for the wrong side", 2, score.opposite)

	otherTurn = &misreport{"reads the side to move the wrong way round", 2, func(table []score, p position, _ node) score {
		return table[p.plain^p.in.turnBit].opposite()
	}}
	otherTurnAndSide = &misreport{"answers as if the other side were to move, and for that side", 3, func(table []score, p position, _ node) score {
		return table[p.plain^p.in.turnBit]
	}}
	withoutEnPassant = &misreport{"ignores the right to capture en passant", 0, func(table []score, p position, _ node) score {
		return table[p.plain]
	}}
)

// mirroring is no mistake by itself, but it copies a one-sided mistake to the other
// side of the board.
var mirroring = &misreport{"mirrors the board when the pawn is on files e to h", 2, func(table []score, p position, n node) score {
	if p.pawnOnRight() {
		return table[p.mirrored()]
	}
	return table[n]
}}

func (p *position) pawnOnRight() bool { return p.at[p.in.pawn()].File() > 3 }

func (p *position) mirrored() node { return p.plain ^ 0o7070707&(p.in.turnBit-1) }

// misreadings returns the ways of answering for the wrong position, or with a
// result that was not looked up.
func misreadings(e *ending) []*misreport {
	all := []*misreport{oppositeResult, otherTurn, otherTurnAndSide, withoutEnPassant}
	// A fixed answer costs least, since looking up an illegal position can mimic a draw.
	for _, o := range outcomes {
		all = append(all, &misreport{"answers " + o.String(), 1.75, func(_ []score, p position, _ node) score { return o.score(p.turn) }})
	}
	for chosen := 1; chosen < 1<<len(e.men); chosen++ {
		var names []string
		for man, id := range e.men {
			if chosen>>man&1 != 0 {
				names = append(names, id.String())
			}
		}
		men := strings.Join(names, " and ")
		if len(names) == len(e.men) {
			men = "all the men"
		}
		for _, d := range displacements {
			all = append(all, &misreport{"looks up the position with " + men + " " + d.words, d.bits, func(table []score, p position, _ node) score {
				n := p.plain
				for man := range e.men {
					if chosen>>man&1 != 0 {
						n = n.with(man, d.move(p.at[man])&63)
					}
				}
				return stored(table, n)
			}})
		}
	}
	for _, pair := range pairs {
		if a, b := pair[0], pair[1]; b < len(e.men) {
			all = append(all, &misreport{fmt.Sprintf("swaps the squares of %v and %v", e.men[a], e.men[b]), 3, func(table []score, p position, _ node) score {
				return stored(table, p.plain.with(a, p.at[b]).with(b, p.at[a]))
			}})
		}
	}
	return all
}

// stored reads a table as a program would, in which an illegal position is a draw.
func stored(table []score, n node) score {
	if table[n] == illegal {
		return drawn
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

// wrongDistances returns the ways of giving a wrong distance, for a program whose
// longest is as given.
func wrongDistances(longest int) []*misreport {
	all := []*misreport{
		recounting(inMoves, 1, func(n int) int { return (n + 1) / 2 }),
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
