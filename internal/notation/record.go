package notation

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
)

// builtIn returns the rules that every reader of records knows by a name. Unlike
// [game.LoadRules], it never takes the name for a file: a record is complete in itself.
func builtIn(name string) (*game.Rules, bool) {
	if !slices.Contains([]string{"chess", "forward", "berolina"}, name) {
		return nil, false
	}
	rules, err := game.LoadRules(name)
	return rules, err == nil
}

// RecordRules returns rules, which may be nil, as a record keeps them.
func RecordRules(rules *game.Rules) record.Rules {
	if rules == nil {
		return record.Rules{}
	}
	if known, ok := builtIn(rules.Name()); ok && known.Definition() == rules.Definition() {
		return record.Rules{Name: rules.Name()}
	}
	return record.Rules{Name: rules.Name(), Definition: rules.Definition()}
}

// RulesOf returns the rules of a record, or nil if it has none. An error names the line.
func RulesOf(r record.Record) (*game.Rules, error) {
	if r.Rules.Definition != "" {
		file, text := r.Definition()
		return game.ParseRules(file, text, r.Rules.Name)
	}
	rules, ok := builtIn(strings.ToLower(r.Rules.Name))
	if !ok && r.Rules.Name != "" {
		return nil, r.BlameRules(fmt.Errorf(`the rules %.40q are not built in, and no "define:" lines follow`, r.Rules.Name))
	}
	return rules, nil
}

// ParseValue reads a right answer that is a value, with its distance.
func ParseValue(text string) (game.Value, error) {
	value, hasPlies, err := contest.ParseValue(text)
	if err != nil || !hasPlies && value.Result != game.Draw {
		return game.Value{}, fmt.Errorf(`%.40q is not "draw", "win in N plies" or "loss in N plies"`, text)
	}
	return value, nil
}

// The words of a list of moves.
const (
	noMoves   = "no moves"
	someMoves = "moves "
)

// MoveList words a set of moves, such as "moves a1a2 a1b1", whatever their order.
func MoveList(moves []game.Move) string {
	if len(moves) == 0 {
		return noMoves
	}
	words := make([]string, len(moves))
	for i, m := range moves {
		words[i] = m.String()
	}
	slices.Sort(words)
	return someMoves + strings.Join(words, " ")
}

// ParseMoveList reads what [MoveList] writes.
func ParseMoveList(text string) (moves []game.Move, err error) {
	if text == noMoves {
		return nil, nil
	}
	list, ok := strings.CutPrefix(text, someMoves)
	for word := range strings.FieldsSeq(list) {
		move, bad := game.ParseMove(word)
		moves, err = append(moves, move), cmp.Or(err, bad)
	}
	if !ok || err != nil {
		return nil, fmt.Errorf(`%.40q is neither %q nor a list such as "moves a1a2 b7b8q"`, text, noMoves)
	}
	return moves, nil
}

// CategoryWithDTZ returns a phrase such as "cursed-win, DTZ 47".
func CategoryWithDTZ(category game.Category, dtz int) string {
	return fmt.Sprintf("%v, DTZ %d", category, dtz)
}
