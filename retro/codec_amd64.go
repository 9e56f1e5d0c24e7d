//go:build !purego

package retro

func (w *window) guess(chosen *choices, differences *row) {
	if hasAVX2 {
		guessAVX2(w, chosen, differences)
	} else {
		w.guessPortable(chosen, differences)
	}
}

func (r *row) squeeze(to *misses, words uint64) int {
	if hasAVX2 {
		return squeezeAVX2(r, to, words, &squeezings)
	}
	return r.squeezePortable(to, words)
}

func (r *row) spread(from *misses, words uint64) int {
	if hasAVX2 {
		return spreadAVX2(r, from, words, &spreadings)
	}
	return r.spreadPortable(from, words)
}

// shuffles say, by a mask of bytes, where each byte of a word comes from.
type shuffles [256][8]byte

// These bring the bytes of a mask together, and back.
var squeezings, spreadings = func() (together, apart shuffles) {
	const zero = 0x80
	for mask := range 256 {
		var n byte
		for i := range byte(8) {
			if apart[mask][i] = zero; mask>>i&1 != 0 {
				together[mask][n], apart[mask][i] = i, n
				n++
			}
		}
	}
	return together, apart
}()

//go:noescape
func guessAVX2(w *window, chosen *choices, differences *row)

//go:noescape
func squeezeAVX2(r *row, to *misses, words uint64, by *shuffles) int

//go:noescape
func spreadAVX2(r *row, from *misses, words uint64, by *shuffles) int
