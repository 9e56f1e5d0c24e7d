package diagnose

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
)

// The words of the tests that are known by name.
const (
	eitherKing   = "either king"
	underpromote = "promote to anything but a queen"
	promote      = "promote"
	stepBack     = "step back along the line of a check"
	whiteToMove  = "White is to move"
	blackToMove  = "Black is to move"
	isStalemate  = "the side to move is stalemated"
	isCheckmate  = "the side to move is checkmated"
)

// A vocabulary is the tests from which the classes for an ending are built.
type vocabulary []*test

func newVocabulary(e *ending) vocabulary {
	var v vocabulary
	v.addMovers(e)
	v.addDirections()
	v.addCounts(theLength, 1, 7, 2, func(n string) string { return "cover " + n }, "square")
	v.addRegions(theStart, 1.5, "start")
	v.addRegions(theEnd, 1, "end")
	v.addExchanges(e)
	v.addCounts(theGap, 1, 3, 4, func(n string) string { return "end " + n + " from the enemy king" }, "square")
	v.add(theRoom, 3, "stop where the man could go further", is(1))
	v.add(theRoom, 4, "go as far as the man can", is(0))
	v.addNextPosition()

	v.add(theTurn, 1, whiteToMove, is(int(game.White)))
	v.add(theTurn, 1, blackToMove, is(int(game.Black)))
	v.add(theRight, 2, "a capture en passant is legal", is(1))
	v.add(theStatus, 1, isStalemate, is(stalemate))
	v.add(theStatus, 1, isCheckmate, is(checkmate))
	v.add(theStatus, 3, "the side to move is in check", is(check, checkmate))
	v.add(theStatus, 4, "the side to move is not in check", is(quiet, stalemate))
	v.addCounts(theChoice, 1, 8, 4, func(n string) string { return "the side to move has " + n }, "legal move")
	v.addExtremes()
	v.addMen(e)
	return v
}

// class returns the class of the tests that have the words.
func (v vocabulary) class(words ...string) (c class) {
	for _, t := range v {
		if slices.Contains(words, t.words) {
			c = c.and(t)
		}
	}
	return c
}

func (v *vocabulary) add(f feature, cost float64, words string, has func(value int) bool) {
	t := &test{feature: f, cost: cost, words: words}
	for value := range 64 {
		t.values |= valueSet(number(has(value))) << value
	}
	*v = append(*v, t)
}

// preferSymmetric makes the tests of a square cheaper if they treat both halves of
// the board alike.
func (v vocabulary) preferSymmetric(square feature) {
	for _, t := range v {
		if values := uint64(t.values); t.feature == square && bits.Reverse64(bits.ReverseBytes64(values)) == values {
			t.cost--
		}
	}
}

func is(values ...int) func(int) bool {
	return func(value int) bool { return slices.Contains(values, value) }
}

