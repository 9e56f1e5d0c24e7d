package harness

import (
	"strconv"
	"strings"
)

// Number returns a count with commas between its thousands.
func Number[Int int | int64](n Int) string {
	text := strconv.FormatInt(int64(n), 10)
	for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// Count returns a count and its noun, which must take an s in the plural.
func Count[Int int | int64](n Int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// OneOf lists alternatives, as in "a, b or c".
// OneOf lists one or more words as "a, b or c".
func OneOf(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}
