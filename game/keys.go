package game

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
)

// Each key of Fairy-Stockfish's parser is honoured, is unable to matter in an
// ending, is reported as ignored, or is refused. The keys that define a piece, which
// [slot] lists, are honoured too.

const honouredKeys = `
	startFen stalemateValue
	pawnTypes promotionPawnTypes promotionPawnTypesWhite promotionPawnTypesBlack
	promotionPieceTypes promotionPieceTypesWhite promotionPieceTypesBlack
	promotionRank promotionRegionWhite promotionRegionBlack
	doubleStep doubleStepRank doubleStepRankMin doubleStepRegionWhite doubleStepRegionBlack
	enPassantTypes enPassantTypesWhite enPassantTypesBlack
	enPassantRegion enPassantRegionWhite enPassantRegionBlack
	nFoldRule nMoveRule nMoveRuleTypes nMoveRuleTypesWhite nMoveRuleTypesBlack
	castling castlingRookPiece castlingRookPieces castlingRookPiecesWhite castlingRookPiecesBlack
	extinctionValue extinctionClaim extinctionPieceTypes extinctionPieceCount extinctionOpponentPieceCount
	flagPiece flagPieceWhite flagPieceBlack flagRegion flagRegionWhite flagRegionBlack whiteFlag blackFlag`

// irrelevantKeys cannot matter: the first group is for a user interface or an
// evaluation, the second acts on men in hand or on a full board, and the third only
// refines a rule that is refused.
const irrelevantKeys = `
	variantTemplate pieceToCharTable pocketSize pieceValueMg pieceValueEg

	dropChecks dropLoop dropPromoted dropNoDoubled dropNoDoubledCount dropOppositeColoredBishop
	dropOnTop dropRegionWhite dropRegionBlack whiteDropRegion blackDropRegion mustDropType
	enclosingDrop enclosingDropStart firstRankPawnDrops promotionZonePawnDrops sittuyinRookDrop
	castlingDroppedPiece adjudicateFullBoard

	piecePromotionOnCapture mandatoryPiecePromotion blastImmuneTypes petrifyBlastPieces
	wallingRegion wallingRegionWhite wallingRegionBlack nFoldValueAbsolute dupleCheck
	flagPieceBlockedWin connectPieceTypes connectVertical connectHorizontal connectDiagonal connectValue`

// countingKey is the one key that is reported as ignored. A count depends on the
// game so far, so it bears on a category, and on no table.
const countingKey = "countingRule"

const demotionKey = "pieceDemotion"

// An unsupportedRule is turned on by its keys, unless they have a harmless value.
type unsupportedRule struct {
	name, keys, harmless string

	// bearsOn returns those of a side's men that the rule acts on. If it is nil, or
	// they include the king, the variant is refused. Otherwise only their endings are.
	bearsOn func(v *variant, c Color) slotSet
}

const (
	ruleOtherBoard        = "a board other than 8 by 8"
	ruleDrops             = "dropping or gating men"
	ruleExplosions        = "an explosion on capture"
	ruleCompulsoryCapture = "a compulsory capture"
	ruleWalls             = "a wall"
	ruleNoChecks          = "a ban on checks"
	ruleOtherKing         = "a king other than that of chess"
	ruleOtherCheckmate    = "a checkmate that does not lose"
	ruleOtherPromotion    = "this form of promotion"
	ruleOtherEnd          = "this way to end the game"
)

