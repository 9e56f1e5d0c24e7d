package diagnose

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
)

// PositionTraits are the traits of wrong answers about positions of one material.
type PositionTraits struct {
	count int64
	first game.Position

	turn, enPassant, verdict, rightResult, givenResult, plies, pliesOff span
	squares                                                             [game.MaxMen]game.SquareSet
}

// AddValue takes a wrong value for the side to move.
func (t *PositionTraits) AddValue(p game.Position, right, given game.Value) {
	t.add(p, right)
	if given.Result == right.Result {
		t.pliesOff.add(given.Plies - right.Plies)
	} else {
		t.rightResult.add(int(right.Result))
		t.givenResult.add(int(given.Result))
	}
}

// AddVerdict takes a wrong answer to the problem kpk.
func (t *PositionTraits) AddVerdict(p game.Position, right game.Value, given contest.Answer) {
	t.add(p, right)
	t.verdict.add(int(given))
}

func (t *PositionTraits) add(p game.Position, right game.Value) {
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
	if right.Result != game.Draw {
		t.plies.add(right.Plies)
	}
}

// Sentences returns statements that each hold of every wrong answer.
func (t *PositionTraits) Sentences() []string {
	s := sentences{count: t.count}
	s.sayIf(s.constant(t.verdict), "the program says "+contest.Answer(t.verdict.least).String())
	s.sayIf(s.constant(t.rightResult), "the position is a "+game.Result(t.rightResult.least).String())
	s.sayIf(s.constant(t.givenResult), "the program says "+game.Result(t.givenResult.least).String())
	s.sayIf(s.always(t.pliesOff), fmt.Sprintf("the result is right, and the plies are off by %v", t.pliesOff))
	s.sayIf(s.always(t.plies), fmt.Sprintf("the win takes %v plies", t.plies))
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
