package report

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// SAN returns a move of p in standard algebraic notation, such as "Kb6",
// "bxc3" or "b8=R#", and an error if it is not legal. Men of the kind P are
// written as pawns, however they move.
func SAN(r *oracle.Referee, p game.Position, m game.Move) (string, error) {
	next, err := r.Play(p, m)
	if err != nil {
		return "", err
	}
	return san(r, p, m, next), nil
}

// san writes the legal move m, which leads to next.
func san(r *oracle.Referee, p game.Position, m game.Move, next game.Position) string {
	kind, captures := kindAt(p, m.From), next.Len() < p.Len()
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
	switch {
	case !r.InCheck(next):
		return text
	case len(r.Moves(next)) == 0:
		return text + "#"
	}
	return text + "+"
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

// movePattern has groups for the kind, the start's file and rank, the end, and
// the promotion. Marks for capture and check say nothing that these do not.
var movePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([A-Z])?([a-h])?([1-8])?[-x:]?([a-h][1-8])(?:[=/]?([A-Za-z]))?(?: ?e\.?p\.?)?[+#!?]*$`)
})

// ParseMove reads a legal move of p in SAN, in UCI or in long algebraic
// notation. Letters may be in the wrong case, if no move is written that way.
func ParseMove(r *oracle.Referee, p game.Position, text string) (game.Move, error) {
	if err := r.Legal(p); err != nil {
		return game.Move{}, err
	}
	text = strings.TrimSpace(text)
	lower := strings.ToLower(text)
	first := min(1, len(lower))
	wellFormed := false
	for _, spelling := range []string{text, lower, strings.ToUpper(lower[:first]) + lower[first:]} {
		groups := movePattern().FindStringSubmatch(spelling)
		if groups == nil {
			continue
		}
		wellFormed = true
		moves := slices.DeleteFunc(r.Moves(p), func(m game.Move) bool { return !fits(p, m, groups) })
		if len(moves) == 1 {
			return moves[0], nil
		}
		if len(moves) > 1 {
			return game.Move{}, ambiguous(r, p, text, moves)
		}
	}
	if !wellFormed {
		return game.Move{}, fmt.Errorf("%.40q is not a move such as Kb6 or a5b6", text)
	}
	return game.Move{}, fmt.Errorf("%.40q is not a legal move in %s", text, r.Rules().FEN(p))
}

// fits reports whether m is a move that movePattern's groups describe.
func fits(p game.Position, m game.Move, groups []string) bool {
	kind, file, rank, to, promotion := groups[1], groups[2], groups[3], groups[4], strings.ToUpper(groups[5])
	if kind == "" && (file == "" || rank == "") {
		kind = game.Pawn.String()
	}
	from := m.From.String()
	blankOr := func(given, actual string) bool { return given == "" || given == actual }
	return to == m.To.String() && blankOr(kind, kindAt(p, m.From).String()) &&
		blankOr(file, from[:1]) && blankOr(rank, from[1:]) && blankOr(promotion, m.Promotion.String())
}

func ambiguous(r *oracle.Referee, p game.Position, text string, moves []game.Move) error {
	sans := make([]string, len(moves))
	for i, m := range moves {
		var err error
		if sans[i], err = SAN(r, p, m); err != nil {
			return err
		}
	}
	return fmt.Errorf("%.40q could be %s", text, oneOf(sans))
}

// oneOf lists one or more words as "a, b or c".
func oneOf(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}
