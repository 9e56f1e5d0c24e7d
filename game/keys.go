package game

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
)

// passedOverKeys cannot affect an ending without castling rights or move counts.
// Those in the last two groups only refine a rule that unsupportedKeys refuses.
const passedOverKeys = `
	startFen variantTemplate pieceToCharTable pocketSize pieceValueMg pieceValueEg
	nFoldRule countingRule castlingDroppedPiece

	dropChecks dropLoop dropPromoted dropNoDoubled dropNoDoubledCount dropOppositeColoredBishop
	dropOnTop dropRegionWhite dropRegionBlack whiteDropRegion blackDropRegion mustDropType
	enclosingDrop enclosingDropStart firstRankPawnDrops promotionZonePawnDrops sittuyinRookDrop
	shogiPawnDropMateIllegal

	piecePromotionOnCapture mandatoryPiecePromotion pieceDemotion blastImmuneTypes petrifyBlastPieces
	wallingRegion wallingRegionWhite wallingRegionBlack nFoldValueAbsolute
	dupleCheck flagPieceBlockedWin
	connectPieceTypes connectVertical connectHorizontal connectDiagonal connectValue`

// unsupportedKeys are the rules that are not implemented. Each key is accepted
// only with a value that leaves the game as chess has it.
var unsupportedKeys = [...]struct{ rule, keys, harmless string }{
	{"a board other than 8 by 8", "maxRank", "8"},
	{"a board other than 8 by 8", "maxFile", "8 h"},
	{"dropping or gating men", "pieceDrops capturesToHand mustDrop twoBoards gating seirawanGating", "false"},
	{"an explosion on capture", "blastOnCapture", "false"},
	{"a special effect of captures", "mutuallyImmuneTypes petrifyOnCaptureTypes", "-"},
	{"flipping men", "flipEnclosedPieces", "none"},
	{"a compulsory capture", "mustCapture", "false"},
	{"placing walls", "wallingRule", "none"},
	{"placing walls", "wallOrMove", "false"},
	{"passing", "pass passWhite passBlack passOnStalemate passOnStalemateWhite passOnStalemateBlack", "false"},
	{"a triple step", "tripleStepRegionWhite tripleStepRegionBlack", "-"},
	{"optional promotion", "mandatoryPawnPromotion", "true"},
	{"this form of promotion", "sittuyinPromotion", "false"},
	{"this form of promotion", "promotionLimit promotedPieceType", "-"},
	{"this form of promotion", "soldierPromotionRank", "1"},
	{"this special move", "cambodianMoves", "false"},
	{"this special move", "diagonalLines", "-"},
	{"this limit on moves", "immobilityIllegal makpongRule flyingGeneral", "false"},
	{"a ban on checks", "checking", "true"},
	{"a repetition that is no draw", "perpetualCheckIllegal moveRepetitionIllegal", "false"},
	{"a repetition that is no draw", "nFoldValue", "draw"},
	{"a repetition that is no draw", "chasingRule", "none"},
	{"a checkmate that does not lose", "checkmateValue", "loss"},
	{otherEnd, "stalematePieceCount shatarMateRule bikjangRule checkCounting adjudicateFullBoard extinctionPseudoRoyal", "false"},
	{otherEnd, "materialCounting", "none"},
	{otherEnd, "connectN connectNxN collinearN", "0"},
	{otherEnd, "castlingWins", "-"},
	{otherEnd, "connectRegion1White connectRegion2White connectRegion1Black connectRegion2Black", "-"},
}

const otherEnd = "this way to end the game"

// A keyInfo says how a key of variants.ini is treated. The zero keyInfo is that
// of a key which the variant implements.
type keyInfo struct {
	passedOver bool
	rule       string // what the key turns on, if that is not supported
	harmless   string // the values with which it does not
}

// knownKeys holds every key of Fairy-Stockfish but the mobility regions.
var knownKeys = sync.OnceValue(func() map[string]keyInfo {
	keys := make(map[string]keyInfo, 256)
	for key := range strings.FieldsSeq(passedOverKeys) {
		keys[key] = keyInfo{passedOver: true}
	}
	for _, group := range unsupportedKeys {
		for key := range strings.FieldsSeq(group.keys) {
			keys[key] = keyInfo{rule: group.rule, harmless: group.harmless}
		}
	}
	for s := range slotCount {
		keys[s.key()] = keyInfo{}
	}
	for key := range strings.FieldsSeq(implementedKeys) {
		keys[key] = keyInfo{}
	}
	return keys
})

func lookUpKey(key string) (keyInfo, error) {
	if info, ok := knownKeys()[key]; ok {
		return info, nil
	}
	if strings.HasPrefix(key, "mobilityRegionWhite") || strings.HasPrefix(key, "mobilityRegionBlack") {
		return keyInfo{rule: "confining a piece to a region", harmless: "-"}, nil
	}
	if meant, ok := nearestKey(key); ok {
		return keyInfo{}, fmt.Errorf("unknown key; did you mean %s?", meant)
	}
	return keyInfo{}, errors.New("unknown key")
}

// settingsByKey returns the settings that matter. Of a repeated key the last
// counts, as in Fairy-Stockfish, whose own file relies on it.
func (s section) settingsByKey() (map[string]setting, error) {
	if s.flaw != nil {
		return nil, s.flaw
	}
	settings := make(map[string]setting)
	for _, next := range s.settings {
		switch info, err := lookUpKey(next.key); {
		case err != nil:
			return nil, next.refuse(err)
		case info.passedOver:
		case next.value == "":
			return nil, next.errorf("%s has no value; write - for none", excerpt(next.key))
		default:
			settings[next.key] = next
		}
	}
	return settings, nil
}

// checkSupported refuses the first setting that turns on an unsupported rule.
func checkSupported(settings map[string]setting) error {
	byLine := func(a, b setting) int { return a.line - b.line }
	for _, s := range slices.SortedFunc(maps.Values(settings), byLine) {
		info, _ := lookUpKey(s.key) // settingsByKey has refused unknown keys
		if info.rule != "" && !s.isOneOf(info.harmless) {
			return s.refuse(fmt.Errorf("%s is not supported", info.rule))
		}
	}
	return nil
}

// nearestKey returns the known key that typo is a slip or two away from, or else
// one that it begins.
func nearestKey(typo string) (nearest string, ok bool) {
	typo = strings.ToLower(excerpt(typo))
	least := min(3, len(typo)/2)
	for _, key := range slices.Sorted(maps.Keys(knownKeys())) {
		if d := editDistance(typo, strings.ToLower(key)); d < least {
			nearest, least = key, d
		} else if nearest == "" && len(typo) > 5 && strings.HasPrefix(strings.ToLower(key), typo) {
			nearest = key
		}
	}
	return nearest, nearest != ""
}

// editDistance counts the bytes to insert, delete or replace to make b of a.
func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
