package record

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/oracle"
)

// Ending is the family of problems whose queries are positions in FEN.
const Ending = "ending"

// The words of a list of moves.
const (
	noMoves   = "no moves"
	someMoves = "moves "
)

// A Query is an entry about a position, parsed.
type Query struct {
	Position game.Position
	History  []game.Position // the positions before it, oldest first
	Right    game.Value      // for the side to move
	Moves    string          // if set, the legal moves are asked for instead; see MoveList
	Answers  []Answer
}

// Entry returns q with its positions in FEN.
func (q Query) Entry(rules *game.Rules) Entry {
	e := Entry{
		Query: rules.FEN(q.Position), Right: cmp.Or(q.Moves, q.Right.String()),
		Answers: q.Answers, Label: q.Position.Material().String(),
	}
	for _, earlier := range q.History {
		e.History = append(e.History, rules.FEN(earlier))
	}
	if q.Moves != "" {
		e.Label += "-moves"
	}
	return e
}

// OfQueries returns a record of the family [Ending].
func OfQueries(rules *game.Rules, queries []Query) Record {
	r := Record{Kind: Found, Problem: Ending, Rules: rules}
	for _, q := range queries {
		r.Entries = append(r.Entries, q.Entry(rules))
	}
	return r
}

// Queries parses the entries of a record that has rules, and whose queries are
// legal positions in FEN or in contest notation. An error names the line.
func (r Record) Queries() ([]Query, error) {
	referee := oracle.New(r.Rules)
	position := func(text string) (game.Position, error) {
		parse := contest.ParsePosition
		if strings.Contains(text, "/") {
			parse = r.Rules.ParseFEN
		}
		p, err := parse(text)
		if err != nil {
			return p, err
		}
		return p, referee.Legal(p)
	}
	queries := make([]Query, len(r.Entries))
	for i, e := range r.Entries {
		p, q, err := Parse(e, position, parseRight)
		if err != nil {
			return nil, err
		}
		for j, text := range e.History {
			earlier, err := position(text)
			if err != nil {
				return nil, e.historyAt[j].blame(err)
			}
			q.History = append(q.History, earlier)
		}
		q.Position, q.Answers = p, e.Answers
		queries[i] = q
	}
	return queries, nil
}

func parseRight(text string) (Query, error) {
	if strings.Contains(text, "moves") {
		moves, err := parseMoves(text)
		return Query{Moves: moves}, err
	}
	value, err := ParseValue(text)
	return Query{Right: value}, err
}

// ParseValue reads a right answer that is a value, with its distance.
func ParseValue(text string) (game.Value, error) {
	value, hasPlies, err := contest.ParseValue(text)
	if err != nil || !hasPlies && value.Result != game.Draw {
		return game.Value{}, fmt.Errorf(`%.40q is not "draw", "win in N plies" or "loss in N plies"`, text)
	}
	return value, nil
}

func parseMoves(text string) (string, error) {
	if text == noMoves {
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
	_, err := game.ParseMove(word)
	return err == nil
}

// MoveList words a set of moves, such as "moves a1a2 a1b1", whatever their order.
func MoveList(moves []game.Move) string {
	words := make([]string, len(moves))
	for i, m := range moves {
		words[i] = m.String()
	}
	return joinMoves(words)
}

func joinMoves(words []string) string {
	if len(words) == 0 {
		return noMoves
	}
	slices.Sort(words)
	return someMoves + strings.Join(words, " ")
}
