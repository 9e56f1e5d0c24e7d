package changed

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
)

// The tests that other code knows. It holds the test itself, so words are free to change.
var (
	eitherKing   = newTest(TheMover, -0.25, "either king", func(id int) bool { return PieceID(id).kind() == game.King })
	capture      = newTest(TheVictim, 1, "capture", func(kind int) bool { return kind != noKind })
	promote      = newTest(ThePromotion, 1, "promote", func(kind int) bool { return kind != noKind })
	underpromote = newTest(ThePromotion, 2, "promote to anything but a queen", func(kind int) bool { return kind != noKind && kind != int(game.Queen-'A') })
	stepBack     = newTest(TheDanger, 2, "step back along the line of a check", is(attackedThroughStart))
	whiteToMove  = newTest(TheTurn, 1, "White is to move", is(game.White))
	blackToMove  = newTest(TheTurn, 1, "Black is to move", is(game.Black))
	isStalemate  = newTest(TheStatus, 1, "the side to move is stalemated", is(stalemate))
	isCheckmate  = newTest(TheStatus, 1, "the side to move is checkmated", is(checkmate))
)

// A Vocabulary is the tests from which the classes for an ending are built. A test
// costs more as there are more like it to choose from: 1 for a side, 3 for a file and 6
// for a square. Fractions settle ties for the plainer words, and so does the order.
type Vocabulary []*Test

// NewVocabulary returns the tests that make sense in an ending.
func NewVocabulary(e *Ending) Vocabulary {
	var v Vocabulary
	v.addMovers(e)
	v.addDirections()
	v.addCounts(TheLength, 1, 7, 2, func(n string) string { return "cover " + n }, "square")
	v.addRegions(TheStart, 1.5, "start")
	v.addRegions(TheEnd, 1, "end")
	v.addExchanges(e)
	v.addCounts(TheGap, 1, 3, 4, func(n string) string { return "end " + n + " from the enemy king" }, "square")
	v.add(TheRoom, 3, "stop where the man could go further", is(1))
	v.add(TheRoom, 4, "go as far as the man can", is(0))
	v.addNextPosition()

	v = append(v, whiteToMove, blackToMove)
	v.add(TheRight, 2, "a capture en passant is legal", is(1))
	v = append(v, isStalemate, isCheckmate)
	v.add(TheStatus, 3, "the side to move is in check", is(check, checkmate))
	v.add(TheStatus, 4, "the side to move is not in check", is(quiet, stalemate))
	v.addCounts(TheChoice, 1, 8, 4, func(n string) string { return "the side to move has " + n }, "legal move")
	v.addExtremes()
	v.addMen(e)
	return v
}

func newTest(f Feature, cost float64, words string, has func(value int) bool) *Test {
	t := &Test{Feature: f, Cost: cost, words: words}
	for value := range 64 {
		t.Values |= ValueSet(OneIf(has(value))) << value
	}
	return t
}

func (v *Vocabulary) add(f Feature, cost float64, words string, has func(value int) bool) {
	*v = append(*v, newTest(f, cost, words, has))
}

// PreferSymmetric makes the tests of a man's square cheaper if they treat both halves of
// the board alike.
func (v Vocabulary) PreferSymmetric(man int) {
	for _, t := range v {
		if values := uint64(t.Values); t.Feature == TheSquare+Feature(man) && bits.Reverse64(bits.ReverseBytes64(values)) == values {
			t.Cost--
		}
	}
}

func is[V ~int | ~uint8](values ...V) func(int) bool {
	return func(value int) bool { return slices.Contains(values, V(value)) }
}

func (v *Vocabulary) addMovers(e *Ending) {
	for _, id := range slices.Compact(slices.Clone(e.Men)) {
		// Naming the man tells the reader more, so it is better than free.
		v.add(TheMover, -0.5, id.String(), is(id))
	}
	*v = append(*v, eitherKing)
	for _, side := range []game.Color{game.White, game.Black} {
		v.add(TheMover, 1, side.String()+"'s men", func(id int) bool { return PieceID(id).color() == side })
	}
}

// A heading is a set of offsets that has a name.
type heading struct {
	move, place string // how a move goes, and where one man stands from another
	has         func(files, ranks int) bool
}

