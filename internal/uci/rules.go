package uci

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/sys/child"
	"github.com/crosscheck/crosscheck/oracle"
)

// The options by which Fairy-Stockfish, and the engines that follow it, take rules.
const VariantOption, PathOption = "UCI_Variant", "VariantPath"

// standInPath takes the place of a temporary file's path in a dialogue.
const standInPath = "variants.ini"

// errOtherRules is wrapped by the error for an engine that cannot be judged, since it
// does not play by the rules of the test.
var errOtherRules = fmt.Errorf("%w: it does not play by these rules", child.ErrStart)

// IsChess reports whether an engine plays by the rules without being told any.
func (s Setup) IsChess() bool {
	_, chosen := s.value(VariantOption)
	return !chosen && s.Rules.SamePlay(game.Chess()) && s.Rules.SameLimits(game.Chess())
}

// teach makes the engine offer the rules, and returns the name under which it does.
// Fairy-Stockfish passes over a definition in silence if it has the name already, lacks
// the parent or cannot find the file, so only its list of variants shows that it took one.
func (e *Engine) teach(s Setup) (name string, err error) {
	name = s.Rules.Name()
	_, readsFiles := e.greeting.Option(PathOption)
	_, hasFile := s.value(PathOption)
	known := e.greeting.offers(VariantOption, name)
	switch {
	case known && (hasFile || !s.Rules.Redefined() && (s.RulesFile == "" || !readsFiles)):
		return name, nil
	case hasFile:
		return "", fmt.Errorf("%w: it found no variant %s in its %s", errOtherRules, name, PathOption)
	case !readsFiles:
		return "", fmt.Errorf("%w: it does not offer the variant %v, and has no option %s", errOtherRules, s.Rules, PathOption)
	}
	if known {
		name = ownPrefix + name
	}
	// The user's file comes first, since it is in words that the user's engine knows.
	if s.RulesFile != "" && s.Rules.Warnings() == nil {
		if err := e.loadFile(s.RulesFile); err != nil || e.greeting.offers(VariantOption, name) {
			return name, err
		}
	}
	_, settings, _ := strings.Cut(s.Rules.Definition(), "\n")
	if err := e.loadText([]byte("[" + name + "]\n" + settings)); err != nil {
		return "", err
	}
	if !e.greeting.offers(VariantOption, name) {
		return "", fmt.Errorf("%w: it did not take the variant %s from its %s", errOtherRules, name, PathOption)
	}
	e.taught = true
	return name, nil
}

// ownPrefix begins the name of a user's variant where the engine has one of its name.
const ownPrefix = "crosscheck-"

var heading = regexp.MustCompile(`(?m)^\[[^]\n]+`)

// loadFile gives the engine the user's file or, if it could not take that, a copy.
func (e *Engine) loadFile(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	renamed := map[string]bool{}
	text = heading.ReplaceAllFunc(text, func(line []byte) []byte {
		name, parent, inherits := strings.Cut(string(line[1:]), ":")
		if renamed[parent] {
			parent = ownPrefix + parent
		}
		if e.greeting.offers(VariantOption, name) {
			renamed[name], name = true, ownPrefix+name
		}
		if inherits {
			name += ":" + parent
		}
		return []byte("[" + name)
	})
	if path, err = filepath.Abs(path); err != nil {
		return err
	}
	// The option is a list of paths, on one line.
	if len(renamed) > 0 || strings.ContainsAny(path, "\r\n"+string(filepath.ListSeparator)) {
		return e.loadText(text)
	}
	return e.load(path)
}

func (e *Engine) loadText(text []byte) (err error) {
	if e.folder == "" {
		if e.folder, err = os.MkdirTemp("", "crosscheck-"); err != nil {
			return err
		}
	}
	path := filepath.Join(e.folder, standInPath)
	if err := os.WriteFile(path, text, 0o600); err != nil {
		return err
	}
	return e.load(path)
}

// load has the engine read a file of variants, and say which it then offers.
func (e *Engine) load(path string) error {
	command := Setting{PathOption, path}.Command()
	e.record(command)
	if err := e.ready(command); err != nil {
		return err
	}
	return e.greet()
}

// loneMen returns positions with one man beside the kings, on each rank of one file.
func loneMen(referee *oracle.Referee) (lone []game.Position) {
	for _, kind := range referee.Rules().Kinds() {
		for turn := range game.Black + 1 {
			for rank := range 8 {
				p, err := game.NewPosition(turn, game.Man{Color: turn, Kind: kind, Square: game.SquareAt(3, rank)},
					game.Man{Color: turn, Kind: game.King, Square: game.SquareAt(0, 1)}, game.Man{Color: turn.Other(), Kind: game.King, Square: game.SquareAt(7, 5)})
				if err == nil && referee.Legal(p) == nil && !referee.Outcome(p).Over() {
					lone = append(lone, p)
				}
			}
		}
	}
	return lone
}

// Vet compares the engine's moves in some positions with the referee's, and in finished
// games its verdict. A difference gives an error that wraps [errOtherRules], and an engine
// that cannot list its moves a [*Fault]. The questions are no part of the dialogue.
func (e *Engine) Vet(s Setup, referee *oracle.Referee, positions []game.Position) error {
	defer func(kept int) { e.dialogue = e.dialogue[:kept] }(len(e.dialogue))
	for _, p := range positions {
		fen := s.Rules.FEN(p) + " 0 1"
		if outcome := referee.Outcome(p); outcome.Over() {
			search, err := e.Search(fen, Limit{text: "depth 1"})
			if err != nil {
				return err
			}
			mate := slices.ContainsFunc(search.Infos, func(i Info) bool { return i.Score.Unit == Mate })
			if search.Best != NullMove || search.Infos != nil && mate == (outcome.Result == game.Draw) {
				return fmt.Errorf("%w: it does not see that %s is a %v by %v", errOtherRules, fen, outcome.Result, outcome.Termination)
			}
			continue
		}
		moves, err := e.Perft(fen)
		if err != nil {
			return err
		}
		for i, move := range moves {
			moves[i] = s.ReadMove(p, move)
		}
		if given, right := notation.MoveList(moves), notation.MoveList(referee.Moves(p)); given != right {
			return fmt.Errorf("%w: in %s it lists %q, not %q", errOtherRules, fen, given, right)
		}
	}
	return nil
}

// vetDefinition sees that the engine knows the words in which it was taught the men.
func (e *Engine) vetDefinition(s Setup) error {
	referee := oracle.New(s.Rules)
	err := e.Vet(s, referee, loneMen(referee))
	if f, ok := errors.AsType[*Fault](err); ok {
		return fmt.Errorf("%w: once it had their definition, %s", errOtherRules, f.Cause)
	}
	return err
}
