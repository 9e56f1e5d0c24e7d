package uci

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/sys/child"
)

// The options by which Fairy-Stockfish, and the engines that follow it, take rules.
const variantOption, pathOption = "UCI_Variant", "VariantPath"

// A Setup is what an engine is told before its first position.
type Setup struct {
	Rules     *game.Rules
	RulesFile string // the user's variants.ini, if the rules came from one
	Settings  []Setting
}

// SetUp greets the engine, makes its settings and begins a game. The notes are for
// the user. An error for a setting that it does not offer wraps [child.ErrStart].
func (e *Engine) SetUp(s Setup) (notes []string, err error) {
	g, err := e.Greet()
	if err != nil {
		return nil, err
	}
	for _, setting := range s.Settings {
		if err := g.Check(setting); err != nil {
			return nil, fmt.Errorf("%w: %w", child.ErrStart, err)
		}
	}
	settings := s.Settings
	_, knowsVariants := g.Option(variantOption)
	switch {
	case s.Rules.SamePlay(game.Chess()), s.sets(variantOption):
	case !knowsVariants:
		notes = append(notes, fmt.Sprintf("it has no option %s, so it was not told that the rules are %s", variantOption, s.Rules.Name()))
	default:
		path, err := e.rulesFile(g, s)
		if err != nil {
			return nil, err
		}
		if path != "" {
			settings = append([]Setting{{pathOption, path}}, settings...)
		}
		if e.folder != "" {
			notes = append(notes, fmt.Sprintf("%s stands for a temporary file that held the rules; a record keeps them", standInPath))
		}
		settings = append(slices.Clip(settings), Setting{variantOption, s.Rules.Name()})
	}
	var commands []string
	for _, setting := range settings {
		commands = append(commands, setting.Command())
	}
	e.record(append(commands, "ucinewgame", "isready")...)
	return notes, e.ready(append(commands, "ucinewgame")...)
}

func (s Setup) sets(option string) bool {
	return slices.ContainsFunc(s.Settings, func(setting Setting) bool { return strings.EqualFold(setting.Name, option) })
}

// standInPath takes the place of a temporary file's path in a dialogue.
const standInPath = "variants.ini"

// rulesFile returns the file from which the engine is to learn the rules, if it needs
// one and can read one.
func (e *Engine) rulesFile(g Greeting, s Setup) (path string, err error) {
	variants, _ := g.Option(variantOption)
	_, readsFiles := g.Option(pathOption)
	switch known := slices.Contains(variants.Choices, s.Rules.Name()); {
	case s.sets(pathOption):
		return "", nil
	case readsFiles && s.RulesFile != "":
		if path, err = filepath.Abs(s.RulesFile); strings.ContainsAny(path, "\r\n") {
			return "", errors.New("UCI cannot carry a path with a line break")
		}
		return path, err
	case known:
		return "", nil
	case !readsFiles:
		return "", fmt.Errorf("%w: the engine does not offer the variant %s, and has no option %s", child.ErrStart, s.Rules.Name(), pathOption)
	}
	if e.folder, err = os.MkdirTemp("", "crosscheck-"); err != nil {
		return "", err
	}
	path = filepath.Join(e.folder, standInPath)
	return path, os.WriteFile(path, []byte(s.Rules.Definition()), 0o600)
}

// record adds lines to the dialogue.
func (e *Engine) record(lines ...string) { e.dialogue = append(e.dialogue, lines...) }

// Dialogue returns the commands sent so far, less the isready before each search.
func (e *Engine) Dialogue() []byte {
	text := strings.Join(e.dialogue, "\n") + "\n"
	if e.folder != "" {
		text = strings.Replace(text, filepath.Join(e.folder, standInPath), standInPath, 1)
	}
	return []byte(text)
}

// optionWord begins each of [Setup.Lines].
const optionWord = "option "

// Lines returns the user's settings as a record keeps them.
func (s Setup) Lines() (lines []string) {
	for _, setting := range s.Settings {
		lines = append(lines, optionWord+setting.String())
	}
	return lines
}

// ReadLine adds the setting on one of [Setup.Lines].
func (s *Setup) ReadLine(line string) error {
	text, ok := strings.CutPrefix(line, optionWord)
	if !ok {
		return fmt.Errorf("%.40q is not a setting that this problem has", line)
	}
	setting, err := ParseSetting(text)
	s.Settings = append(s.Settings, setting)
	return err
}
