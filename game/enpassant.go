package game

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// passingMoves returns the moves that could have led to p and opened their man
// to capture en passant, as [Step] defines them. They serve only to check and to
// name a position's right: whether it can be used is for the solvers to say.
func (r *Rules) passingMoves(p Position) []Move {
	return slices.DeleteFunc(r.initialMoves(p), func(m Move) bool { return len(m.passed()) == 0 })
}

// initialMoves returns the quiet moves that could have led to p, and that only
// Initial steps can make.
func (r *Rules) initialMoves(p Position) []Move {
	board := p.Board()
	var moves []Move
	for man := range p.Men() {
		piece := r.piece(man.Color, man.Kind)
		if man.Color == p.Turn() || piece == nil {
			continue
		}
		for from := range (piece.InitialZone & piece.Squares).All() {
			move := Move{From: from, To: man.Square}
			if board[from] == 0 && piece.couldMake(move, true, &board) && !piece.couldMake(move, false, &Board{}) {
				moves = append(moves, move)
			}
		}
	}
	return moves
}

// couldMake reports whether one of the piece's initial steps, or one of its other
// steps, leads quietly to the end of m over the empty squares of a board.
func (p *Piece) couldMake(m Move, initial bool, board *Board) bool {
	return slices.ContainsFunc(p.Steps, func(step Step) bool {
		if !step.Moves || step.Initial != initial {
			return false
		}
		at := m.From
		for range step.Range {
			next, onBoard := at.plus(step.Leap)
			if !onBoard || slices.ContainsFunc(step.Via, func(via Offset) bool {
				s, _ := at.plus(via)
				return board[s] != 0
			}) {
				return false
			}
			if at = next; at == m.To || board[at] != 0 {
				break
			}
		}
		return at == m.To
	})
}

func (s Square) plus(o Offset) (sum Square, onBoard bool) {
	file, rank := s.File()+o.Files, s.Rank()+o.Ranks
	return SquareAt(file, rank), 0 <= file && file < 8 && 0 <= rank && rank < 8
}

// passesSquares reports whether a move runs two or more squares along a rank, file
// or diagonal.
func (o Offset) passesSquares() bool {
	files, ranks := max(o.Files, -o.Files), max(o.Ranks, -o.Ranks)
	return max(files, ranks) > 1 && (files == 0 || ranks == 0 || files == ranks)
}

// passed returns, in order, the squares strictly between the ends of a move along
// a rank, file or diagonal.
func (m Move) passed() []Square {
	files, ranks := m.To.File()-m.From.File(), m.To.Rank()-m.From.Rank()
	if !(Offset{files, ranks}).passesSquares() {
		return nil
	}
	var squares []Square
	length := max(files, -files, ranks, -ranks)
	for i := 1; i < length; i++ {
		s, _ := m.From.plus(Offset{i * files / length, i * ranks / length})
		squares = append(squares, s)
	}
	return squares
}

// trail returns the squares that a move passed, and then its end.
func (m Move) trail() []Square { return append(m.passed(), m.To) }

// formatEnPassant returns FEN's en passant field. For a double step along a file
// that is the square passed. For any other move it is, as in Fairy-Stockfish, the
// squares passed and the man's own, from a1 up; only if that could also mean the
// opposite move are they in the order of travel.
func (r *Rules) formatEnPassant(p Position) string {
	last, ok := p.EnPassant()
	if !ok {
		return "-"
	}
	trail := last.trail()
	spellings := [][]Square{slices.Sorted(slices.Values(trail))}
	if last.isDoubleStep() {
		spellings = slices.Insert(spellings, 0, trail[:1])
	}
	for _, squares := range spellings {
		if slices.Equal(r.movesMeantBy(p, squares), []Move{last}) {
			return joinSquares(squares)
		}
	}
	return joinSquares(trail)
}

func joinSquares(squares []Square) string {
	var text strings.Builder
	for _, s := range squares {
		text.WriteString(s.String())
	}
	return text.String()
}

