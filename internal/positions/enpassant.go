package positions

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// passing moves two men of p so that one has just run past the other, which aims
// at it en passant. The capture itself may be illegal, which is worth testing too.
// It returns p if there is no room for that.
func passing(s *Source, referee *oracle.Referee, p game.Position) game.Position {
	men := slices.Collect(p.Men())
	runner, run, ok := pickStep(s, referee.Rules(), men, p.Turn().Other(), func(step game.Step) bool { return step.Initial })
	taker, take, alsoOK := pickStep(s, referee.Rules(), men, p.Turn(), func(step game.Step) bool { return step.EnPassant })
	if !ok || !alsoOK {
		return p
	}
	piece, _ := referee.Rules().Piece(runner.Color, runner.Kind)
	zone := slices.Collect(piece.InitialZone.All())
	first, running, taking := s.Choose(len(zone)), times(run.Leap, 1+s.Choose(run.Range)), times(take.Leap, -1-s.Choose(take.Range))
	for _, from := range slices.Concat(zone[first:], zone[:first]) {
		runner.Square = shifted(from, running)
		passed := game.SquareAt((from.File()+runner.Square.File())/2, (from.Rank()+runner.Square.Rank())/2)
		taker.Square = shifted(passed, taking)

		q, ok := Place(referee, p.Turn(), men)
		if q = q.WithEnPassant(game.Move{From: from, To: runner.Square}); ok && from != runner.Square && referee.Legal(q) == nil {
			return q
		}
	}
	return p
}

// pickStep returns one of a side's men, and one of its steps that is wanted.
func pickStep(s *Source, rules *game.Rules, men []game.Man, side game.Color, wanted func(game.Step) bool) (*game.Man, game.Step, bool) {
	var owners []*game.Man
	var steps []game.Step
	for i, man := range men {
		piece, _ := rules.Piece(man.Color, man.Kind)
		for _, step := range piece.Steps {
			if man.Color == side && wanted(step) {
				owners, steps = append(owners, &men[i]), append(steps, step)
			}
		}
	}
	if len(steps) == 0 {
		return nil, game.Step{}, false
	}
	i := s.Choose(len(steps))
	return owners[i], steps[i], true
}

func times(o game.Offset, n int) game.Offset {
	return game.Offset{Files: o.Files * n, Ranks: o.Ranks * n}
}