var headings = []heading{
	{"up", "on a higher rank than", func(_, r int) bool { return r > 0 }},
	{"down", "on a lower rank than", func(_, r int) bool { return r < 0 }},
	{"left", "left of", func(f, _ int) bool { return f < 0 }},
	{"right", "right of", func(f, _ int) bool { return f > 0 }},
	{"along a file", "on the file of", func(f, _ int) bool { return f == 0 }},
	{"along a rank", "on the rank of", func(_, r int) bool { return r == 0 }},
	{"along a rank or a file", "on the rank or the file of", func(f, r int) bool { return f*r == 0 }},
	{"diagonally", "on a diagonal of", func(f, r int) bool { return f*f == r*r }},
	{"diagonally up", "diagonally above", func(f, r int) bool { return f*f == r*r && r > 0 }},
	{"diagonally down", "diagonally below", func(f, r int) bool { return f*f == r*r && r < 0 }},
	{"parallel to a1-h8", "on the rising diagonal of", func(f, r int) bool { return f == r }},
	{"parallel to a8-h1", "on the falling diagonal of", func(f, r int) bool { return f == -r }},
}

func (v *Vocabulary) addDirections() {
	for i, d := range directions {
		v.add(TheDirection, 3, "go "+d.name, is(i))
	}
	for _, h := range headings {
		v.add(TheDirection, 3.25, "go "+h.move, func(i int) bool {
			return i < len(directions) && h.has(directions[i].Files, directions[i].Ranks)
		})
	}
}

// addCounts adds tests for each number in a range, and for the bounds that it sets.
func (v *Vocabulary) addCounts(f Feature, least, most int, cost float64, say func(amount string) string, unit string) {
	for n := least; n <= most; n++ {
		amount := harness.Count(n, unit)
		v.add(f, cost, say(amount), is(n))
		if n > least && n < most {
			v.add(f, cost+1, say("at least "+amount), func(value int) bool { return value >= n })
			v.add(f, cost+1, say("at most "+amount), func(value int) bool { return value <= n })
		}
	}
}

func (v *Vocabulary) addRegions(f Feature, cost float64, subject string) {
	add := func(extra float64, words string, has func(file, rank int) bool) {
		v.add(f, cost+extra, subject+" "+words, func(s int) bool { return has(s%8, s/8) })
	}
	for s := range game.Square(64) {
		add(6, "on "+s.String(), func(file, rank int) bool { return game.SquareAt(file, rank) == s })
	}
	for i := range 8 {
		add(3, fmt.Sprintf("on file %c", 'a'+i), func(file, _ int) bool { return file == i })
		add(3, fmt.Sprintf("on rank %d", i+1), func(_, rank int) bool { return rank == i })
		add(6, fmt.Sprintf("off file %c", 'a'+i), func(file, _ int) bool { return file != i })
		add(6, fmt.Sprintf("off rank %d", i+1), func(_, rank int) bool { return rank != i })
		if i > 0 && i < 7 {
			add(4.5, fmt.Sprintf("on files a to %c", 'a'+i), func(file, _ int) bool { return file <= i })
			add(4.5, fmt.Sprintf("on files %c to h", 'a'+i), func(file, _ int) bool { return file >= i })
			add(4.5, fmt.Sprintf("on ranks 1 to %d", i+1), func(_, rank int) bool { return rank <= i })
			add(4.5, fmt.Sprintf("on ranks %d to 8", i+1), func(_, rank int) bool { return rank >= i })
		}
		if i < 4 {
			add(3.5, fmt.Sprintf("on file %c or %c", 'a'+i, 'h'-i), func(file, _ int) bool { return file == i || file == 7-i })
			add(4, fmt.Sprintf("on rank %d or %d", i+1, 8-i), func(_, rank int) bool { return rank == i || rank == 7-i })
		}
	}
	add(4, "on the edge", func(file, rank int) bool { return file%7 == 0 || rank%7 == 0 })
	add(4, "in a corner", func(file, rank int) bool { return file%7 == 0 && rank%7 == 0 })
	add(5, "on the diagonal a1-h8", func(file, rank int) bool { return file == rank })
	add(5, "on a long diagonal", func(file, rank int) bool { return file == rank || file+rank == 7 })
	add(5, "above the diagonal a1-h8", func(file, rank int) bool { return file < rank })
	add(5, "below the diagonal a1-h8", func(file, rank int) bool { return file > rank })
	add(5, "on a dark square", func(file, rank int) bool { return (file+rank)%2 == 0 })
	add(5, "on a light square", func(file, rank int) bool { return (file+rank)%2 == 1 })
}

