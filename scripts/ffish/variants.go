package main

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/positions"
)

// A variant is rules as we read them, and the text from which the engine is to.
type variant struct {
	rules  *game.Rules
	config string // empty if the engine has the variant built in
}

// A suite is the variants that load, out of those from one source.
type suite struct {
	name     string
	variants []variant
	refused  int
}

// listedSuite returns the variants of a file, or for "" the built-in ones.
func listedSuite(file string) (suite, error) {
	s := suite{name: "built in"}
	list, err := game.ListRules(file)
	var config []byte
	if file != "" && err == nil {
		s.name = file
		config, err = os.ReadFile(file)
	}
	for _, v := range list {
		if v.Err != nil {
			s.refused++
		} else if file != "" || v.Name != game.Forward().Name() { // forward is ours alone
			s.variants = append(s.variants, variant{v.Rules, string(config)})
		}
	}
	return s, err
}

//go:embed variants.ini
var ownVariants string

var heading = regexp.MustCompile(`(?m)^\[([^]:]+)`)

// writtenSuite returns the variants of a text, all of which must load.
func writtenSuite(name, text string) (suite, error) {
	s := suite{name: name}
	for _, match := range heading.FindAllStringSubmatch(text, -1) {
		rules, err := game.ParseRules(name, []byte(text), match[1])
		if err != nil {
			return s, err
		}
		s.variants = append(s.variants, variant{rules, text})
	}
	return s, nil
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

// randomVariants returns n of the fuzzer's rules that load without a warning. If
// the engine plays one otherwise, a warning is missing.
func randomVariants(n int, random *rand.Rand) string {
	var text strings.Builder
	for n > 0 {
		choices := make([]byte, positions.RulesBytes)
		for i := range choices {
			choices[i] = byte(random.Uint32())
		}
		if rules := positions.InventRules(positions.NewSource(choices)); rules.Warnings() == nil {
			_, settings, _ := strings.Cut(rules.Definition(), "\n")
			fmt.Fprintf(&text, "[random-%d]\n%s", n, settings)
			n--
		}
	}
	return text.String()
}
