package main

// A fault is one mistake that the generator can be told to make.
type fault struct {
	name     string
	stage    stage
	sentence string
	on       bool
}

// A stage is the part of the generator that a fault is in.
type stage string

const (
	generating stage = "generate"
	making     stage = "make" // undoing too
)

var faults []*fault

func define(name string, in stage, sentence string) *fault {
	f := &fault{name: name, stage: in, sentence: sentence}
	faults = append(faults, f)
	return f
}

var (
	capturedRookCastles   = define("captured-rook-castles", making, "A rook that is captured at home keeps its right to castle.")
	movedRookCastles      = define("moved-rook-castles", making, "A rook that moves keeps its right to castle.")
	movedKingCastles      = define("moved-king-castles", making, "A king that steps away and back may still castle.")
	promotionKeepsRight   = define("promotion-keeps-right", making, "A rook that a promoting pawn captures keeps its right to castle.")
	rookTakesRook         = define("rook-takes-rook", making, "When a rook captures from corner to corner, only its own right ends.")
	rookEndsBothRights    = define("rook-ends-both-rights", making, "A rook that leaves home ends the other rook's right too.")
	castlingLeavesRook    = define("castling-leaves-rook", making, "Castling on the queen's side leaves the rook in its corner.")
	enPassantUnset        = define("en-passant-unset", making, "A double step on the h-file sets no en passant square.")
	enPassantStays        = define("en-passant-stays", making, "The en passant square stays until the next double step.")
	castlingKeepsPassant  = define("castling-keeps-en-passant", making, "Castling does not clear the en passant square.")
	enPassantLeavesVictim = define("en-passant-leaves-victim", making, "A pawn that is captured en passant stays on the board.")
	alwaysQueens          = define("always-queens", making, "Every promotion puts a queen on the board.")
	undoKeepsRights       = define("undo-keeps-rights", making, "Undoing a move does not restore the rights to castle.")
	undoKeepsPassant      = define("undo-keeps-en-passant", making, "Undoing a move does not restore the en passant square.")
	undoKeepsPromotion    = define("undo-keeps-promotion", making, "Undoing a promotion takes back the new man, not the pawn.")
	undoLeavesRook        = define("undo-leaves-rook", making, "Undoing castling does not move the rook back.")
	undoMisplacesVictim   = define("undo-misplaces-victim", making, "Undoing a capture en passant puts the victim on the square that it passed.")
	undoLosesVictim       = define("undo-loses-victim", making, "Undoing a promotion does not bring back the man that it captured.")

	pinnedKnightMoves    = define("pinned-knight-moves", generating, "A pinned knight may move.")
	pinnedPawnFrozen     = define("pinned-pawn-frozen", generating, "A pinned pawn may not move even along the pin.")
	enPassantDiscovery   = define("en-passant-discovery", generating, "A capture en passant may uncover a check by removing its victim.")
	noEnPassantEvasion   = define("no-en-passant-evasion", generating, "A pawn that gives check may not be captured en passant.")
	castlesThroughCheck  = define("castles-through-check", generating, "The king may castle across an attacked square.")
	castlesOutOfCheck    = define("castles-out-of-check", generating, "The king may castle out of check.")
	castlesPastKnight    = define("castles-past-knight", generating, "Castling on the queen's side ignores a man on the b-file.")
	castlingFearsBFile   = define("castling-fears-b-file", generating, "An attack on the b-file prevents castling on the queen's side.")
	capturesOnlyQueen    = define("captures-only-queen", generating, "A pawn that captures promotes only to a queen.")
	doubleCheckAsSingle  = define("double-check-as-single", generating, "A double check may be answered by stopping one of the checks.")
	kingShieldsItself    = define("king-shields-itself", generating, "The king may step back along the line of a check.")
	doubleStepJumpsEnemy = define("double-step-jumps-enemy", generating, "The double step jumps over an enemy.")
)
