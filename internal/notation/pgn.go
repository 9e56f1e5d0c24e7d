package notation

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// maxMoves is the most plies of one game. The rules of chess end a game sooner.
const maxMoves = 20_000

// A LineError is a fault on one line of a game that may have several.
type LineError struct {
	Line  int
	Cause error
}

func (e *LineError) Error() string { return e.Cause.Error() }

func (e *LineError) Unwrap() error { return e.Cause }

// A pgn gathers the main line of one game, a line of text at a time. The chess
// library's reader would know no variant's pieces, no moves in UCI's notation and
// no line numbers. The zero value is ready for use.
type pgn struct {
	tags       map[string]string
	moves      []Move
	result     string
	inComment  bool
	variations int // how many are open
	opened     int // the line of the outermost open comment or variation
	err        error
}

// startsPGN reports whether a line starts with a tag, a comment or a move number.
func startsPGN(line string) bool {
	return strings.IndexAny(line, "[{;%") == 0 || startsWithNumber(line)
}

func startsWithNumber(line string) bool {
	rest := strings.TrimLeft(line, "0123456789")
	return rest != line && strings.IndexAny(strings.TrimSpace(rest), ".…") == 0
}

// ParseMoves reads a list of moves, and passes over numbers, comments, variations,
// annotations and a result.
func ParseMoves(text string) ([]Move, error) {
	var list pgn
	for line := range strings.Lines(text) {
		list.add(0, line)
	}
	g, err := list.game()
	if len(list.tags) > 0 {
		return nil, errors.New("a list of moves has no tags: give the PGN in place of the position")
	}
	return g.Moves, err
}

// continues reports whether a line belongs to this game, and not to what follows.
func (p *pgn) continues(line string) bool {
	if p.inComment {
		// The tags of the next game show that the comment was never closed.
		return !tokens().tagLine.MatchString(line)
	}
	if line == "" || strings.IndexAny(line, "{;%") == 0 {
		return true
	}
	if tag := tokens().tag.FindStringSubmatch(line); tag != nil {
		_, repeated := p.tags[strings.ToLower(tag[1])]
		return len(p.moves) == 0 && p.result == "" && !repeated
	}
	return p.result == "" && !startsWithPosition(line)
}

// add reads the line with the given number. [pgn.game] returns the first error.
func (p *pgn) add(number int, line string) {
	if !p.inComment && strings.HasPrefix(line, "%") {
		return
	}
	for {
		if line = strings.TrimLeftFunc(line, isSeparator); line == "" {
			return
		}
		var err error
		if line, err = p.next(number, line); errors.Is(err, errOpenComment) {
			p.err = cmp.Or[error](p.err, &LineError{p.opened, err})
		} else if err != nil {
			p.err = cmp.Or[error](p.err, &LineError{number, err})
		}
	}
}

var errOpenComment = errors.New("a comment has no closing }")

// game returns the game whose lines were added.
func (p *pgn) game() (Game, error) {
	switch {
	case p.err != nil:
		return Game{}, p.err
	case p.inComment:
		return Game{}, &LineError{p.opened, errOpenComment}
	case p.variations > 0:
		return Game{}, &LineError{p.opened, errors.New("a variation has no closing )")}
	}
	return Game{Start: cmp.Or(p.tags["fen"], StartPosition), Variant: variantNamed(p.tags["variant"]), Moves: p.moves}, nil
}

// next reads the token that text starts with, and returns the rest.
func (p *pgn) next(line int, text string) (rest string, err error) {
	if p.inComment {
		comment, rest, closed := strings.Cut(text, "}")
		if p.inComment = !closed; strings.Contains(comment, "{") {
			// The brace that would close it is that of a later comment.
			return rest, fmt.Errorf("%w before the next {", errOpenComment)
		}
		return rest, nil
	}
	if p.variations == 0 {
		p.opened = line
	}
	switch text[0] {
	case ';':
		return "", p.checkComment(text[1:])
	case '[':
		return p.addTag(text)
	case '{':
		p.inComment = true
	case '(':
		p.variations++
	case ')', '}':
		if text[0] == '}' || p.variations == 0 {
			return text[1:], fmt.Errorf("%c closes nothing", text[0])
		}
		p.variations--
	default:
		end := 1 + strings.IndexFunc(text[1:], endsWord)
		if end == 0 {
			end = len(text)
		}
		return text[end:], p.addWord(line, text[:end])
	}
	return text[1:], nil
}

func isSeparator(r rune) bool { return unicode.IsSpace(r) || r == ',' }

func endsWord(r rune) bool { return isSeparator(r) || strings.ContainsRune("(){}[;$", r) }

// checkComment refuses a semicolon that was probably meant to separate moves.
func (p *pgn) checkComment(comment string) error {
	words := strings.FieldsFunc(comment, func(r rune) bool { return isSeparator(r) || r == ';' })
	isProse := func(word string) bool { return !strings.ContainsAny(word, "12345678") }
	if len(p.tags) == 0 && len(words) > 0 && !slices.ContainsFunc(words, isProse) {
		return fmt.Errorf("; starts a comment, which would hide %.40q: put spaces between moves, and comments in braces", words[0])
	}
	return nil
}

func (p *pgn) addTag(text string) (rest string, err error) {
	tag := tokens().tag.FindStringSubmatch(text)
	if tag == nil {
		return "", fmt.Errorf(`%.40q is not a tag such as [FEN "..."]`, text)
	}
	if len(p.moves) > 0 || p.result != "" {
		return "", errors.New("a tag follows the moves: start each game on a new line")
	}
	if p.tags == nil {
		p.tags = map[string]string{}
	}
	p.tags[strings.ToLower(tag[1])] = strings.Trim(tag[2], `"“” `)
	return text[len(tag[0]):], nil
}

func (p *pgn) addWord(line int, word string) error {
	if p.variations > 0 {
		return nil
	}
	word = word[len(tokens().number.FindString(word)):]
	switch {
	case tokens().result.MatchString(word):
		p.result = word
	case tokens().annotation.MatchString(word):
	case p.result != "":
		return fmt.Errorf("%.40q follows the result %s", word, p.result)
	case len(p.moves) == maxMoves:
		return fmt.Errorf("the game has more than %d plies", maxMoves)
	default:
		p.moves = append(p.moves, Move{cmp.Or(strings.TrimRight(word, evaluations), word), line})
	}
	return nil
}

// evaluations are the signs that may follow a move, and that SAN has no use for.
const evaluations = "=±∓⩲⩱∞□‼⁇⁉⁈/-−"

var tokens = sync.OnceValue(func() (t struct{ tag, tagLine, number, result, annotation *regexp.Regexp }) {
	t.tag = regexp.MustCompile(`^\[\s*(\w+)\s*("(?:[^"\\]|\\.)*"|[^\]]*)\s*\]`)
	t.tagLine = regexp.MustCompile(`^\[\w+\s+"[^}]*"\s*\]$`)
	t.number = regexp.MustCompile(`^\d*[.…]+`)
	t.result = regexp.MustCompile(`^(?:1[-–:]0|0[-–:]1|1/2[-–:]1/2|½[-–:]½|1/2|\*)$`)
	// A bare number is a move's, without its dot. A null move, "--", is no annotation.
	t.annotation = regexp.MustCompile(`^(?:\$?\d+|e\.?p\.?[+#!?]*|-?(?:[+#!?=±∓⩲⩱∞□‼⁇⁉⁈/−]-?)*)$`)
	return t
})