func (v *Vocabulary) addExchanges(e *Ending) {
	*v = append(*v, capture)
	v.add(TheVictim, 3, "do not capture", is(noKind))
	*v = append(*v, promote)
	v.add(ThePromotion, 3, "do not promote", is(noKind))
	*v = append(*v, underpromote)
	for _, kind := range e.All.Rules.Kinds() {
		v.add(TheVictim, 3, "capture a "+kindName(kind), is(kind-'A'))
		v.add(ThePromotion, 3, "promote to a "+kindName(kind), is(kind-'A'))
	}
}

func (v *Vocabulary) addNextPosition() {
	v.add(TheDanger, 2, "end next to the enemy king", is(nextToKing))
	v.add(TheDanger, 2, "end in check from another man than the king", is(attacked, attackedThroughStart))
	*v = append(*v, stepBack)
	v.add(TheNextStatus, 3, "give check", is(check, checkmate))
	v.add(TheNextStatus, 4, "do not give check", is(quiet, stalemate))
	v.add(TheNextStatus, 3, "give mate", is(checkmate))
	v.add(TheNextStatus, 2, "give stalemate", is(stalemate))
	v.add(TheNextStatus, 4, "do not give stalemate", is(quiet, check, checkmate))
	v.add(TheRecapture, 3, "leave the man to be captured", is(1))
	v.add(TheRecapture, 3, "leave the man safe from capture", is(0))
}

// addExtremes adds what a loop does that starts late or ends early for every man.
func (v *Vocabulary) addExtremes() {
	v.add(TheLowest, 6, "some man is on a1", is(0))
	v.add(TheHighest, 6, "some man is on h8", is(63))
	v.add(TheLowest, 5, "some man is on rank 1", func(s int) bool { return s < 8 })
	v.add(TheHighest, 5, "some man is on rank 8", func(s int) bool { return s >= 56 })
	v.add(TheLeftmost, 5, "some man is on file a", is(0))
	v.add(TheRightmost, 5, "some man is on file h", is(7))
}

// addMen adds the places of the men that have no like man, alone and in pairs.
func (v *Vocabulary) addMen(e *Ending) {
	single := func(man int) bool {
		return man < len(e.Men) && slices.Index(e.Men, e.Men[man]) == man && !slices.Contains(e.Men[man+1:], e.Men[man])
	}
	for man, id := range e.Men {
		if single(man) {
			v.addRegions(TheSquare+Feature(man), 2, id.String()+" is")
		}
	}
	for i, pair := range pairs {
		if !single(pair[0]) || !single(pair[1]) {
			continue
		}
		first, second := e.Men[pair[0]], e.Men[pair[1]]
		v.addCounts(TheDistance+Feature(i), 1, 7, 5, func(n string) string {
			return fmt.Sprintf("%v is %s from %v", second, n, first)
		}, "square")
		for _, h := range append(slices.Clip(headings),
			heading{place: "straight above", has: func(f, r int) bool { return f == 0 && r > 0 }},
			heading{place: "straight below", has: func(f, r int) bool { return f == 0 && r < 0 }},
		) {
			has := func(bearing int) bool { return bearing < 25 && h.has(offsetOf(bearing)) }
			v.add(TheBearing+Feature(i), 6, fmt.Sprintf("%v is %s %v", second, h.place, first), has)
			v.add(TheBearing+Feature(i), 7, fmt.Sprintf("%v is not %s %v", second, h.place, first), func(b int) bool { return !has(b) })
		}
	}
	if pawn := e.Pawn(); pawn != Nobody && single(pawn) {
		for lead := range 3 {
			words := fmt.Sprintf("%v is over %s nearer to promotion than the enemy king is", e.Men[pawn], harness.Count(lead, "square"))
			if lead == 0 {
				words = "the enemy king is outside the square of " + e.Men[pawn].String()
			}
			v.add(TheLead, 5, words, func(value int) bool { return value > leadOffset+lead })
		}
	}
}
