package game

// A Board holds any number of men, with or without kings: the FEN letter of the
// man on each [Square], and zero where it is empty.
type Board [64]byte

// String draws the board as eight lines, rank 8 first, with a dot for an empty
// square.
func (b Board) String() string {
	text := make([]byte, 0, 8*9)
	for rank := 7; rank >= 0; rank-- {
		for _, letter := range b[rank*8 : rank*8+8] {
			if letter == 0 {
				letter = '.'
			}
			text = append(text, letter)
		}
		text = append(text, '\n')
	}
	return string(text)
}

// Attacked counts the men of each colour that an enemy attacks on a [Board].
type Attacked struct {
	White, Black int
}
