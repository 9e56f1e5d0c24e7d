package game

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A place is a line of a rules file.
type place struct {
	file    string
	line    int
	builtIn bool
}

func (at place) errorf(format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", at.file, at.line, fmt.Errorf(format, args...))
}

// A setting is a line "key = value".
type setting struct {
	place
	key, value string
	text       string // the line as it was typed
}

func (s setting) String() string { return excerpt(s.key) + " = " + excerpt(s.value) }

// isOneOf reports whether the value is among some words.
func (s setting) isOneOf(words string) bool {
	return slices.Contains(strings.Fields(words), strings.ToLower(s.value))
}

// refuse returns an error that quotes the setting and gives the cause.
func (s setting) refuse(cause error) error {
	if s.builtIn {
		return fmt.Errorf("%v: %w", s, cause)
	}
	return s.errorf("%v: %w", s, cause)
}

// A section is a variant as its file has it: "[name:parent]" and its settings.
type section struct {
	place
	name, parent string
	settings     []setting
	indented     bool

	// flaw is the first line that is no setting. It spoils this variant only.
	flaw error
}

// readSections splits the text of a variants.ini file. General INI libraries
// keep no line numbers, merge sections of one name, and refuse a whole file for a
// bad line in a variant that was not chosen.
func readSections(at place, text string) ([]section, error) {
	var sections []section
	for line := range strings.Lines(lineEnds.Replace(text)) {
		at.line++
		// Files joined end to end have a byte order mark at the start of each.
		typed := strings.TrimSuffix(strings.TrimPrefix(line, "\uFEFF"), "\n")
		line = strings.TrimSpace(typed)
		switch {
		case line == "" || line[0] == '#' || line[0] == ';':
		case line[0] == '[':
			s, err := readHeading(line)
			if err != nil {
				return nil, at.errorf("%q: %w", excerpt(line), err)
			}
			s.place, s.indented = at, typed[0] != '['
			sections = append(sections, s)
		case len(sections) == 0:
			return nil, at.errorf("%q comes before any heading such as [mine:chess]", excerpt(line))
		default:
			sections[len(sections)-1].add(at, typed)
		}
	}
	if len(sections) == 0 {
		return nil, fmt.Errorf("%s: the file has no variant; each starts with a heading such as [mine:chess]", at.file)
	}
	return sections, nil
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func readHeading(line string) (section, error) {
	inside, rest, closed := strings.Cut(line[1:], "]")
	name, parent, inherits := strings.Cut(inside, ":")
	name, parent, rest = strings.TrimSpace(name), strings.TrimSpace(parent), strings.TrimSpace(rest)
	switch {
	case !closed || name == "" || inherits && parent == "" || rest != "" && rest[0] != '#' && rest[0] != ';':
		return section{}, errors.New("a heading is [name] or [name:parent], alone on its line")
	case excerpt(name) != name:
		return section{}, fmt.Errorf("a name is at most %d printable characters of UTF-8", maxExcerpt)
	}
	return section{name: name, parent: parent}, nil
}

func (s *section) add(at place, typed string) {
	line := withoutComment(strings.TrimSpace(typed))
	key, value, ok := strings.Cut(line, "=")
	if ok {
		s.settings = append(s.settings, setting{at, strings.TrimSpace(key), strings.TrimSpace(value), typed})
	} else if s.flaw == nil {
		s.flaw = at.errorf("%q is not of the form key = value", excerpt(line))
	}
}

// withoutComment cuts a line at a # or ; that follows a blank.
func withoutComment(line string) string {
	for i := 1; i < len(line); i++ {
		if (line[i] == '#' || line[i] == ';') && (line[i-1] == ' ' || line[i-1] == '\t') {
			return line[:i]
		}
	}
	return line
}

const maxExcerpt = 100

// excerpt makes a user's text fit for a message: short, and with nothing that
// a terminal would act on.
func excerpt(text string) string {
	var shown []rune
	for _, r := range text {
		if len(shown) == maxExcerpt {
			return string(shown) + "..."
		}
		if r == utf8.RuneError || !unicode.IsGraphic(r) {
			r = '?'
		}
		shown = append(shown, r)
	}
	return string(shown)
}
