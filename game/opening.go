package game

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// builtInOpenings say where the men of a built-in variant start, if not as its parent's do.
// They are no startFen of builtin.ini, which would let a descendant's men that promote stand on
// their first rank.
var builtInOpenings = map[string]string{
	"chess":        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq",
	"amazon":       "rnbakbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBAKBNR w KQkq",
	"grasshopper":  "rnbqkbnr/gggggggg/pppppppp/8/8/PPPPPPPP/GGGGGGGG/RNBQKBNR w KQkq",
	"almost":       "rnbckbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBCKBNR w KQkq",
	"sortofalmost": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBCKBNR w KQkq",
	"chigorin":     "rbbqkbbr/pppppppp/8/8/8/8/PPPPPPPP/RNNCKNNR w KQkq",
	"perfect":      "cmqgkbnr/pppppppp/8/8/8/8/PPPPPPPP/CMQGKBNR w KQkq",
	"makruk":       "rnsmksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKMSNR w",
	"ai-wok":       "rnsaksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKASNR w",
	"cambodian":    "rnsmksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKMSNR w DEde",
	"asean":        "rnbqkbnr/8/pppppppp/8/8/PPPPPPPP/8/RNBQKBNR w",
	"shatranj":     "rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w",
}

// opening returns the FEN at which the variant's games start.
func (v *variant) opening() string {
	for _, s := range slices.Backward(v.lineage) {
		for _, set := range slices.Backward(s.settings) {
			if set.key == "startFen" && set.value != "" {
				return set.value
			}
		}
		if fen, ok := builtInOpenings[s.name]; ok && s.builtIn {
			return fen
		}
	}
	return builtInOpenings["chess"]
}

// Start returns the position in which a game starts. [Rules.Definition] does not keep it.
func (r *Rules) Start() (Position, error) {
	p, err := r.ParseFEN(r.remarks.opening)
	if fields := strings.Fields(r.remarks.opening); errors.Is(err, ErrIllegal) && len(fields) > 2 {
		// A variant without castling may inherit a start with the rights.
		p, err = r.ParseFEN(fields[0] + " " + fields[1])
	}
	if err != nil {
		return Position{}, fmt.Errorf("the start of %s: %w", r.name, err)
	}
	return p, nil
}
