package uci

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/sys/child"
)

// A Setup is what an engine is told before its first position.
type Setup struct {
	Rules     *game.Rules
	RulesFile string // the user's variants.ini, if the rules came from one
	Settings  []Setting
}

// SetUp greets the engine, makes its settings and begins a game. The notes are for the
// user. An error for a setting or rules that it does not take wraps [child.ErrStart].
func (e *Engine) SetUp(s Setup) (notes []string, err error) {
	g, err := e.Greet()
	if path, ok := s.value(PathOption); ok && err == nil {
		err = e.load(path) // first, since it adds to the choices of variant
	}
	if err != nil {
		return nil, err
	}
	var commands []string
	for _, setting := range s.Settings {
		if err := e.greeting.Check(setting); err != nil {
			return nil, fmt.Errorf("%w: %w", child.ErrStart, err)
		}
		if !strings.EqualFold(setting.Name, PathOption) {
			commands = append(commands, setting.Command())
		}
	}
	_, knowsVariants := g.Option(VariantOption)
	switch _, chosen := s.value(VariantOption); {
	case chosen || s.IsChess():
	case !knowsVariants:
		notes = append(notes, fmt.Sprintf("it has no option %s, so it was not told that the rules are %s", VariantOption, s.Rules.Name()))
	default:
		name, err := e.teach(s)
		if err != nil {
			return nil, err
		}
		if e.folder != "" {
			notes = append(notes, fmt.Sprintf("%s stands for a temporary file that held the rules; a record keeps them", standInPath))
		}
		commands = append(commands, Setting{VariantOption, name}.Command())
	}
	e.record(append(commands, "ucinewgame", "isready")...)
	if err = e.ready(append(commands, "ucinewgame")...); err == nil && e.taught {
		err = e.vetDefinition(s)
	}
	return notes, err
}

// value returns the user's last setting of an option.
func (s Setup) value(option string) (string, bool) {
	for _, setting := range slices.Backward(s.Settings) {
		if strings.EqualFold(setting.Name, option) {
			return setting.Value, true
		}
	}
	return "", false
}

// record adds lines to the dialogue.
func (e *Engine) record(lines ...string) { e.dialogue = append(e.dialogue, lines...) }

// Dialogue returns the commands sent so far, less the isready before each search.
func (e *Engine) Dialogue() []byte {
	text := strings.Join(e.dialogue, "\n") + "\n"
	if e.folder != "" {
		text = strings.ReplaceAll(text, filepath.Join(e.folder, standInPath), standInPath)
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
