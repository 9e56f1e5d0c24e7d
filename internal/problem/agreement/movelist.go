package agreement

import (
	"slices"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/oracle"
)

// moveLists are the legal moves of a position by each solver, and last by the referee.
type moveLists []moveList

// A moveList is sorted, so that equal sets of moves are equal lists.
type moveList struct {
	solver string
	moves  []game.Move
	err    error
}

func (s *Solvers) listMoves(p game.Position) moveLists {
	lists := make(moveLists, 0, len(s.All)+1)
	for _, each := range s.All {
		if each.Moves != nil {
			moves, err := each.Moves(p)
			lists = append(lists, moveList{each.Name, sorted(moves), err})
		}
	}
	return append(lists, moveList{Oracle, sorted(s.Referee.Moves(p)), nil})
}

// sorted sorts moves in place. Plain numbers sort several times as fast as moves.
func sorted(moves []game.Move) []game.Move {
	keys := make([]uint32, 0, 64)
	for _, m := range moves {
		keys = append(keys, uint32(m.From)<<16|uint32(m.To)<<8|uint32(m.Promotion))
	}
	slices.Sort(keys)
	for i, key := range keys {
		moves[i] = game.Move{From: game.Square(key >> 16), To: game.Square(key >> 8), Promotion: game.Kind(key)}
	}
	return moves
}

func (l moveList) String() string { return notation.MoveList(l.moves) }

func (lists moveLists) answers() []Answer {
	answers := make([]Answer, len(lists))
	for i, l := range lists {
		answers[i] = AnswerOf(l.solver, l, l.err)
	}
	return answers
}

func (lists moveLists) alike() bool {
	return !slices.ContainsFunc(lists, func(l moveList) bool { return l.err != nil || !slices.Equal(l.moves, lists[0].moves) })
}

// CompareMoves compares the solvers' legal moves with the referee's.
func (s *Solvers) CompareMoves(p game.Position) error { return s.compareLists(p, s.listMoves(p)) }

func (s *Solvers) compareLists(p game.Position, lists moveLists) error {
	if lists.alike() {
		return nil
	}
	return s.disagreement(Moves, p, lists.answers()...)
}

// CompareLibrary compares the chess library's legal moves with the solvers' and the
// referee's, and returns how far the library could judge.
func (s *Solvers) CompareLibrary(p game.Position) (oracle.Scope, error) {
	opinion, err := s.askLibrary(p, s.listMoves(p))
	return opinion.Scope, err
}

func (s *Solvers) askLibrary(p game.Position, lists moveLists) (oracle.Opinion, error) {
	opinion, err := s.Referee.LibraryMoves(p)
	distinct := lists
	if lists.alike() {
		distinct = lists[:1]
	}
	if err == nil && !slices.ContainsFunc(distinct, func(l moveList) bool { return l.err != nil || !opinion.Agrees(l.moves) }) {
		return opinion, nil
	}
	library := moveList{Library, opinion.Moves, err}
	if opinion.Scope == oracle.KingMoves {
		library.solver += ", for the king"
	}
	return opinion, s.disagreement(Moves, p, append(lists, library).answers()...)
}
