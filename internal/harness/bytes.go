package harness

import (
	"bytes"
	"context"
	"iter"
	"slices"
)

// An edit yields shorter or lower forms of data that differ from it first at an index.
type edit func(data []byte, at int) iter.Seq[[]byte]

// edits come cheapest first.
var edits = []edit{cut, lowerQuickly, shortenList, lower, lowerAlike, shift}

// shrinkBytes returns the shortest and then lowest form of data that it finds to fail before
// ctx ends. It knows only the usual ways in which generators read bytes.
func shrinkBytes(ctx context.Context, data []byte, fails func([]byte) bool) []byte {
	data = applyEdits(ctx, data, edits, fails)
	// Many generators read zeros past the end, and a simpler query may need a byte moved there.
	if padded := slices.Concat(data, make([]byte, widestElement)); ctx.Err() == nil && fails(padded) {
		moved := applyEdits(ctx, padded, []edit{shift, shortenList}, fails)
		if moved = applyEdits(ctx, moved, edits, fails); total(moved) < total(data) {
			return moved
		}
	}
	return data
}

func total(data []byte) (sum int) {
	for _, b := range data {
		sum += int(b)
	}
	return sum
}

// applyEdits goes back to the cheapest edit after each gain, until none gains.
func applyEdits(ctx context.Context, data []byte, edits []edit, fails func([]byte) bool) []byte {
	for next := 0; next < len(edits) && ctx.Err() == nil; {
		before := data
		for at := 0; at < len(data); at++ {
			data = Minimize(ctx, data, func(data []byte) iter.Seq[[]byte] {
				if at >= len(data) {
					return slices.Values([][]byte{})
				}
				return edits[next](data, at)
			}, fails)
		}
		if next++; !bytes.Equal(data, before) {
			next = 0
		}
	}
	return data
}

// widestElement is the most bytes that an element of a list is taken to have.
const widestElement = 8

// cut drops the rest, half of it and so on, and then each width of an element.
func cut(data []byte, at int) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for n := len(data) - at; n > 0 && yield(slices.Concat(data[:at], data[at+n:])); {
			n = min(n-1, max(n/2, widestElement))
		}
	}
}

// lowerQuickly tries zero, and then halves the distance back to the byte.
func lowerQuickly(data []byte, at int) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for by := data[at]; by > 0 && yield(added(data, at, -by)); by /= 2 {
		}
	}
}

// lower tries every lower value, since a generator often takes a remainder.
func lower(data []byte, at int) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for by := data[at]; by > 0 && yield(added(data, at, -by)); by-- {
		}
	}
}

// shortenList takes the byte for the length of a list, and drops a later element.
func shortenList(data []byte, at int) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for width := 1; width <= widestElement && data[at] > 0; width++ {
			for from := at + 1; from+width <= len(data); from += width {
				if !yield(slices.Concat(data[:at], []byte{data[at] - 1}, data[at+1:from], data[from+width:])) {
					return
				}
			}
		}
	}
}

// lowerAlike lowers the byte together with a later one, which keeps their difference.
func lowerAlike(data []byte, at int) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for later := at + 1; later < len(data); later++ {
			for by := min(data[at], data[later]); by > 0; by /= 2 {
				if !yield(added(added(data, at, -by), later, -by)) {
					return
				}
			}
		}
	}
}

// shift moves some of the byte into a later one, which keeps their sum.
func shift(data []byte, at int) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for later := at + 1; later < len(data); later++ {
			for by := min(data[at], 255-data[later]); by > 0; by /= 2 {
				if !yield(added(added(data, at, -by), later, by)) {
					return
				}
			}
		}
	}
}

// added returns a copy of data with n added to one byte, modulo 256.
func added(data []byte, at int, n byte) []byte {
	data = slices.Clone(data)
	data[at] += n
	return data
}
