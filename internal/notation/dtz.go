package notation

import "github.com/crosscheck/crosscheck/game"

// StandsForDTZ reports whether a prober may give so many plies for the right DTZ.
// Syzygy's give a mated side 1, and have a convention of their own past the limit.
// Those of its tables that are rounded may give one ply less, but never more, and never
// from across the limit.
func StandsForDTZ(rules *game.Rules, plies int, right game.Value, rounded bool) bool {
	switch limit := rules.MoveLimit(); {
	case limit > 0 && right.Plies > limit:
		return plies > limit
	case right == game.Value{Result: game.Loss}:
		return plies <= 1
	}
	return plies == right.Plies || rounded && plies > 0 && plies == right.Plies-1
}
