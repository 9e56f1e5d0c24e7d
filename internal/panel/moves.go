package panel

import (
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/record"
	"github.com/crosscheck/crosscheck/oracle"
)

// MoveLists returns each of the three move generators' legal moves.
func (p *Panel) MoveLists(position game.Position) []record.Answer {
	list := func(solver string, moves []game.Move, err error) record.Answer {
		if err != nil {
			return Answer(solver, game.Value{}, err)
		}
		return record.Answer{Solver: solver, Text: record.MoveList(moves)}
	}
	backward, errBackward := p.Tables.Moves(position)
	forward, errForward := p.Search.Moves(position)
	return []record.Answer{
		list(Retro, backward, errBackward),
		list(Minimax, forward, errForward),
		list(Oracle, p.Referee.Moves(position), nil),
	}
}

// CompareMoves compares the three move generators.
func (p *Panel) CompareMoves(position game.Position) error {
	lists := p.MoveLists(position)
	if lists[0].Text != lists[1].Text || lists[1].Text != lists[2].Text {
		return p.disagreement(Moves, position, lists...)
	}
	return nil
}

// CompareLibrary compares the chess library with each of the three move
// generators, and returns how far the library could judge.
func (p *Panel) CompareLibrary(position game.Position) (oracle.Scope, error) {
	opinion, err := p.Referee.LibraryMoves(position)
	backward, errBackward := p.Tables.Moves(position)
	forward, errForward := p.Search.Moves(position)
	if err == nil && errBackward == nil && errForward == nil &&
		opinion.Agrees(backward) && opinion.Agrees(forward) && opinion.Agrees(p.Referee.Moves(position)) {
		return opinion.Scope, nil
	}
	library := Answer(Library, game.Value{}, err)
	if err == nil {
		library.Text = record.MoveList(opinion.Moves)
	}
	if opinion.Scope == oracle.KingMoves {
		library.Solver += " (the king's only)"
	}
	return opinion.Scope, p.disagreement(Moves, position, append(p.MoveLists(position), library)...)
}
