package positions

import (
	"fmt"

	"github.com/crosscheck/crosscheck/game"
)

// Invented stands for the rules of [InventRules] among the names of built-in rules.
const Invented = "invented"

// A Variant is a set of rules that has not been parsed yet. Equal ones are the same rules.
type Variant struct {
	name, text string
}

// Rules parses the variant.
func (v Variant) Rules() *game.Rules {
	rules, err := game.ParseRules(v.name+".ini", []byte(v.text), v.name)
	if v.text == "" {
		rules, err = game.LoadRules(v.name)
	}
	if err != nil {
		panic(fmt.Sprintf("%v\n%s", err, v.text)) // only supported rules are ever chosen
	}
	return rules
}

// BuiltIn returns the built-in rules of that name.
func BuiltIn(name string) Variant { return Variant{name: name} }

// VariantBytes is how many bytes [InventVariant] reads.
const VariantBytes = 3 + RulesBytes

// InventVariant returns the named rules, perhaps with a move limit so short that it
// decides games. If penned, each pawn has only a dozen squares, so that a table of five
// men takes milliseconds.
func InventVariant(s *Source, name string, penned bool) Variant {
	changes := Pick(s, "", "", "", "nMoveRule = 1\n", "nMoveRule = 2\n", "nMoveRule = 3\n", "nMoveRule = 6\n")
	// A pawn cannot enter a promotion zone in which it has nothing to become.
	walls := Pick(s, "c* d* e* f* g* h*", "a* b* c* f* g* h*", "a* b* c* d* e* h*")
	race := "promotionPieceTypes = -\npromotionRegionWhite = *7 *8 " + walls + "\npromotionRegionBlack = *1 *2 " + walls + "\n"
	strongest, v := "q", BuiltIn(name)
	if name == Invented {
		strongest = "x"
	}
	pen := Pick(s,
		race+"flagPiece = p\nflagRegionWhite = *6\nflagRegionBlack = *3\n",
		race+"flagPiece = p\nflagRegionWhite = *6\nflagRegionBlack = *3\nstalemateValue = loss\n",
		race+"stalemateValue = loss\n"+baring,
		"promotionPieceTypes = "+strongest+"\npromotionRegionWhite = *8 "+walls+"\npromotionRegionBlack = *1 "+walls+"\n")
	if penned {
		changes += pen
	}
	if name == Invented {
		v.text = inventRules(s)
	}
	if changes != "" {
		v = Variant{"varied", v.text + "[varied:" + name + "]\n" + changes}
	}
	return v
}
