package notation

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/crosscheck/crosscheck/game"
)

func isAddress(text string) bool {
	word, _, _ := strings.Cut(strings.ToLower(strings.TrimPrefix(text, "<")), " ")
	for _, prefix := range []string{"https://", "http://", "lichess.org/", "www.lichess.org/"} {
		if strings.HasPrefix(word, prefix) {
			return true
		}
	}
	return strings.Contains(word, "?fen=")
}

var errNoPosition = errors.New("the address holds no position, and is never fetched: paste the FEN or the PGN")

// moveParameters hold moves from the position of an address.
var moveParameters = []string{"moves", "play", "pgn"}

// parseAddress reads the address of Lichess's analysis board or editor, or any
// address with a parameter "fen".
func parseAddress(text string) (Game, error) {
	text = strings.Trim(text, "<>")
	if !strings.Contains(text, "://") {
		text = "https://" + text
	}
	address, err := url.Parse(text)
	if err != nil {
		return Game{}, fmt.Errorf("the address is malformed: %w", errors.Unwrap(err))
	}
	query, err := parseQuery(address)
	if err != nil {
		return Game{}, err
	}
	starts, variant := query["fen"], cmp.Or(variantInAddress(address), query.Get("variant"))
	var moves string
	for _, name := range moveParameters {
		moves += strings.Join(query[name], " ") + " "
	}
	shown := maxMoves
	if page, rest, _ := strings.Cut(strings.Trim(address.Path, "/"), "/"); page == "analysis" || page == "editor" {
		rest = strings.NewReplacer("_", " ", "+", " ").Replace(rest)
		first, after, _ := strings.Cut(rest, "/")
		switch ranks := strings.Count(rest, "/") + 1; {
		case first == "pgn":
			rest, moves = StartPosition, after+" "+moves
			if ply, err := strconv.ParseUint(address.Fragment, 10, 31); err == nil {
				shown = int(ply)
			}
		case ranks == 9, ranks == 1:
			variant, rest = cmp.Or(first, variant), after
		}
		starts = append(starts, rest)
	}
	switch starts = slices.DeleteFunc(starts, func(fen string) bool { return fen == "" }); len(starts) {
	case 0:
		return Game{}, errNoPosition
	case 1:
	default:
		return Game{}, errors.New("the address holds more than one position")
	}
	list, err := ParseMoves(moves)
	if err != nil {
		return Game{}, err
	}
	return Game{Variant: variantNamed(variant), Moves: list[:min(shown, len(list))]}.from(starts[0])
}

// parseQuery refuses text after an address, which would pass for the end of a parameter
// that is not read.
func parseQuery(address *url.URL) (url.Values, error) {
	query, err := url.ParseQuery(strings.ReplaceAll(address.RawQuery, ";", "%3B"))
	if err != nil {
		return nil, fmt.Errorf("the address is malformed: %w", err)
	}
	last := address.RawQuery[strings.LastIndexByte(address.RawQuery, '&')+1:]
	if name, _, _ := strings.Cut(last, "="); name == "fen" || slices.Contains(moveParameters, name) {
		last = ""
	}
	if _, after, found := strings.Cut(last+address.Fragment, " "); found {
		return nil, fmt.Errorf("%.40q follows the address: give moves with --moves", after)
	}
	return query, nil
}

// variantInAddress returns the part of an address that names a variant, if one does. On a
// tablebase's server, the path starts with one.
func variantInAddress(address *url.URL) string {
	path := strings.Split(strings.Trim(address.Path, "/"), "/")
	if strings.HasPrefix(strings.ToLower(address.Host), "tablebase.") {
		return path[0]
	}
	for _, part := range slices.Concat(path, strings.Split(address.Hostname(), ".")) {
		if variantNamed(part) != "" && slices.Contains(variantNames(), plainName(part)) {
			return part
		}
	}
	return ""
}

// variantNames are those of Fairy-Stockfish, and those that only chess sites use.
var variantNames = sync.OnceValue(func() []string {
	names := []string{"chess960", "threecheck"}
	builtIn, _ := game.ListRules("") // only a file can fail
	for _, v := range builtIn {
		names = append(names, plainName(v.Name))
	}
	return names
})
