package game

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
)

// Limits far above any real file's needs, so that a wrong file is refused fast.
const (
	maxRulesBytes  = 1 << 20
	maxGenerations = 100
	maxBetzaBytes  = 1000
)

//go:embed builtin.ini
var builtInText string

var builtInSections = sync.OnceValue(func() []section {
	return must(readSections("builtin.ini", builtInText))
})

var (
	chessRules   = sync.OnceValue(func() *Rules { return must(LoadRules("chess")) })
	forwardRules = sync.OnceValue(func() *Rules { return must(LoadRules("forward")) })
)

func must[T any](value T, err error) T {
	if err != nil {
		panic("game: the built-in rules are broken: " + err.Error())
	}
	return value
}

// Chess returns the rules of standard chess.
func Chess() *Rules { return chessRules() }

// Forward returns the rules in which a pawn captures exactly as it moves: one
// square straight ahead, or up to two from its second rank.
func Forward() *Rules { return forwardRules() }

// LoadRules returns the rules that spec names: "chess", "forward", "berolina", a
// file for [ParseRules] that has one variant, or FILE:VARIANT.
func LoadRules(spec string) (*Rules, error) {
	if i := indexOfSection(builtInSections(), spec); i >= 0 {
		return compileSection(builtInSections(), i)
	}
	file, variant := splitSpec(spec)
	text, err := readRulesFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("rules %q are neither built in (%s) nor a file: %w", spec, sectionNames(builtInSections()), err)
	}
	if err != nil {
		return nil, fmt.Errorf("rules %q: %w", spec, err)
	}
	return ParseRules(file, text, variant)
}

// splitSpec splits FILE[:VARIANT]. A colon belongs to the path if it follows a
// drive letter, or is in the name of a folder, or if the whole names a file.
func splitSpec(spec string) (file, variant string) {
	colon := strings.LastIndexByte(spec, ':')
	if colon < len(filepath.VolumeName(spec)) || isFile(spec) {
		return spec, ""
	}
	file, variant = spec[:colon], spec[colon+1:]
	if strings.ContainsAny(variant, `/\`) && !isFile(file) {
		return spec, ""
	}
	return file, variant
}

// isFile opens nothing: the path may be a pipe, which can be read only once.
func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

func readRulesFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, maxRulesBytes+1))
}

// ParseRules reads a variant from text in the variants.ini format of
// Fairy-Stockfish, as UTF-8 or, after a byte order mark, UTF-16. The variant may
// be "" if the text has only one. It may inherit from a variant above it, or from
// the built-in rules. The name of the file is used in errors.
//
// A key or a piece that is not supported is refused by name, but only in the
// chosen variant and its ancestors.
func ParseRules(file string, text []byte, variant string) (*Rules, error) {
	if len(text) > maxRulesBytes {
		return nil, fmt.Errorf("%s: a rules file is at most %d MiB", file, maxRulesBytes>>20)
	}
	if bytes.HasPrefix(text, []byte("\xff\xfe")) || bytes.HasPrefix(text, []byte("\xfe\xff")) {
		var err error
		if text, err = unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().Bytes(text); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
	}
	sections, err := readSections(file, string(text))
	if err != nil {
		return nil, err
	}
	if variant == "" {
		if len(sections) > 1 {
			return nil, fmt.Errorf("%s: choose one of its variants, as FILE:VARIANT: %s", file, sectionNames(sections))
		}
		variant = sections[0].name
	}
	chosen := indexOfSection(sections, variant)
	if chosen < 0 {
		return nil, fmt.Errorf("%s: there is no variant %q, only %s", file, excerpt(variant), sectionNames(sections))
	}
	builtIn := builtInSections()
	return compileSection(slices.Concat(builtIn, sections), len(builtIn)+chosen)
}

// compileSection returns the rules of sections[i].
func compileSection(sections []section, i int) (*Rules, error) {
	lineage, err := lineageOf(sections, i)
	if err != nil {
		return nil, err
	}
	slices.Reverse(lineage)
	v, err := inherit(lineage)
	if err != nil {
		return nil, err
	}
	return v.compile(sections[i])
}

// lineageOf returns sections[i], its parent, and so on. The sections start with
// the built-in ones, and a file's own section hides a built-in from there down.
func lineageOf(sections []section, i int) ([]section, error) {
	own := sections[len(builtInSections()):]
	var lineage []section
	for range maxGenerations {
		s := sections[i]
		first, last := slices.IndexFunc(own, s.sameName), indexOfSection(own, s.name)
		if i >= len(builtInSections()) && first != last {
			return nil, own[last].errorf("variant %q is already defined on line %d", s.name, own[first].line)
		}
		lineage = append(lineage, s)
		if s.parent == "" {
			return lineage, nil
		}
		if i = indexOfSection(sections[:i], s.parent); i < 0 {
			return nil, s.errorf("the parent %q is neither above this line nor built in (%s); define it above",
				excerpt(s.parent), sectionNames(builtInSections()))
		}
	}
	return nil, lineage[0].errorf("variant %q inherits through more than %d variants", lineage[0].name, maxGenerations)
}

func (s section) sameName(other section) bool { return s.name == other.name }

// indexOfSection returns the index of the last section with a name, or -1.
func indexOfSection(sections []section, name string) int {
	for i, s := range slices.Backward(sections) {
		if s.name == name {
			return i
		}
	}
	return -1
}

// sectionNames lists the first few names, for a message.
func sectionNames(sections []section) string {
	const shown = 20
	var names []string
	for _, s := range sections[:min(shown, len(sections))] {
		names = append(names, s.name)
	}
	if more := len(sections) - shown; more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(names, ", ")
}
