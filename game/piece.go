package game

// A Piece says how the men of one kind and colour move. It is shared with the
// [Rules] that it came from, and must not be changed.
type Piece struct {
	// Name is its key in variants.ini, such as "rook", or "" for a custom piece.
	// Betza is how that file gives its moves.
	Name, Betza string

	// Steps are in board directions: Black's are already turned around. Two
	// steps may reach the same square, which is still one move.
	Steps []Step

	// Squares is where the man may stand.
	Squares SquareSet

	// InitialZone is where its Initial steps may start.
	InitialZone SquareSet

	// EnPassantZone is where it may land when it captures en passant.
	EnPassantZone SquareSet

	// A move that ends in PromotionZone must promote to one of Promotions. With
	// no Promotions there is no such move, but the man still gives check there.
	PromotionZone SquareSet
	Promotions    []Kind

	// Goal is where the man wins the game: if it stands there when the other side
	// is to move, that side has lost. This is judged after [Baring], and before
	// checkmate and stalemate.
	Goal SquareSet
}

// An Offset is a displacement: files toward h, and ranks toward 8.
type Offset struct {
	Files, Ranks int
}

func (o Offset) times(n int) Offset { return Offset{n * o.Files, n * o.Ranks} }

// A Step is one direction in which a man moves: the same leap, made from 1 to
// Range times. It ends at the edge of the board, and at the first man that it
// lands on.
//
// A move opens its man to capture en passant when it neither captures nor
// promotes, runs two or more squares along a rank, file or diagonal, and only
// Initial steps with Moves could make it on an empty board. On the next ply, an
// enemy may then capture that man by an EnPassant step that ends on an empty
// square strictly between the move's two ends, unless one of that enemy's steps
// with Moves could make the same move on an empty board.
type Step struct {
	Leap  Offset
	Range int

	// Via lists the squares, as offsets from the start of each leap, that must
	// be empty for the leap to be made. A leap with none jumps.
	Via []Offset

	Moves     bool // it may end on an empty square
	Captures  bool // it may end on an enemy, and so gives check
	EnPassant bool // it may capture en passant
	Initial   bool // it starts only from the piece's InitialZone

	// Zeroing says that its quiet moves reset the clock of [Rules.MoveLimit]. Steps
	// with Moves that reach the same square agree on it.
	Zeroing bool
}

// leapsOf returns how far from its start each of the wanted steps can end.
func leapsOf(steps []Step, wanted func(Step) bool) map[Offset]bool {
	leaps := make(map[Offset]bool)
	for _, step := range steps {
		for n := 1; n <= step.Range && wanted(step); n++ {
			leaps[step.Leap.times(n)] = true
		}
	}
	return leaps
}
