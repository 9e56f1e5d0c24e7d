package stress

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/contest"
	"github.com/crosscheck/crosscheck/oracle"
)

// traits gather, in constant memory, what wrong answers have in common.
type traits struct {
	count int64
	first query

	turn, enPassant, verdict, rightResult, givenResult, plies, pliesOff span
	squares                                                             [game.MaxMen]game.SquareSet

	white, black, whiteOff, blackOff, refused span
}

// A span is the least and the most of some numbers.
type span struct {
	least, most int
	count       int64
}

func (s *span) add(n int) {
	if s.count++; s.count == 1 {
		s.least, s.most = n, n
	}
	s.least, s.most = min(s.least, n), max(s.most, n)
}

func (s span) String() string {
	if s.least == s.most {
		return fmt.Sprint(s.least)
	}
	return fmt.Sprintf("%d to %d", s.least, s.most)
}

func (t *traits) add(q query, a answer) {
	if t.count++; t.count == 1 {
		t.first = q
	}
	if q.isPair() {
		t.addPair(q.pair, a.board)
		return
	}
	p := q.position
	t.turn.add(int(p.Turn()))
	for i := range p.Len() {
		t.squares[i] |= 1 << p.Man(i).Square
	}
	if _, ok := p.EnPassant(); ok {
		t.enPassant.add(1)
	}
	if q.right.Result != game.Draw {
		t.plies.add(q.right.Plies)
	}
	if a.verdict != contest.NoAnswer {
		t.verdict.add(int(a.verdict))
	} else if a.value.Result == q.right.Result {
		t.pliesOff.add(a.value.Plies - q.right.Plies)
	} else {
		t.rightResult.add(int(q.right.Result))
		t.givenResult.add(int(a.value.Result))
	}
}

func (t *traits) addPair(pair game.Attacked, board *game.Board) {
	t.white.add(pair.White)
	t.black.add(pair.Black)
	if board == nil {
		t.refused.add(1)
		return
	}
	got := oracle.Attacked(*board)
	t.whiteOff.add(got.White - pair.White)
	t.blackOff.add(got.Black - pair.Black)
}

// sentences returns statements that each hold of every wrong answer.
func (t *traits) sentences() []string {
	if t.count < 2 {
		return nil
	}
	var sentences []string
	say := func(holds bool, sentence string) {
		if holds {
			sentences = append(sentences, sentence)
		}
	}
	always := func(s span) bool { return s.count == t.count }
	constant := func(s span) bool { return always(s) && s.least == s.most }

	say(constant(t.verdict), "the program says "+contest.Answer(t.verdict.least).String())
	say(constant(t.rightResult), "the position is a "+game.Result(t.rightResult.least).String())
	say(constant(t.givenResult), "the program says "+game.Result(t.givenResult.least).String())
	say(always(t.pliesOff), fmt.Sprintf("the result is right, and the plies are off by %v", t.pliesOff))
	say(always(t.plies), fmt.Sprintf("the win takes %v plies", t.plies))
	say(constant(t.turn), game.Color(t.turn.least).String()+" is to move")
	say(always(t.enPassant), "a capture en passant is legal")
	for i := range t.first.position.Len() {
		place := placeOf(t.squares[i])
		say(place != "", fmt.Sprintf("%s is on %s", nameOf(t.first.position.Man(i)), place))
	}

	say(always(t.white), fmt.Sprintf("w is %v, and b is %v", t.white, t.black))
	say(always(t.refused), "the program says Impossible")
	say(always(t.whiteOff), fmt.Sprintf("the board's w is off by %v, and its b by %v", t.whiteOff, t.blackOff))
	return sentences
}

func nameOf(man game.Man) string {
	switch man.Kind {
	case game.King:
		return man.Color.String() + "'s king"
	case game.Pawn:
		return man.Color.String() + "'s pawn"
	}
	return man.Color.String() + "'s " + man.Kind.String()
}

// placeOf describes a set of squares, or returns "" if they are all over the board.
func placeOf(squares game.SquareSet) string {
	const edge game.SquareSet = 0xff818181818181ff
	var names []string
	var files, ranks uint8
	for s := range squares.All() {
		names = append(names, s.String())
		files |= 1 << s.File()
		ranks |= 1 << s.Rank()
	}
	switch {
	case len(names) <= 2:
		return strings.Join(names, " or ")
	case bits.OnesCount8(ranks) <= 2:
		return "rank " + eitherOf(ranks, '1')
	case bits.OnesCount8(files) <= 2:
		return "file " + eitherOf(files, 'a')
	case squares&^edge == 0:
		return "the edge"
	}
	return ""
}

// eitherOf names the files or ranks in a set, given the name of the first.
func eitherOf(set uint8, first rune) string {
	var names []string
	for line := range game.SquareSet(set).All() {
		names = append(names, string(first+rune(line)))
	}
	return strings.Join(names, " or ")
}
