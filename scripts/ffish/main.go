// Ffish compares the oracle's legal moves, FENs, clocks and results with
// Fairy-Stockfish's, in short random games under many variants. It is the outside
// check on the rules parser, which all the solvers share. Run it through
// scripts/ffish.sh.
package main

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/crosscheck/crosscheck/oracle"
)

func main() {
	log.SetFlags(0)
	games := flag.Int("games", 500, "random games for each variant")
	randoms := flag.Int("random", 50, "variants with random rules")
	seed := flag.Uint64("seed", 1, "seed of the games")
	sampleFile := flag.String("sample", "", "compare nothing, and store a sample of the engine's verdicts in this `file`")
	flag.Parse()

	random := rand.New(rand.NewPCG(*seed, 0))
	if *sampleFile != "" {
		if err := writeSample(*sampleFile, *games, random); err != nil {
			log.Fatal(err)
		}
		return
	}
	c := &comparison{games: *games, random: random, seen: map[string]int{}}
	must := func(s suite, err error) suite {
		if err != nil {
			log.Fatal(err)
		}
		return s
	}
	suites := []suite{
		must(listedSuite("")),
		must(writtenSuite("test variants", ownVariants+directionVariants())),
		must(writtenSuite("random rules", randomVariants(*randoms, random))),
	}
	for _, file := range flag.Args() {
		suites = append(suites, must(listedSuite(file)))
	}
	for _, s := range suites {
		if err := c.check(s); err != nil {
			log.Fatalf("%s: %v", s.name, err)
		}
	}
	for _, feature := range slices.Sorted(maps.Keys(c.seen)) {
		fmt.Printf("%9d %s\n", c.seen[feature], feature)
	}
	if c.failed || c.seen[enPassant] == 0 {
		os.Exit(1)
	}
}

// A comparison plays games under one suite after another.
type comparison struct {
	games  int
	random *rand.Rand
	seen   map[string]int // positions, by their features
	failed bool
}

const enPassant = "with a capture en passant"

// check starts an engine for the suite alone, since an engine keeps the first
// variant that it is given under a name.
func (c *comparison) check(s suite) error {
	engine, err := startEngine()
	if err != nil {
		return err
	}
	agree := 0
	for _, v := range s.variants {
		referee := oracle.New(v.rules)
		cases := newDealer(referee, c.random).cases(c.games)
		answers, err := engine.ask(v, cases)
		if err != nil {
			return fmt.Errorf("%v: %w", v.rules, err)
		}
		if answers == nil {
			fmt.Printf("%v: this release of Fairy-Stockfish lacks it\n", v.rules)
			continue
		}
		c.count(referee, cases)
		if err := firstDisagreement(referee, cases, answers); err == nil {
			agree++
		} else if warnings := v.rules.Warnings(); warnings != nil {
			fmt.Printf("%v disagrees, as it warns: %s\n", v.rules, warnings[0])
		} else {
			fmt.Printf("%v disagrees: %v\n%s", v.rules, err, v.rules.Definition())
			c.failed = true
		}
	}
	fmt.Printf("%s: %d of %d variants load, and %d agree\n", s.name, len(s.variants), len(s.variants)+s.refused, agree)
	return engine.stop()
}

func (c *comparison) count(referee *oracle.Referee, cases []testCase) {
	for _, dealt := range cases {
		c.seen["positions"]++
		if _, ok := dealt.end.EnPassant(); ok {
			c.seen[enPassant]++
		}
		if dealt.end.Castling() != 0 {
			c.seen["with a right to castle"]++
		}
		if outcome := referee.Outcome(dealt.end); outcome.Over() {
			c.seen["that end by "+outcome.Termination.String()]++
		}
	}
}
