package notation

import (
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// SAN returns a move of p in standard algebraic notation, such as "Kb6",
// "bxc3", "O-O" or "b8=R#", and an error if it is not legal. Men of the kind P are
// written as pawns, however they move.
func SAN(r *oracle.Referee, p game.Position, m game.Move) (string, error) {
	next, err := r.Play(p, m)
	if err != nil {
		return "", err
	}
	return LegalSAN(r, p, m, next), nil
}

// san writes the legal move m, which leads to next.
// LegalSAN is [SAN] for a legal move that leads to next.
func LegalSAN(r *oracle.Referee, p game.Position, m game.Move, next game.Position) string {
	text := castling(kindAt(p, m.From), m)
	if text == "" {
		text = ordinary(r, p, m, next.Len() < p.Len())
	}
	switch {
	case !r.InCheck(next):
		return text
	case r.Outcome(next).Termination == oracle.Checkmate:
		return text + "#"
	}
	return text + "+"
}

// castling returns "O-O" or "O-O-O", or "" if m is no castling. A king has no
// other move of two files.
func castling(kind game.Kind, m game.Move) string {
	switch files := m.To.File() - m.From.File(); {
	case kind == game.King && files == 2:
		return "O-O"
	case kind == game.King && files == -2:
		return "O-O-O"
	}
	return ""
}

// ordinary writes a move other than castling, without a mark for check.
func ordinary(r *oracle.Referee, p game.Position, m game.Move, captures bool) string {
	kind := kindAt(p, m.From)
	text := origin(r, p, m, kind == game.Pawn && captures)
	if kind != game.Pawn {
		text = kind.String() + text
	}
	if captures {
		text += "x"
	}
	text += m.To.String()
	if m.Promotion != 0 {
		text += "=" + m.Promotion.String()
	}
	return text
}

// origin returns as much of m's start as tells it from like men's moves.
func origin(r *oracle.Referee, p game.Position, m game.Move, withFile bool) string {
	var rivals, sameFile, sameRank bool
	for _, other := range r.Moves(p) {
		if other.To == m.To && other.From != m.From && kindAt(p, other.From) == kindAt(p, m.From) {
			rivals = true
			sameFile = sameFile || other.From.File() == m.From.File()
			sameRank = sameRank || other.From.Rank() == m.From.Rank()
		}
	}
	square := m.From.String()
	switch {
	case !rivals && !withFile:
		return ""
	case !sameFile:
		return square[:1]
	case !sameRank && !withFile:
		return square[1:]
	}
	return square
}

func kindAt(p game.Position, s game.Square) game.Kind {
	man, _ := p.At(s)
	return man.Kind
}
