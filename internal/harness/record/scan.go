package record

import (
	"cmp"
	"fmt"
	"strings"
)

// A scanner reads "key: value" lines, one line ahead, and passes over blank
// lines and comments. It keeps the first error, and then sees nothing more.
type scanner struct {
	file string
	rest string
	err  error

	key, value string // of the line ahead; key is "" at the end of the file
	line       int    // the number of the line ahead
	taken      int    // the number of the line before it
}

func newScanner(file, text string) *scanner {
	s := &scanner{file: file, rest: strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)}
	s.advance()
	return s
}

func (s *scanner) advance() {
	s.taken, s.key, s.value = max(s.line, 1), "", ""
	for s.key == "" && s.rest != "" {
		var line string
		line, s.rest, _ = strings.Cut(s.rest, "\n")
		s.line++
		if line = Printable(line); line == "" || line[0] == '#' {
			continue
		}
		key, value, _ := strings.Cut(line, ":")
		if s.key, s.value = plain(key), strings.TrimSpace(value); s.key == "" {
			s.key = line
		}
	}
}

func (s *scanner) sees(key string) bool { return s.err == nil && s.key == key }

// take returns the value of the next line, which must have the given key.
func (s *scanner) take(key string) string {
	found, value := s.key, s.value
	s.advance()
	switch found {
	case key:
	case "":
		s.fail(fmt.Errorf("the record is cut short: %q is missing", key))
	default:
		s.fail(fmt.Errorf("found %.40q where %q belongs", found, key))
	}
	return value
}

// A place is a line of a file.
type place struct {
	file string
	line int
}

func (p place) blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s:%d: %w", p.file, p.line, err)
}

// here returns the line that was taken last.
func (s *scanner) here() place { return place{s.file, s.taken} }

// fail blames err, unless it is nil, on the line that was taken last.
func (s *scanner) fail(err error) { s.err = cmp.Or(s.err, s.here().blame(err)) }

// plain drops the differences of case and spacing.
func plain(text string) string {
	return strings.Join(strings.Fields(strings.ToLower(text)), " ")
}
