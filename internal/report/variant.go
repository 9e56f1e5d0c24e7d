package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
)

// A Variant describes rules that load.
type Variant struct {
	VariantStatus
	Pieces     []Piece  `json:"pieces"`
	Ends       []string `json:"ends"` // how the game ends, in sentences
	Definition string   `json:"rules_definition"`
}

// A Piece describes one kind of man.
type Piece struct {
	Letter  string   `json:"letter"`
	Name    string   `json:"name,omitempty"`
	Betza   string   `json:"betza"`
	Diagram []string `json:"diagram"`
	Notes   []string `json:"notes,omitempty"`
}

// DescribeVariant returns the description of some rules.
func DescribeVariant(rules *game.Rules) Variant {
	v := Variant{VariantStatus: StatusOf(game.Listing{Name: rules.Name(), Rules: rules}), Ends: ends(rules), Definition: rules.Definition()}
	for _, kind := range append([]game.Kind{game.King}, rules.Kinds()...) {
		v.Pieces = append(v.Pieces, describePiece(rules, kind))
	}
	return v
}

func describePiece(rules *game.Rules, kind game.Kind) Piece {
	described := Piece{Letter: kind.String(), Diagram: diagram(rules, kind)}
	for c := range game.Black + 1 {
		piece, ok := rules.Piece(c, kind)
		if !ok {
			continue
		}
		described.Name, described.Betza = piece.Name, piece.Betza
		if facts := factsOf(rules, c, kind, piece); facts != nil {
			described.Notes = append(described.Notes, fmt.Sprintf("For %v it %s.", c, strings.Join(facts, "; ")))
		}
	}
	return described
}

// factsOf returns what a diagram does not show of one side's man.
func factsOf(rules *game.Rules, c game.Color, kind game.Kind, p game.Piece) []string {
	var facts []string
	add := func(applies bool, format string, region game.SquareSet) {
		if applies {
			facts = append(facts, fmt.Sprintf(format, inWords(region)))
		}
	}
	var home game.SquareSet
	for _, way := range rules.Castlings(c) {
		if way.Rook == kind {
			home |= 1 << way.RookFrom
		}
	}
	promotions := strings.Join(strings.Split(string(p.Promotions), ""), " ")
	add(p.InitialZone != 0, "has initial moves from %s", p.InitialZone)
	add(p.PromotionZone != 0 && promotions != "", "promotes on %s to "+promotions, p.PromotionZone)
	add(p.PromotionZone != 0 && promotions == "", "cannot enter %s", p.PromotionZone)
	add(^(p.Squares|p.PromotionZone) != 0, "never stands on %s", ^(p.Squares | p.PromotionZone))
	add(p.EnPassantZone != 0 && ^p.EnPassantZone != 0, "captures en passant only on %s", p.EnPassantZone)
	add(home != 0, "castles from %s", home)
	add(p.Goal != 0, "wins on reaching %s", p.Goal)
	if slices.ContainsFunc(p.Steps, func(s game.Step) bool { return s.Zeroing }) && rules.MoveLimit() > 0 {
		facts = append(facts, "resets the clock")
	}
	return facts
}

// inWords names the whole ranks of a region, and then its other squares.
func inWords(region game.SquareSet) string {
	var ranks, words []string
	for rank := range 8 {
		if whole := game.SquareSet(0xff) << (8 * rank); region&whole == whole {
			ranks, region = append(ranks, fmt.Sprint(rank+1)), region&^whole
		}
	}
	if len(ranks) == 1 {
		words = []string{"rank", ranks[0]}
	} else if len(ranks) > 1 {
		words = append([]string{"ranks"}, ranks...)
	}
	for s := range region.All() {
		words = append(words, s.String())
	}
	return strings.Join(words, " ")
}

func ends(rules *game.Rules) []string {
	var sentences []string
	switch rules.Baring() {
	case game.BareKingLoses:
		sentences = append(sentences, "A side that is left with only its king loses.")
	case game.BareKingMayReply:
		sentences = append(sentences, "A side that is left with only its king loses, unless it bares the other king at once.")
	}
	sentences = append(sentences, fmt.Sprintf("Checkmate is a loss, and stalemate a %v, for the side to move.", rules.Stalemate()))
	if times := rules.RepetitionLimit(); times == 0 {
		sentences = append(sentences, "No repetition ends the game.")
	} else if times != game.Chess().RepetitionLimit() {
		sentences = append(sentences, fmt.Sprintf("The game is drawn when a position has stood %d times.", times))
	}
	if limit := rules.MoveLimit(); limit > 0 {
		return append(sentences, fmt.Sprintf("The game is drawn after %s by each side that do not reset the clock.", harness.Count(limit/2, "move")))
	}
	return append(sentences, "There is no limit on moves.")
}

// Print writes the description as text.
func (v Variant) Print(w io.Writer) {
	fmt.Fprintf(w, "How White's men move under %s, on an empty board:\n", v.Name)
	var drawn strings.Builder
	for _, p := range v.Pieces {
		fmt.Fprintf(w, "\n%s: %s, %s\n", p.Letter, cmp.Or(p.Name, "custom piece"), cmp.Or(p.Betza, "no moves"))
		for _, row := range p.Diagram {
			drawn.WriteString(row)
			fmt.Fprintln(w, " ", strings.Join(strings.Split(row, ""), " "))
		}
		for _, note := range p.Notes {
			fmt.Fprintln(w, " ", note)
		}
	}
	fmt.Fprintln(w)
	for _, entry := range legend {
		if strings.IndexByte(drawn.String(), entry.mark) >= 0 {
			fmt.Fprintf(w, "%c  %s\n", entry.mark, entry.meaning)
		}
	}
	fmt.Fprintf(w, "A line of marks that reaches the edge goes on.\n\n%s\n", strings.Join(v.Ends, "\n"))
	for _, remark := range v.remarks() {
		fmt.Fprintf(w, "Note: %s.\n", remark)
	}
}
