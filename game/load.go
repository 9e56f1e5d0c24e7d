package game

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/internal/sys/textfile"
)

// Limits far above any real file's needs, so that a wrong file is refused fast.
const (
	maxRulesBytes  = 1 << 20
	maxGenerations = 100
	maxBetzaBytes  = 1000
	maxListed      = 2000
)

// LoadRules returns the rules that spec names: a built-in variant such as "chess",
// "forward" or "makruk", a file for [ParseRules] that has one variant, or
// FILE:VARIANT. A file wins over a built-in variant of its name, unless that is
// chess, forward or berolina.
func LoadRules(spec string) (*Rules, error) {
	if isBuiltIn(spec) && (spec == "chess" || spec == "forward" || spec == "berolina" || !isFile(spec)) {
		return builtInRules(spec)
	}
	file, variant := splitSpec(spec)
	text, err := readRulesFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("rules %q are neither built in (%s) nor a file: %w", spec, builtInHint(spec), err)
	}
	if err != nil {
		return nil, fmt.Errorf("rules %q: %w", spec, err)
	}
	return ParseRules(file, text, variant)
}

// builtInHint names some built-in variants, for a name that is none.
func builtInHint(typo string) string {
	if meant, ok := nearest(typo, builtInNames()); ok {
		return "as " + meant + " is"
	}
	return "chess, forward, berolina, makruk and others"
}

// A Listing is the name of a variant, with its rules or why they do not load.
type Listing struct {
	Name  string
	Rules *Rules
	Err   error
}

// ListRules loads each variant of a file, in order. If the file is "", it lists
// the built-in variants, and then those of Fairy-Stockfish that are refused.
func ListRules(file string) ([]Listing, error) {
	var list []Listing
	if file == "" {
		for _, name := range builtInNames() {
			rules, err := builtInRules(name)
			list = append(list, Listing{name, rules, err})
		}
		return list, nil
	}
	text, err := readRulesFile(file)
	if err != nil {
		return nil, err
	}
	sections, err := decodeSections(file, text)
	if err != nil {
		return nil, err
	}
	if len(sections) > maxListed {
		return nil, fmt.Errorf("%s: there are %d variants, and the limit for a list is %d", file, len(sections), maxListed)
	}
	for i, s := range sections {
		rules, err := compileOwn(sections, i)
		list = append(list, Listing{s.name, rules, err})
	}
	return list, nil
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
// Fairy-Stockfish, in UTF-8, or in UTF-16 with a byte order mark. The variant may be
// "" if the text has only one, and may be a built-in one that the text does not
// define. It may inherit from a variant above it, or from a built-in one. The name
// of the file is used in errors.
//
// A rule that is not supported is refused by name, but only in the chosen variant
// and its ancestors. If it bears only on some kinds of men, the rules load without
// those: see [Rules.Unsupported].
func ParseRules(file string, text []byte, variant string) (*Rules, error) {
	sections, err := decodeSections(file, text)
	if err != nil {
		return nil, err
	}
	if variant == "" {
		if len(sections) > 1 {
			return nil, fmt.Errorf("%s: choose one of its variants, as FILE:VARIANT: %s", file, firstNames(sections))
		}
		variant = sections[0].name
	}
	if chosen := indexOfSection(sections, variant); chosen >= 0 {
		return compileOwn(sections, chosen)
	}
	if indexOfSection(builtInSections(), variant) >= 0 {
		return builtInRules(variant)
	}
	return nil, fmt.Errorf("%s: there is no variant %q, only %s", file, excerpt(variant), firstNames(sections))
}

func decodeSections(file string, text []byte) ([]section, error) {
	if len(text) > maxRulesBytes {
		return nil, fmt.Errorf("%s: a rules file is at most %d MiB", file, maxRulesBytes>>20)
	}
	text, err := io.ReadAll(textfile.NewReader(bytes.NewReader(text)))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return readSections(place{file: file}, string(text))
}

// compileOwn returns the rules of sections[i], where the sections are a file's.
func compileOwn(sections []section, i int) (*Rules, error) {
	builtIn, own := builtInSections(), sections[i]
	rules, err := compileSection(slices.Concat(builtIn, sections), len(builtIn)+i)
	if err == nil && isBuiltIn(own.name) {
		namesake, err := builtInRules(own.name)
		rules.redefined = err != nil || namesake.definition != rules.definition
	}
	return rules, err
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
			return nil, s.errNoParent()
		}
	}
	return nil, lineage[0].errorf("variant %q inherits through more than %d variants", lineage[0].name, maxGenerations)
}

func (s section) errNoParent() error {
	if isBuiltIn(s.parent) {
		_, err := builtInRules(s.parent)
		return s.errorf("the parent %w", err)
	}
	return s.errorf("the parent %q is neither above this line nor built in (%s); define it above",
		excerpt(s.parent), builtInHint(s.parent))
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

func sectionNames(sections []section) []string {
	var names []string
	for _, s := range sections {
		names = append(names, s.name)
	}
	return names
}

// firstNames lists the first few names, for a message.
func firstNames(sections []section) string {
	const shown = 20
	names := sectionNames(sections[:min(shown, len(sections))])
	if more := len(sections) - shown; more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(names, ", ")
}
