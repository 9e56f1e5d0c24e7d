package movegen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// A WrongMove is a legal move that is missing from a list, or a listed one that is
// not legal.
type WrongMove struct {
	Move  game.Move
	Extra bool
	Kind  string // such as "en passant while pinned"
}

func (w WrongMove) String() string { return fmt.Sprintf("%s %v (%s)", w.side(), w.Move, w.Kind) }

func (w WrongMove) side() string {
	if w.Extra {
		return "extra"
	}
	return "missing"
}

// Compare returns what is wrong with a list of p's moves: the missing, then the extra.
func (pr *Problem) Compare(p game.Position, given []game.Move) (wrong []WrongMove) {
	referee := pr.referee
	legal := referee.Moves(p)
	for _, move := range legal {
		if !slices.Contains(given, move) {
			wrong = append(wrong, WrongMove{move, false, legalKind(referee, p, move)})
		}
	}
	for i, move := range given {
		if slices.Contains(given[:i], move) {
			wrong = append(wrong, WrongMove{move, true, "listed twice"})
		} else if !slices.Contains(legal, move) {
			wrong = append(wrong, WrongMove{move, true, illegalKind(referee, p, move, legal)})
		}
	}
	return wrong
}

// describe returns a legal move with its kind.
func (pr *Problem) describe(p game.Position, move game.Move) string {
	return fmt.Sprintf("%v (%s)", move, legalKind(pr.referee, p, move))
}

// describeLine describes the moves of a short line, and counts those of a long one.
func (pr *Problem) describeLine(q Query) string {
	line, before := q.Line(), pr.positions(q)
	if len(line) > shown {
		return fmt.Sprint(len(line), " moves")
	}
	words := make([]string, len(line))
	for i, move := range line {
		words[i] = pr.describe(before[i], move)
	}
	return strings.Join(words, ", ")
}

func legalKind(referee *oracle.Referee, p game.Position, move game.Move) string {
	man, _ := p.At(move.From)
	piece, _ := referee.Rules().Piece(man.Color, man.Kind)
	_, castles := castlingOf(referee.Rules(), p, move)
	_, onMan := p.At(move.To)
	next, _ := referee.Play(p, move) // cannot fail: the move is legal
	switch {
	case castles:
		return "castling"
	case move.Promotion != 0 && move.Promotion != piece.Promotions[0]:
		return "underpromotion"
	case move.Promotion != 0:
		return "promotion"
	case next.Len() < p.Len() && !onMan:
		return "en passant"
	case referee.InCheck(p):
		return "answer to check"
	case onMan:
		return "capture"
	case len(stepsFor(piece, move, func(s game.Step) bool { return s.Moves && !s.Initial })) == 0:
		return "double step"
	}
	return "quiet move"
}

// illegalKind names the first rule that a move breaks. The referee has refused the
// move already, so a slip here could only give a fault the wrong name.
func illegalKind(referee *oracle.Referee, p game.Position, move game.Move, legal []game.Move) string {
	man, found := p.At(move.From)
	target, onMan := p.At(move.To)
	piece, _ := referee.Rules().Piece(man.Color, man.Kind)
	otherPromotion := slices.ContainsFunc(legal, func(m game.Move) bool { return m.From == move.From && m.To == move.To })
	switch way, castles := castlingOf(referee.Rules(), p, move); {
	case len(legal) == 0 && referee.Outcome(p).Termination < oracle.Checkmate:
		return "move after the end of the game"
	case !found || man.Color != p.Turn():
		return "no man of the side to move stands there"
	case castles:
		return castlingFault(referee, p, way, legal)
	case otherPromotion && move.Promotion == 0:
		return "promotion with no piece named"
	case otherPromotion:
		return "promotion that the rules do not allow"
	case onMan && target.Color == man.Color:
		return "capture of its own man"
	}
	steps := stepsFor(piece, move, func(s game.Step) bool { return onMan && s.Captures || !onMan && s.Moves })
	switch {
	case len(steps) == 0 && len(stepsFor(piece, move, func(s game.Step) bool { return s.EnPassant })) > 0:
		return enPassantFault(referee, p, move)
	case len(steps) == 0 || !piece.Squares.Has(move.To) && !piece.PromotionZone.Has(move.To):
		return "move that the man does not have"
	case !slices.ContainsFunc(steps, func(s game.Step) bool { return isClear(p, s, move) }):
		return "move through a man"
	case man.Kind == game.King:
		return "king into check"
	case referee.InCheck(p):
		return "move that leaves the king in check"
	}
	return "move of a pinned man"
}

func castlingOf(rules *game.Rules, p game.Position, move game.Move) (game.Castling, bool) {
	man, _ := p.At(move.From)
	for _, way := range rules.Castlings(p.Turn()) {
		if man.Kind == game.King && move.From == way.KingFrom && move.To == way.KingTo {
			return way, true
		}
	}
	return game.Castling{}, false
}

func castlingFault(referee *oracle.Referee, p game.Position, way game.Castling, legal []game.Move) string {
	if !p.Castling().Has(way.RookFrom) {
		return "castling without the right"
	}
	for s := min(way.KingFrom, way.RookFrom) + 1; s < max(way.KingFrom, way.RookFrom); s++ {
		if _, occupied := p.At(s); occupied {
			return "castling through a man"
		}
	}
	switch {
	case referee.InCheck(p):
		return "castling out of check"
	case !slices.Contains(legal, game.Move{From: way.KingFrom, To: way.RookTo}):
		return "castling through check"
	}
	return "castling into check"
}

func enPassantFault(referee *oracle.Referee, p game.Position, move game.Move) string {
	last, ok := p.EnPassant()
	between := func(a, x, b int) bool { return min(a, b) <= x && x <= max(a, b) }
	switch {
	case !ok || !between(last.From.File(), move.To.File(), last.To.File()) || !between(last.From.Rank(), move.To.Rank(), last.To.Rank()):
		return "en passant without the right"
	case referee.InCheck(p):
		return "en passant that leaves the king in check"
	}
	return "en passant while pinned"
}

// stepsFor returns the wanted steps that would make a move on an empty board.
func stepsFor(piece game.Piece, move game.Move, wanted func(game.Step) bool) []game.Step {
	return slices.DeleteFunc(slices.Clone(piece.Steps), func(s game.Step) bool {
		return !wanted(s) || s.Initial && !piece.InitialZone.Has(move.From) || leapsOf(s, move) == 0
	})
}

// leapsOf returns how many of a step's leaps make a move, or 0 if none do.
func leapsOf(s game.Step, move game.Move) int {
	for n := 1; n <= s.Range; n++ {
		if move.To.File()-move.From.File() == n*s.Leap.Files && move.To.Rank()-move.From.Rank() == n*s.Leap.Ranks {
			return n
		}
	}
	return 0
}

func isClear(p game.Position, s game.Step, move game.Move) bool {
	for n := range leapsOf(s, move) {
		for _, via := range append([]game.Offset{s.Leap}, s.Via...) {
			square := game.SquareAt(move.From.File()+n*s.Leap.Files+via.Files, move.From.Rank()+n*s.Leap.Ranks+via.Ranks)
			if _, occupied := p.At(square); occupied && square != move.To {
				return false
			}
		}
	}
	return true
}
