package record

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/contest"
	"github.com/crosscheck/crosscheck/internal/sys/textfile"
	"github.com/crosscheck/crosscheck/oracle"
)

// maxSize leaves room for a failure that could not be shrunk at all.
const maxSize = 64 << 20

// Read reads one record. An error names the file, the line and the cause.
func Read(file string, from io.Reader) (Record, error) {
	text, err := io.ReadAll(io.LimitReader(textfile.NewReader(from), maxSize+1))
	if err != nil {
		return Record{}, fmt.Errorf("%s: %w", file, err)
	}
	if len(text) > maxSize {
		return Record{}, fmt.Errorf("%s: a record may have at most %d MiB", file, maxSize>>20)
	}
	p := parser{scanner: newScanner(file, string(text))}
	p.heading()
	for p.query(); p.sees("query"); {
		p.query()
	}
	p.end()
	if p.err != nil {
		return Record{}, p.err
	}
	return p.record, nil
}

// A parser follows the fixed order of a record's fields.
type parser struct {
	*scanner
	record  Record
	referee *oracle.Referee
}

func (p *parser) heading() {
	p.version()
	r := &p.record
	r.Kind = oneOf(p, "kind", Found, Planted, Reported)
	r.Problem = oneOf(p, "problem", KPK, Ending, Attacks)
	switch {
	case r.Problem != Attacks:
		r.Rules = p.rules()
	case p.sees("pieces"):
		r.Pieces = parse(p, "pieces", parsePieces)
	}
	var note []string
	for p.sees("note") {
		note = append(note, p.take("note"))
	}
	r.Note = strings.TrimSpace(strings.Join(note, "\n"))
	if p.sees("rerun") {
		r.Rerun = p.take("rerun")
	}
}

func (p *parser) version() {
	number, ok := strings.CutPrefix(p.key, magic+" ")
	p.advance()
	switch n, err := strconv.Atoi(number); {
	case !ok || err != nil || n < 1:
		p.fail(fmt.Errorf("not a record, which starts with \"%s %d\"", magic, version))
	case n > version:
		p.fail(fmt.Errorf("the record is of version %d, and this crosscheck reads up to version %d", n, version))
	}
}

func (p *parser) rules() *game.Rules {
	name := p.take("rules")
	if !p.sees("define") {
		rules, ok := builtIn(strings.ToLower(name))
		if !ok {
			p.fail(fmt.Errorf("the rules %.40q are not built in, and no \"define:\" lines follow", name))
		}
		return rules
	}
	// Each line keeps its number, so that an error in the rules names it.
	var definition strings.Builder
	for line := 1; p.sees("define"); line = p.taken {
		value := p.take("define")
		definition.WriteString(strings.Repeat("\n", p.taken-line) + value)
	}
	rules, err := game.ParseRules(p.file, []byte(definition.String()), name)
	p.err = err
	return rules
}

func (p *parser) query() {
	var q Query
	switch p.record.Problem {
	case Attacks:
		q.Pair = parse(p, "query", parsePair)
		q.Impossible = oneOf(p, "right", anyBoard, impossible) == impossible
	case KPK:
		q.Position = parse(p, "query", p.parsePosition)
		q.Right = parse(p, "right", parseValue)
	case Ending:
		q.Position = parse(p, "query", p.parsePosition)
		for p.sees("history") {
			q.History = append(q.History, parse(p, "history", p.parsePosition))
		}
		if strings.Contains(plain(p.value), "moves") {
			q.Moves = parse(p, "right", parseMoves)
		} else {
			q.Right = parse(p, "right", parseValue)
		}
	}
	for p.sees("solver") {
		q.Answers = append(q.Answers, Answer{Solver: p.take("solver"), Text: p.take("answer")})
	}
	p.record.Queries = append(p.record.Queries, q)
}

func (p *parser) end() {
	p.take(lastLine)
	if p.key != "" {
		p.advance()
		p.fail(fmt.Errorf("text follows %q", lastLine))
	}
}

// parse takes a field, and converts its value.
func parse[T any](p *parser, key string, convert func(string) (T, error)) (value T) {
	if text := p.take(key); p.err == nil {
		var err error
		value, err = convert(text)
		p.fail(err)
	}
	return value
}

func oneOf[Word ~string](p *parser, key string, words ...Word) Word {
	return parse(p, key, func(text string) (Word, error) {
		for _, word := range words {
			if plain(text) == plain(string(word)) {
				return word, nil
			}
		}
		return "", fmt.Errorf("%s is %.40q, and must be one of %q", key, text, words)
	})
}

func (p *parser) parsePosition(text string) (position game.Position, err error) {
	if p.record.Problem == KPK {
		position, err = contest.ParsePosition(text)
	} else {
		position, err = p.record.Rules.ParseFEN(text)
	}
	if err != nil {
		return position, err
	}
	if p.referee == nil {
		p.referee = oracle.New(p.record.Rules)
	}
	return position, p.referee.Legal(position)
}

func parsePieces(text string) (string, error) {
	pieces := strings.ToUpper(text)
	if pieces == "" || strings.Trim(pieces, "QRBN") != "" {
		return "", errors.New("pieces must be letters out of QRBN")
	}
	return pieces, nil
}

func parsePair(text string) (game.Attacked, error) {
	white, black, _ := strings.Cut(plain(text), " ")
	w, errWhite := strconv.ParseUint(white, 10, 8)
	b, errBlack := strconv.ParseUint(black, 10, 8)
	if errWhite != nil || errBlack != nil || max(w, b) > 64 {
		return game.Attacked{}, fmt.Errorf("%.40q is not two counts from 0 to 64", text)
	}
	return game.Attacked{White: int(w), Black: int(b)}, nil
}

func parseMoves(text string) (string, error) {
	if text = plain(text); text == noMoves {
		return text, nil
	}
	list, ok := strings.CutPrefix(text, someMoves)
	words := strings.Fields(list)
	if !ok || slices.ContainsFunc(words, func(word string) bool { return !isMove(word) }) {
		return "", fmt.Errorf("%.40q is neither %q nor a list such as \"moves a1a2 b7b8q\"", text, noMoves)
	}
	return joinMoves(words), nil
}

func isMove(word string) bool {
	if len(word) != 4 && (len(word) != 5 || word[4] < 'a' || word[4] > 'z') {
		return false
	}
	_, errFrom := game.ParseSquare(word[:2])
	_, errTo := game.ParseSquare(word[2:4])
	return errFrom == nil && errTo == nil
}

func parseValue(text string) (game.Value, error) {
	words := strings.Fields(strings.ToLower(text))
	if len(words) == 1 && words[0] == game.Draw.String() {
		return game.Value{Result: game.Draw}, nil
	}
	if len(words) == 4 && words[1] == "in" && (words[3] == "plies" || words[3] == "ply") {
		plies, err := strconv.ParseUint(words[2], 10, 16)
		for _, result := range []game.Result{game.Win, game.Loss} {
			if err == nil && words[0] == result.String() {
				return game.Value{Result: result, Plies: int(plies)}, nil
			}
		}
	}
	return game.Value{}, fmt.Errorf(`%.40q is not "draw", "win in N plies" or "loss in N plies"`, text)
}
