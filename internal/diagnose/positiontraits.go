package diagnose

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
)

// PositionTraits are the traits of wrong answers about positions of one material. Each
// kind of wrong answer has its own, since opposite mistakes share little.
type PositionTraits struct {
	kinds [wrongKinds]sharedTraits
}

// A wrongKind says how an answer departs from the right one.
type wrongKind uint8

const (
	falseWhiteWin wrongKind = iota
	falseBlackWin
	falseDraw
	noResult
	wrongDistance
	wrongKinds
)

func wrongKindOf(turn game.Color, right, given game.Result) wrongKind {
	switch {
	case given == right:
		return wrongDistance
	case given == game.Draw:
		return falseDraw
	case given != game.Win && given != game.Loss:
		return noResult
	case (given == game.Win) == (turn == game.White):
		return falseWhiteWin
	}
	return falseBlackWin
}

// Add takes a wrong value for the side to move.
func (t *PositionTraits) Add(p game.Position, right, given game.Value) {
	t.kinds[wrongKindOf(p.Turn(), right.Result, given.Result)].add(p, right, given)
}

// Sentences counts each kind of wrong answer, with what holds of every one of that kind.
// It says nothing of a single wrong answer, which the report shows whole.
func (t *PositionTraits) Sentences() (said []string) {
	var total int64
	for kind, name := range [wrongKinds]struct{ noun, rest string }{
		falseWhiteWin: {"false win", " for White"},
		falseBlackWin: {"false win", " for Black"},
		falseDraw:     {"false draw", ""},
		noResult:      {"answer", " without a result"},
		wrongDistance: {"wrong distance", ""},
	} {
		traits := &t.kinds[kind]
		if total += traits.count; traits.count == 0 {
			continue
		}
		sentence := harness.Count(traits.count, name.noun) + name.rest
		if shared := traits.sentences(); shared != nil {
			sentence += ": " + strings.Join(shared, "; ")
		}
		said = append(said, sentence)
	}
	if total < 2 {
		return nil
	}
	return said
}

// sharedTraits are the traits of one kind of wrong answer.
type sharedTraits struct {
	count int64
	first game.Position

	turn, enPassant, drawn, plies, pliesOff span
	squares                                 [game.MaxMen]game.SquareSet
}

func (t *sharedTraits) add(p game.Position, right, given game.Value) {
	if t.count++; t.count == 1 {
		t.first = p
	}
	t.turn.add(int(p.Turn()))
	for i := range p.Len() {
		t.squares[i] |= 1 << p.Man(i).Square
	}
	if _, ok := p.EnPassant(); ok {
		t.enPassant.add(1)
	}
	if right.Result == game.Draw {
		t.drawn.add(1)
	} else {
		t.plies.add(right.Plies)
	}
	if given.Result == right.Result {
		t.pliesOff.add(given.Plies - right.Plies)
	}
}

func (t *sharedTraits) sentences() []string {
	s := sentences{count: t.count}
	s.sayIf(s.always(t.drawn), "the position is a draw")
	s.sayIf(s.always(t.pliesOff), fmt.Sprintf("the plies are off by %v", t.pliesOff))
	s.sayIf(s.always(t.plies), fmt.Sprintf("the true win takes %v plies", t.plies))
	s.sayIf(s.constant(t.turn), game.Color(t.turn.least).String()+" is to move")
	s.sayIf(s.always(t.enPassant), "a capture en passant is legal")
	for i := range t.first.Len() {
		place := placeOf(t.squares[i])
		s.sayIf(place != "", fmt.Sprintf("%s is on %s", nameOf(t.first.Man(i)), place))
	}
	return s.said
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
	if len(names) <= 2 {
		return strings.Join(names, " or ")
	}
	places := slices.Concat(linesOf("file", files, 'a'), linesOf("rank", ranks, '1'))
	if squares&^edge == 0 && files&^0x81 != 0 && ranks&^0x81 != 0 {
		places = append(places, "the edge")
	}
	return strings.Join(places, " and on ")
}

// linesOf describes a set of files or ranks, if it has at most two or lies in one half
// of the board.
func linesOf(noun string, set uint8, first rune) []string {
	switch {
	case bits.OnesCount8(set) <= 2:
		return []string{noun + " " + eitherOf(set, first)}
	case set&0xf0 == 0:
		return []string{fmt.Sprintf("%ss %c to %c", noun, first, first+3)}
	case set&0x0f == 0:
		return []string{fmt.Sprintf("%ss %c to %c", noun, first+4, first+7)}
	}
	return nil
}

// eitherOf names the files or ranks in a set, given the name of the first.
func eitherOf(set uint8, first rune) string {
	var names []string
	for line := range game.SquareSet(set).All() {
		names = append(names, string(first+rune(line)))
	}
	return strings.Join(names, " or ")
}