// parseEnPassant returns the last move that FEN's en passant field stands for, or
// the zero Move if it stands for one that gives no right.
func (r *Rules) parseEnPassant(p Position, field string) (Move, error) {
	var squares []Square
	for name := range slices.Chunk([]byte(field), 2) {
		s, err := ParseSquare(string(name))
		if err != nil || slices.Contains(squares, s) {
			return Move{}, fmt.Errorf("the en passant field %q is neither - nor a square such as e3", excerpt(field))
		}
		squares = append(squares, s)
	}
	switch moves := r.movesMeantBy(p, squares); len(moves) {
	case 0:
		if r.endsInitialMove(p, squares) || r.endsCaptureLikeInitialMove(p, squares) {
			return Move{}, nil
		}
		return Move{}, fmt.Errorf("%w: no move that %v can just have played allows en passant on %s",
			ErrIllegal, p.Turn().Other(), field)
	case 1:
		return moves[0], nil
	default:
		return Move{}, fmt.Errorf("the en passant field %s is ambiguous: write %s after %v, or %s after %v",
			field, joinSquares(moves[0].trail()), moves[0], joinSquares(moves[1].trail()), moves[1])
	}
}

// endsInitialMove reports whether squares is just the end of an initial move that
// passed no square where it could be captured. Fairy-Stockfish writes that too.
func (r *Rules) endsInitialMove(p Position, squares []Square) bool {
	var zone SquareSet
	for _, piece := range r.pieces[p.Turn()] {
		if piece != nil {
			zone |= piece.EnPassantZone
		}
	}
	return slices.ContainsFunc(r.initialMoves(p), func(m Move) bool {
		return slices.Equal(squares, []Square{m.To}) && setOf(m.passed())&zone == 0
	})
}

// endsCaptureLikeInitialMove reports whether squares is just the end of a capture by
// a leap that is otherwise initial, and passes no square. Fairy-Stockfish takes that
// for an initial move, wherever it starts.
func (r *Rules) endsCaptureLikeInitialMove(p Position, squares []Square) bool {
	man, ok := p.At(squares[0])
	piece := r.piece(man.Color, man.Kind)
	if len(squares) > 1 || !ok || man.Color == p.Turn() || piece == nil {
		return false
	}
	steps, _ := parseBetza(piece.Betza) // its Steps lack the initial ones if it has no zone for them
	captures := leapsOf(steps, func(s Step) bool { return s.Captures })
	return slices.ContainsFunc(initialOnlyLeaps(steps), func(leap Offset) bool {
		return captures[leap] && !leap.passesSquares()
	})
}

// initialOnlyLeaps returns the quiet leaps that only Initial steps make.
func initialOnlyLeaps(steps []Step) []Offset {
	quiet := leapsOf(steps, func(s Step) bool { return s.Moves && !s.Initial })
	initial := leapsOf(steps, func(s Step) bool { return s.Moves && s.Initial })
	return slices.DeleteFunc(slices.Collect(maps.Keys(initial)), func(leap Offset) bool { return quiet[leap] })
}

// movesMeantBy returns the last moves that fit the squares of an en passant field
// best.
func (r *Rules) movesMeantBy(p Position, squares []Square) []Move {
	var meant []Move
	best := fitsPart
	for _, move := range r.passingMoves(p) {
		if f := move.fit(squares); f > best {
			meant, best = []Move{move}, f
		} else if f == best {
			meant = append(meant, move)
		}
	}
	return meant
}

// A fit says how well the squares of an en passant field describe a move.
type fit int

const (
	fitsNot     fit = iota
	fitsPart        // Fairy-Stockfish leaves out squares beyond its en passant region
	fitsWhole       // the move's trail, in any order
	fitsExactly     // its trail in order, or the square behind a double step
)

func (m Move) fit(squares []Square) fit {
	trail := m.trail()
	switch {
	case slices.ContainsFunc(squares, func(s Square) bool { return !slices.Contains(trail, s) }),
		slices.Equal(squares, []Square{m.To}):
		return fitsNot
	case slices.Equal(squares, trail), m.isDoubleStep() && len(squares) == 1:
		return fitsExactly
	case len(squares) == len(trail):
		return fitsWhole
	}
	return fitsPart
}

func (m Move) isDoubleStep() bool { return m.From.File() == m.To.File() && len(m.passed()) == 1 }
