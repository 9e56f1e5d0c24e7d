package game

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"
)

//go:embed builtin.ini
var builtInText string

var builtInSections = sync.OnceValue(func() []section {
	return must(readSections(place{file: "builtin.ini", builtIn: true}, builtInText))
})

var (
	chessRules   = sync.OnceValue(func() *Rules { return must(builtInRules("chess")) })
	forwardRules = sync.OnceValue(func() *Rules { return must(builtInRules("forward")) })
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

// unsupportedBuiltIns are the rest of Fairy-Stockfish's own variants, each under
// one rule that keeps all of its endings out.
var unsupportedBuiltIns = [...]struct{ rule, names string }{
	{ruleDrops, "bughouse chessgi crazyhouse euroshogi koedem loop shouse"},
	{ruleExplosions, "atomar atomic nocheckatomic"},
	{ruleOtherKing, "codrus extinction kinglet knightmate petrified spartan threekings"},
	{"a side without a king", "breakthrough flipello flipersi fox-and-hounds horde"},
	{ruleCompulsoryCapture, "antichess giveaway losers suicide"},
	{ruleWalls, "duck joust"},
	{"winning by a number of checks", "3check 5check karouk"},
	{ruleOtherCheckmate, "misere shatar"},
	{"a draw that counts as a win", "armageddon"},
	{ruleNoChecks, "racingkings"},
	{"a king that may not step out of check", "makpong"},
	{ruleOtherBoard, `amazons ataxx capablanca capahouse caparandom centaur chancellor checkshogi clobber
		clobber10 courier dobutsu embassy flipello10 gardner gorogoro gothic grand gustav3 isolation
		isolation7x7 janggi janggicasual janggimodern janggitraditional janus jesonmor judkins kyotoshogi
		losalamos manchu micro mini minishogi minixiangqi modern okisakishogi omicron opulent shako shogi
		shoshogi snailtrail supply tencubed torishogi troitzky wolf xiangqi yarishogi`},
}

// builtInNames returns first the names that load, and then the others.
var builtInNames = sync.OnceValue(func() []string {
	names := sectionNames(builtInSections())
	for _, group := range unsupportedBuiltIns {
		names = append(names, strings.Fields(group.names)...)
	}
	return names
})

func isBuiltIn(name string) bool { return slices.Contains(builtInNames(), name) }

// builtInRules returns the rules of one of builtInNames.
func builtInRules(name string) (*Rules, error) {
	for _, group := range unsupportedBuiltIns {
		if slices.Contains(strings.Fields(group.names), name) {
			return nil, fmt.Errorf("rules %q: %w", name, errNotSupported(group.rule))
		}
	}
	return compileSection(builtInSections(), indexOfSection(builtInSections(), name))
}
