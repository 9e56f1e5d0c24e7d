package retro

import (
	"errors"
	"math/bits"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// A stored block is its shapes and then its planes. Each word of a plane is guessed
// to be like a neighbour, and only the bytes in which it differs are stored; see
// docs/reference.md. That makes about the size that Zstandard does, several times as fast.
const (
	shapesBytes   = 2 * blockRows
	maxBlockBytes = shapesBytes + blockRows*(1+labelBits)*rowBytes // before it is encoded

	planeHeadBytes = len(choices{}) + 8
)

// choices say, in two bits for each word of a plane, which of guessDistances it takes.
type choices [16]byte

// A window holds a plane, in its last quarter, and all that it is guessed from: the
// same plane of the latest row to have one, in the first, and zeros between the two.
type window [4 * 64]uint64

const planeStart = 3 * 64

// guessDistances say how far back in a window a guess is: the word of the white king's
// square before, that of a rank below, a zero, and that of the earlier row.
var guessDistances = [4]uint8{1, 8, 64, planeStart}

func (w *window) earlier() *row { return (*row)(w[:]) }
func (w *window) plane() *row   { return (*row)(w[planeStart:]) }

// misses hold the words of a row that are not zero: first a mask of each one's bytes
// that are not zero, and then those bytes. What follows them means nothing.
type misses [64 + rowBytes]byte

// eachPlane yields the planes of b, each with the one to guess it from.
func (b *block) eachPlane(yield func(plane, earlier *row) bool) {
	var latest [1 + labelBits]*row
	for i := range latest {
		latest[i] = &noPositions
	}
	rest := b.planes
	for _, s := range b.shapes {
		for bit := range label(s).all {
			if !yield(&rest[0], latest[bit]) {
				return
			}
			latest[bit], rest = &rest[0], rest[1:]
		}
	}
}

var noPositions row

func (b *block) encode(data []byte) []byte {
	for _, s := range b.shapes {
		data = order.AppendUint16(data, uint16(s))
	}
	var w window
	var differences row
	for plane, earlier := range b.eachPlane {
		*w.plane(), *w.earlier() = *plane, *earlier
		data = slices.Grow(data, planeHeadBytes+len(misses{}))
		room := data[len(data):cap(data)]
		w.guess((*choices)(room), &differences)
		missed := differences.whiteSquares()
		order.PutUint64(room[len(choices{}):], missed)
		data = data[:len(data)+planeHeadBytes+differences.squeeze((*misses)(room[planeHeadBytes:]), missed)]
	}
	return data
}

var errBadBlock = errors.New("a block does not hold its rows")

func decodeBlock(data []byte) (*block, error) {
	b, data, ok := cutShapes(data)
	if !ok {
		return nil, errBadBlock
	}
	var w window
	var padded [planeHeadBytes + len(misses{})]byte
	for plane, earlier := range b.eachPlane {
		next := data
		if len(next) < len(padded) {
			copy(padded[:], data)
			next = padded[:]
		}
		*w.plane(), *w.earlier() = row{}, *earlier
		size := planeHeadBytes + w.plane().spread((*misses)(next[planeHeadBytes:]), order.Uint64(next[len(choices{}):]))
		if size > len(data) {
			return nil, errBadBlock
		}
		w.restore((*choices)(next))
		*plane, data = *w.plane(), data[size:]
	}
	if len(data) > 0 {
		return nil, errBadBlock
	}
	return b, nil
}

// cutShapes returns an empty block of the shapes that data begins with, and the rest.
func cutShapes(data []byte) (b *block, rest []byte, ok bool) {
	if len(data) < shapesBytes {
		return nil, nil, false
	}
	var shapes [blockRows]shape
	for i := range shapes {
		if shapes[i] = shape(order.Uint16(data[2*i:])); !shapes[i].isValid() {
			return nil, nil, false
		}
	}
	return newBlock(shapes), data[shapesBytes:], true
}

// restore turns the plane's differences from its guesses into the plane.
func (w *window) restore(chosen *choices) {
	at := uint8(planeStart)
	for _, four := range chosen {
		w[at] ^= w[at-guessDistances[four&3]]
		w[at+1] ^= w[at+1-guessDistances[four>>2&3]]
		w[at+2] ^= w[at+2-guessDistances[four>>4&3]]
		w[at+3] ^= w[at+3-guessDistances[four>>6]]
		at += 4
	}
}

// guessPortable chooses for each word of the plane the last of the guesses that miss
// the fewest bytes, and sets differences to the XOR of the two.
func (w *window) guessPortable(chosen *choices, differences *row) {
	*chosen = choices{}
	for i, word := range w.plane() {
		at, best := uint8(planeStart+i), 0
		for choice, distance := range &guessDistances {
			best = max(best, (8-bits.OnesCount64(fullBytes(word^w[at-distance])))<<2|choice)
		}
		chosen[i/4] |= byte(best&3) << (i % 4 * 2)
		differences[i] = word ^ w[at-guessDistances[best&3]]
	}
}

// fullBytes returns the lowest bit of each byte of word that is not zero.
func fullBytes(word uint64) uint64 {
	const low = 0x7f * fileA
	return (word&low + low | word) >> 7 & fileA
}

// squeezePortable stores some words of r, and returns how many bytes they take.
func (r *row) squeezePortable(to *misses, words uint64) int {
	masks, end := to[:], bits.OnesCount64(words)
	for i := range game.SquareSet(words).All() {
		var mask byte
		for full := fullBytes(r[i]); full != 0; full &= full - 1 {
			shift := bits.TrailingZeros64(full)
			to[end], mask, end = byte(r[i]>>shift), mask|1<<(shift/8), end+1
		}
		masks[0], masks = mask, masks[1:]
	}
	return end
}

// spreadPortable is the inverse of squeezePortable.
func (r *row) spreadPortable(from *misses, words uint64) int {
	masks, end := from[:], bits.OnesCount64(words)
	for i := range game.SquareSet(words).All() {
		var word uint64
		for mask := masks[0]; mask != 0; mask &= mask - 1 {
			word, end = word|uint64(from[end])<<(8*bits.TrailingZeros8(mask)), end+1
		}
		r[i], masks = word, masks[1:]
	}
	return end
}