func (v *vocabulary) addMovers(e *ending) {
	for _, id := range slices.Compact(slices.Clone(e.men)) {
		// Naming the man tells the reader more, so it is better than free.
		v.add(theMover, -0.5, id.String(), is(int(id)))
	}
	v.add(theMover, -0.25, eitherKing, func(id int) bool { return pieceID(id).kind() == game.King })
	for _, side := range []game.Color{game.White, game.Black} {
		v.add(theMover, 1, side.String()+"'s men", func(id int) bool { return pieceID(id).color() == side })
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

func (v *vocabulary) addDirections() {
	for i, d := range directions {
		v.add(theDirection, 3, "go "+d.name, is(i))
	}
	for _, h := range headings {
		v.add(theDirection, 3.25, "go "+h.move, func(i int) bool {
			return i < len(directions) && h.has(directions[i].Files, directions[i].Ranks)
		})
	}
}

// addCounts adds tests for each number in a range, and for the bounds that it sets.
func (v *vocabulary) addCounts(f feature, least, most int, cost float64, say func(amount string) string, unit string) {
	for n := least; n <= most; n++ {
		amount := harness.Count(n, unit)
		v.add(f, cost, say(amount), is(n))
		if n > least && n < most {
			v.add(f, cost+1, say("at least "+amount), func(value int) bool { return value >= n })
			v.add(f, cost+1, say("at most "+amount), func(value int) bool { return value <= n })
		}
	}
}

func (v *vocabulary) addRegions(f feature, cost float64, subject string) {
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

func (v *vocabulary) addExchanges(e *ending) {
	v.add(theVictim, 1, "capture", func(kind int) bool { return kind != noKind })
	v.add(theVictim, 3, "do not capture", is(noKind))
	v.add(thePromotion, 1, promote, func(kind int) bool { return kind != noKind })
	v.add(thePromotion, 3, "do not promote", is(noKind))
	v.add(thePromotion, 2, underpromote, func(kind int) bool { return kind != noKind && kind != int(game.Queen-'A') })
	for _, kind := range e.all.rules.Kinds() {
		v.add(theVictim, 3, "capture a "+kindName(kind), is(int(kind-'A')))
		v.add(thePromotion, 3, "promote to a "+kindName(kind), is(int(kind-'A')))
	}
}

func (v *vocabulary) addNextPosition() {
	v.add(theDanger, 2, "end next to the enemy king", is(nextToKing))
	v.add(theDanger, 2, "end in check from another man than the king", is(attacked, attackedThroughStart))
	v.add(theDanger, 2, stepBack, is(attackedThroughStart))
	v.add(theNextStatus, 3, "give check", is(check, checkmate))
	v.add(theNextStatus, 4, "do not give check", is(quiet, stalemate))
	v.add(theNextStatus, 3, "give mate", is(checkmate))
	v.add(theNextStatus, 2, "give stalemate", is(stalemate))
	v.add(theNextStatus, 4, "do not give stalemate", is(quiet, check, checkmate))
	v.add(theRecapture, 3, "leave the man to be captured", is(1))
	v.add(theRecapture, 3, "leave the man safe from capture", is(0))
}

// addExtremes adds what a loop does that starts late or ends early for every man.
func (v *vocabulary) addExtremes() {
	v.add(theLowest, 6, "some man is on a1", is(0))
	v.add(theHighest, 6, "some man is on h8", is(63))
	v.add(theLowest, 5, "some man is on rank 1", func(s int) bool { return s < 8 })
	v.add(theHighest, 5, "some man is on rank 8", func(s int) bool { return s >= 56 })
	v.add(theLeftmost, 5, "some man is on file a", is(0))
	v.add(theRightmost, 5, "some man is on file h", is(7))
}

// addMen adds the places of the men that have no like man, alone and in pairs.
func (v *vocabulary) addMen(e *ending) {
	single := func(man int) bool {
		return man < len(e.men) && slices.Index(e.men, e.men[man]) == man && !slices.Contains(e.men[man+1:], e.men[man])
	}
	for man, id := range e.men {
		if single(man) {
			v.addRegions(theSquare+feature(man), 2, id.String()+" is")
		}
	}
	for i, pair := range pairs {
		if !single(pair[0]) || !single(pair[1]) {
			continue
		}
		first, second := e.men[pair[0]], e.men[pair[1]]
		v.addCounts(theDistance+feature(i), 1, 7, 5, func(n string) string {
			return fmt.Sprintf("%v is %s from %v", second, n, first)
		}, "square")
		for _, h := range append(slices.Clip(headings),
			heading{place: "straight above", has: func(f, r int) bool { return f == 0 && r > 0 }},
			heading{place: "straight below", has: func(f, r int) bool { return f == 0 && r < 0 }},
		) {
			has := func(bearing int) bool { return bearing < 25 && h.has(offsetOf(bearing)) }
			v.add(theBearing+feature(i), 6, fmt.Sprintf("%v is %s %v", second, h.place, first), has)
			v.add(theBearing+feature(i), 7, fmt.Sprintf("%v is not %s %v", second, h.place, first), func(b int) bool { return !has(b) })
		}
	}
	if pawn := e.pawn(); pawn != nobody && single(pawn) {
		for lead := range 3 {
			words := fmt.Sprintf("%v is over %s nearer to promotion than the enemy king is", e.men[pawn], harness.Count(lead, "square"))
			if lead == 0 {
				words = "the enemy king is outside the square of " + e.men[pawn].String()
			}
			v.add(theLead, 5, words, func(value int) bool { return value > leadOffset+lead })
		}
	}
}