// unsupportedRules holds the refused keys, but for the mobility regions, and for
// those of usualCastling, which refuse only a position with castling rights.
var unsupportedRules = []unsupportedRule{
	{ruleOtherBoard, "maxRank", "8", nil},
	{ruleOtherBoard, "maxFile", "8 h", nil},
	{ruleDrops, "capturesToHand twoBoards", "false", nil},
	{ruleExplosions, "blastOnCapture", "false", nil},
	{"a special effect of captures", "mutuallyImmuneTypes petrifyOnCaptureTypes", "-", nil},
	{"flipping men", "flipEnclosedPieces", "none", nil},
	{ruleCompulsoryCapture, "mustCapture", "false", nil},
	{ruleWalls, "wallingRule", "none", nil},
	{ruleWalls, "wallOrMove", "false", nil},
	{"passing", "pass passWhite passBlack passOnStalemate passOnStalemateWhite passOnStalemateBlack", "false", nil},
	{"this special move", "diagonalLines", "-", nil},
	{"this limit on moves", "immobilityIllegal makpongRule flyingGeneral", "false", nil},
	{ruleNoChecks, "checking", "true", nil},
	{"a repetition that is no draw", "perpetualCheckIllegal moveRepetitionIllegal", "false", nil},
	{"a repetition that is no draw", "nFoldValue", "draw", nil},
	{"a repetition that is no draw", "chasingRule", "none", nil},
	{ruleOtherCheckmate, "checkmateValue", "loss", nil},
	{ruleOtherEnd, "stalematePieceCount shatarMateRule bikjangRule checkCounting", "false", nil},
	{ruleOtherEnd, "materialCounting", "none", nil},
	{ruleOtherEnd, "connectN connectNxN collinearN", "0", nil},
	{ruleOtherEnd, "castlingWins connectRegion1White connectRegion2White connectRegion1Black connectRegion2Black", "-", nil},

	{ruleDrops, "pieceDrops mustDrop gating seirawanGating", "false", (*variant).droppers},
	{"a goal that takes more than one man's arrival", "flagMove flagPieceSafe", "false", (*variant).goalSeekers},
	{"a goal that takes more than one man's arrival", "flagPieceCount", "0 1", (*variant).goalSeekers},
	{"a second royal piece", "extinctionPseudoRoyal", "false", (*variant).pseudoRoyals},
	{"optional promotion", "mandatoryPawnPromotion", "true", (*variant).promoters},
	{ruleOtherPromotion, "sittuyinPromotion", "false", func(v *variant, c Color) slotSet { return v.promoters(c) | pawnSlot.set() }},
	{"demotion", demotionKey, "false", (*variant).promoters},
	{ruleOtherPromotion, "promotionLimit", "-", (*variant).promoters},
	{ruleOtherPromotion, "promotedPieceType", "", func(v *variant, _ Color) slotSet { return v.piecePromoters }},
	{ruleOtherPromotion, "soldierPromotionRank", "1", func(*variant, Color) slotSet { return soldierSlot.set() }},
	{"a ban on mating by promotion to a shogiPawn", "shogiPawnDropMateIllegal", "false", (*variant).shogiPawnMakers},
	{"a triple step", "tripleStepRegionWhite", "-", only(White, pawnSlot)},
	{"a triple step", "tripleStepRegionBlack", "-", only(Black, pawnSlot)},
}

// A keyInfo says how a key is treated. The zero keyInfo is that of a key which the
// variant reads.
type keyInfo struct {
	irrelevant  bool
	unsupported *unsupportedRule
}

var knownKeys = sync.OnceValue(func() map[string]keyInfo {
	keys := make(map[string]keyInfo, 512)
	add := func(list string, info keyInfo) {
		for key := range strings.FieldsSeq(list) {
			keys[key] = info
		}
	}
	add(honouredKeys, keyInfo{})
	add(countingKey, keyInfo{})
	add(irrelevantKeys, keyInfo{irrelevant: true})
	for i, rule := range unsupportedRules {
		add(rule.keys, keyInfo{unsupported: &unsupportedRules[i]})
	}
	for _, usual := range usualCastling {
		add(usual.key, keyInfo{})
	}
	for s := range slotCount {
		name := s.key()
		add(name, keyInfo{})
		for c := range Black + 1 {
			add("mobilityRegion"+c.String()+strings.ToUpper(name[:1])+name[1:],
				keyInfo{unsupported: &unsupportedRule{name: "confining a piece to a region", harmless: "-", bearsOn: only(c, s)}})
		}
	}
	return keys
})

func errUnknownKey(key string) error {
	if meant, ok := nearest(key, slices.Sorted(maps.Keys(knownKeys()))); ok {
		return fmt.Errorf("unknown key; did you mean %s?", meant)
	}
	return errors.New("unknown key")
}

// settingsByKey returns the settings that may matter. Of a repeated key the last
// counts, as in Fairy-Stockfish, whose own file relies on it.
func (s section) settingsByKey() (map[string]setting, error) {
	if s.flaw != nil {
		return nil, s.flaw
	}
	settings := make(map[string]setting)
	for _, next := range s.settings {
		switch info, known := knownKeys()[next.key]; {
		case !known:
			return nil, next.refuse(errUnknownKey(next.key))
		case info.irrelevant, next.key == "startFen" && next.value == "":
		case next.value == "":
			return nil, next.errorf("%s has no value; write - for none", excerpt(next.key))
		default:
			settings[next.key] = next
		}
	}
	return settings, nil
}
