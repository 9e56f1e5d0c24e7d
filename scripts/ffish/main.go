// Ffish compares the oracle's legal moves and FENs with Fairy-Stockfish's, in
// short random games under many variants. It is the outside check on the rules
// parser, which all the solvers share. Run it through scripts/ffish.sh.
package main

import (
	_ "embed"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

//go:embed variants.ini
var ownVariants string

// A variant is rules as we read them, and the text from which the engine is to.
type variant struct {
	rules  *game.Rules
	config string // empty if the engine has the variant built in
}

func main() {
	log.SetFlags(0)
	games := flag.Int("games", 500, "random games for each variant")
	seed := flag.Uint64("seed", 1, "seed of the games")
	flag.Parse()

	variants, err := loadVariants(flag.Args())
	if err != nil {
		log.Fatal(err)
	}
	engine, err := startEngine()
	if err != nil {
		log.Fatal(err)
	}
	random := rand.New(rand.NewPCG(*seed, 0))
	var positions, enPassant, failed int
	for _, v := range variants {
		cases := newDealer(v.rules, random).cases(*games)
		answers, err := engine.ask(v, cases)
		if err != nil {
			log.Fatalf("%s: %v", v.rules.Name(), err)
		}
		if !report(v.rules, cases, answers) {
			failed++
		}
		positions += len(cases)
		enPassant += countEnPassant(cases)
	}
	if err := engine.stop(); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d positions, %d with a capture en passant, under %d variants, of which %d disagree\n",
		positions, enPassant, len(variants), failed)
	if failed > 0 || enPassant == 0 {
		os.Exit(1)
	}
}

func loadVariants(files []string) ([]variant, error) {
	berolina, err := game.LoadRules("berolina")
	if err != nil {
		return nil, err
	}
	own, refusals := readVariants("variants.ini", ownVariants+directionVariants())
	if len(refusals) > 0 {
		return nil, refusals[0]
	}
	variants := append([]variant{{rules: game.Chess()}, {rules: berolina}}, own...)
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		more, refusals := readVariants(file, string(text))
		for _, refusal := range refusals {
			fmt.Println("skipped:", refusal)
		}
		variants = append(variants, more...)
	}
	return variants, nil
}

var heading = regexp.MustCompile(`(?m)^\[([^]:]+)`)

func readVariants(file, text string) (variants []variant, refusals []error) {
	for _, match := range heading.FindAllStringSubmatch(text, -1) {
		if rules, err := game.ParseRules(file, []byte(text), match[1]); err != nil {
			refusals = append(refusals, err)
		} else {
			variants = append(variants, variant{rules, text})
		}
	}
	return variants, refusals
}

// directionVariants puts each direction on each class of atom.
func directionVariants() string {
	var text strings.Builder
	for direction := range strings.FieldsSeq("f b l r v s ff bb fb lr fl fr bl br lf rf lb rb fs bs lv rv fh bh lh rh hl hr flbr") {
		fmt.Fprintf(&text, "[direction-%s]\nking = k\nstartFen = 4k3/8/8/8/8/8/8/4K3 w - - 0 1\n", direction)
		for i, atom := range "WFNKRQC" {
			fmt.Fprintf(&text, "customPiece%d = %c:%s%c\n", i+1, 'a'+i, direction, atom)
		}
	}
	return text.String()
}

// report prints a variant's first disagreement, and tells whether there was none.
func report(rules *game.Rules, cases []testCase, answers []exchange) bool {
	referee := oracle.New(rules)
	wrong := 0
	for i, c := range cases {
		if err := compare(rules, referee, c.end, answers[i]); err != nil {
			if wrong++; wrong == 1 {
				fmt.Printf("%s: from %s after %v: %v\n", rules.Name(), rules.FEN(c.start), c.moves, err)
			}
		}
	}
	if wrong > 0 {
		fmt.Printf("%s: %d of %d positions disagree\n", rules.Name(), wrong, len(cases))
	}
	return wrong == 0
}

func compare(rules *game.Rules, referee *oracle.Referee, p game.Position, answer exchange) error {
	ours, theirs := uci(referee.Moves(p)), answer.Moves
	slices.Sort(ours)
	slices.Sort(theirs)
	if !slices.Equal(ours, theirs) {
		return fmt.Errorf("our moves are %v, and Fairy-Stockfish's %v", ours, theirs)
	}
	read, err := rules.ParseFEN(answer.FEN)
	if err != nil {
		return fmt.Errorf("reading Fairy-Stockfish's FEN %s: %w", answer.FEN, err)
	}
	// Fairy-Stockfish also writes a right that allows no capture, and we do not.
	if _, ok := p.EnPassant(); !ok {
		read = read.WithEnPassant(game.Move{})
	}
	if read != p {
		return fmt.Errorf("our FEN is %s, and Fairy-Stockfish's %s", rules.FEN(p), answer.FEN)
	}
	return nil
}

func uci(moves []game.Move) []string {
	var names []string
	for _, m := range moves {
		names = append(names, m.String())
	}
	return names
}
