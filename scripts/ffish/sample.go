package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/oracle"
)

// A verdict is what Fairy-Stockfish says of one position. The tests hold the referee
// and the solvers to a stored sample of them, and so need no engine.
type verdict struct {
	Variant string `json:"variant"`
	FEN     string `json:"fen"`
	Result  string `json:"result"` // as in PGN
	Moves   string `json:"moves"`  // sorted, with spaces between
}

// sampledVariants returns the built-in variants, and the test variants with baring,
// since they have the form of that rule which no built-in one has.
func sampledVariants() ([]variant, error) {
	builtIn, err := listedSuite("")
	if err != nil {
		return nil, err
	}
	own, err := writtenSuite("test variants", ownVariants)
	withBaring := slices.DeleteFunc(own.variants, func(v variant) bool { return v.rules.Baring() == game.NoBaring })
	return append(builtIn.variants, withBaring...), err
}

// writeSample stores a verdict for each situation that some games reach under each variant.
func writeSample(file string, games int, random *rand.Rand) error {
	variants, err := sampledVariants()
	if err != nil {
		return err
	}
	engine, err := startEngine()
	if err != nil {
		return err
	}
	var lines bytes.Buffer
	for _, v := range variants {
		verdicts, err := sample(engine, v, games, random)
		if err != nil {
			return fmt.Errorf("%v: %w", v.rules, err)
		}
		for _, verdict := range verdicts {
			if err := json.NewEncoder(&lines).Encode(verdict); err != nil {
				return err
			}
		}
	}
	if err := engine.stop(); err != nil {
		return err
	}
	return os.WriteFile(file, lines.Bytes(), 0o666)
}

// sample takes the position with the fewest men in each situation, so that a table
// of it is quick to build. The referee has no say in a verdict.
func sample(engine *engine, v variant, games int, random *rand.Rand) ([]verdict, error) {
	referee := oracle.New(v.rules)
	kings, err := v.rules.ParseFEN("8/8/2k5/8/8/5K2/8/8 w") // which games seldom reach
	if err != nil {
		return nil, err
	}
	cases := []testCase{{start: kings, end: kings}}
	for _, c := range newDealer(referee, random).cases(games) {
		cases = append(cases, testCase{start: c.end, end: c.end})
	}
	slices.SortStableFunc(cases, func(a, b testCase) int { return a.end.Len() - b.end.Len() })
	answers, err := engine.ask(v, cases)
	var verdicts []verdict
	seen := map[situation]bool{}
	for i, a := range answers {
		if a.Insufficient && a.Result == drawn {
			continue // the engine's adjudication, which hides even a mate, and no rule of ours
		}
		if s := situationOf(referee, cases[i].end, a); !seen[s] {
			seen[s] = true
			slices.Sort(a.Moves)
			verdicts = append(verdicts, verdict{v.rules.Name(), v.rules.FEN(cases[i].end), a.Result, strings.Join(a.Moves, " ")})
		}
	}
	return verdicts, err
}

// A situation is what sets a position apart for the sample. Only its first feature
// counts, which keeps the sample small.
type situation struct {
	result  string
	feature string
	men     [2]int // under baring: of the side to move and of the other, up to three
}

func situationOf(referee *oracle.Referee, p game.Position, a answer) situation {
	s := situation{result: a.Result}
	baring := referee.Rules().Baring() != game.NoBaring
	for man := range p.Men() {
		if side := man.Color ^ p.Turn(); baring {
			s.men[side] = min(s.men[side]+1, 3)
		} else if man.Color == p.Turn() && man.Kind != game.King && a.Result == unfinished {
			s.feature = man.Kind.String() // so that every kind of man gets to move
		}
	}
	_, mayCapture := p.EnPassant()
	mayCastle := func(way game.Castling) bool { return p.Castling().Has(way.RookFrom) }
	promotes := func(move string) bool { return len(move) > len("e7e8") }
	switch {
	case mayCapture:
		s.feature = "en passant"
	case referee.InCheck(p):
		s.feature = "check"
	case slices.ContainsFunc(a.Moves, promotes):
		s.feature = "promotion"
	case slices.ContainsFunc(referee.Rules().Castlings(p.Turn()), mayCastle):
		s.feature = "castling"
	}
	return s
}
