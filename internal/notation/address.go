package notation

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"
)

func isAddress(text string) bool {
	text = strings.ToLower(strings.TrimPrefix(text, "<"))
	for _, prefix := range []string{"https://", "http://", "lichess.org/", "www.lichess.org/"} {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}

var errNoPosition = errors.New("the address holds no position, and is never fetched: paste the FEN or the PGN")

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
	query := address.Query()
	g := Game{Start: query.Get("fen"), Variant: query.Get("variant")}

	page, rest, _ := strings.Cut(strings.Trim(address.Path, "/"), "/")
	if page == "analysis" || page == "editor" {
		rest = strings.NewReplacer("_", " ", "+", " ").Replace(rest)
		first, after, _ := strings.Cut(rest, "/")
		switch ranks := strings.Count(rest, "/") + 1; {
		case first == "pgn":
			return parseAddressMoves(after, address.Fragment)
		case ranks == 9, ranks == 1:
			g.Variant, rest = cmp.Or(first, g.Variant), after
		}
		g.Start = cmp.Or(rest, g.Start)
	}
	if g.Start == "" {
		return Game{}, errNoPosition
	}
	g.Variant = variantNamed(g.Variant)
	return g, nil
}

// parseAddressMoves reads a game from the start. The fragment, if it is a number,
// is the ply that the board shows.
func parseAddressMoves(text, fragment string) (Game, error) {
	moves, err := ParseMoves(text)
	if ply, err := strconv.ParseUint(fragment, 10, 31); err == nil {
		moves = moves[:min(int(ply), len(moves))]
	}
	return Game{Start: StartFEN, Moves: moves}, err
}
