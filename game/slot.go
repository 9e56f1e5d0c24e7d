package game

import (
	"strconv"
)

// A slot is a key of variants.ini that gives a piece its letter: a named piece,
// one of the custom pieces, or the king. Lists such as pawnTypes hold slots, not
// letters, so a piece that takes over a letter does not join the lists that the
// letter was in.
type slot int

const (
	pawnSlot        slot = 0
	rookSlot        slot = 3
	shogiPawnSlot   slot = 18
	soldierSlot     slot = 28
	firstCustomSlot      = slot(len(namedPieces))
	kingSlot             = firstCustomSlot + 25
	slotCount            = kingSlot + 1
)

// namedPieces are Fairy-Stockfish's, in the order in which it reads them.
var namedPieces = [...]struct{ key, betza string }{
	pawnSlot: {"pawn", "fmWfcFifmnD"},
	{"knight", "N"},
	{"bishop", "B"},
	rookSlot: {"rook", "R"},
	{"queen", "Q"},
	{"fers", "F"},
	{"alfil", "A"},
	{"fersAlfil", "FA"},
	{"silver", "FfW"},
	{"aiwok", "RNF"},
	{"bers", "RF"},
	{"archbishop", "BN"},
	{"chancellor", "RN"},
	{"amazon", "QN"},
	{"knibis", "mNcB"},
	{"biskni", "mBcN"},
	{"kniroo", "mNcR"},
	{"rookni", "mRcN"},
	shogiPawnSlot: {"shogiPawn", "fW"},
	{"lance", "fR"},
	{"shogiKnight", "fN"},
	{"gold", "WfF"},
	{"dragonHorse", "BW"},
	{"clobber", "cW"},
	{"breakthrough", "fmWfF"},
	{"immobile", ""},
	{"cannon", "mRcpR"},
	{"janggiCannon", "pR"},
	soldierSlot: {"soldier", "fsW"},
	{"horse", "nN"},
	{"elephant", "nA"},
	{"janggiElephant", "nZ"},
	{"banner", "RcpRnN"},
	{"wazir", "W"},
	{"commoner", "K"},
	{"centaur", "KN"},
}

func (s slot) key() string {
	switch {
	case s < firstCustomSlot:
		return namedPieces[s].key
	case s < kingSlot:
		return "customPiece" + strconv.Itoa(int(s-firstCustomSlot)+1)
	}
	return "king"
}

func (s slot) custom() bool { return firstCustomSlot <= s && s < kingSlot }

// A slotSet has bit s set for each slot s in it.
type slotSet uint64

const allSlots = ^slotSet(0)

func (s slot) set() slotSet { return 1 << s }

func (set slotSet) has(s slot) bool { return set&s.set() != 0 }
