package notation

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/oracle"
)

// ParseMove reads a legal move of p in SAN, in UCI or in long algebraic
// notation. Letters may be in the wrong case, if no move is written that way.
func ParseMove(r *oracle.Referee, p game.Position, text string) (game.Move, error) {
	if err := r.Legal(p); err != nil {
		return game.Move{}, err
	}
	text = strings.TrimSpace(text)
	legal, readings := r.Moves(p), readingsOf(text)
	if readings == nil {
		return game.Move{}, fmt.Errorf("%.40q is not a move such as Kb6 or a5b6", text)
	}
	for _, groups := range readings {
		moves := slices.DeleteFunc(slices.Clone(legal), func(m game.Move) bool { return !fits(kindAt(p, m.From), m, groups) })
		if len(moves) == 1 {
			return moves[0], nil
		}
		if len(moves) > 1 {
			return game.Move{}, errAmbiguous(r, p, text, moves)
		}
	}
	return game.Move{}, fmt.Errorf("%.40q is not a legal move in %s", text, r.Rules().FEN(p))
}

// readingsOf returns movePattern's groups for text as it is, and then in other cases.
func readingsOf(text string) (readings [][]string) {
	plain := typography().Replace(text)
	lower := strings.ToLower(plain)
	first := min(1, len(lower))
	for _, spelling := range []string{plain, lower, strings.ToUpper(lower[:first]) + lower[first:]} {
		if groups := movePattern().FindStringSubmatch(spelling); groups != nil {
			readings = append(readings, groups)
		}
	}
	return readings
}

func isMove(text string) bool { return readingsOf(text) != nil }

// typography turns the signs of books and web pages into those of SAN.
var typography = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("♔", "K", "♚", "K", "♕", "Q", "♛", "Q", "♖", "R", "♜", "R", "♗", "B", "♝", "B",
		"♘", "N", "♞", "N", "♙", "", "♟", "", "×", "x", "–", "-", "‑", "-", "0", "O")
})

// movePattern has groups for castling; or for the kind, the start's file and rank,
// the end, and the promotion. Marks for capture and check say nothing more.
var movePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:((?i)O-O(?:-O)?)|([A-Z])?([a-h])?([1-8])?[-x:]?([a-h][1-8])(?:[=/]?([A-Za-z]))?(?: ?e\.?p\.?)?)[+#!?]*$`)
})

// fits reports whether movePattern's groups describe m, a move by a man of the
// given kind.
func fits(mover game.Kind, m game.Move, groups []string) bool {
	castles := castling(mover, m)
	if groups[1] != "" {
		return strings.EqualFold(groups[1], castles)
	}
	kind, file, rank, to, promotion := groups[2], groups[3], groups[4], groups[5], strings.ToUpper(groups[6])
	if kind == "" && (file == "" || rank == "") {
		kind = game.Pawn.String()
	}
	from := m.From.String()
	// Some programs write castling as the king's move onto its rook, e1h1.
	ontoRook := file+rank == from && (castles == "O-O" && to == "h"+rank || castles == "O-O-O" && to == "a"+rank)
	blankOr := func(given, actual string) bool { return given == "" || given == actual }
	return (to == m.To.String() || ontoRook) && blankOr(kind, mover.String()) &&
		blankOr(file, from[:1]) && blankOr(rank, from[1:]) && blankOr(promotion, m.Promotion.String())
}

func errAmbiguous(r *oracle.Referee, p game.Position, text string, moves []game.Move) error {
	sans := make([]string, len(moves))
	for i, move := range moves {
		var err error
		if sans[i], err = SAN(r, p, move); err != nil {
			return err
		}
	}
	return fmt.Errorf("%.40q could be %s", text, harness.OneOf(sans))
}
