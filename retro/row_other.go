//go:build !amd64 || purego

package retro

import "github.com/crosscheck/crosscheck/game"

func (r *row) combine(a, b *row, invert uint64) bool {
	return r.combinePortable(a, b, invert)
}

func (r *row) split(other, rest *row) (kept, moved bool) { return r.splitPortable(other, rest) }
func (r record) decode(sheet *game.BitSheet)             { r.decodePortable(sheet) }
func (r *row) add(other *row)                            { r.addPortable(other) }
func (r *row) toggle(other *row)                         { r.togglePortable(other) }
func (r *row) count() int                                { return r.countPortable() }
func (r *row) whiteSquares() uint64                      { return r.whiteSquaresPortable() }
func (r *row) addLinked(rows []row, links []link)        { r.addLinkedPortable(rows, links) }
func (r *row) addBlackLinked(rows []row, links []link)   { r.addBlackLinkedPortable(rows, links) }
func (r *row) addWhiteSteps(source *row)                 { r.addWhiteStepsPortable(source) }
func (r *row) addImage(source *row, g symmetry)          { r.addImagePortable(source, g) }
func (r *row) swapKings()                                { r.swapKingsPortable() }
func (r *row) prefetch()                                 {}
func prefetchAll[T any]([]T)                             {}

func (w *window) guess(chosen *choices, differences *row) { w.guessPortable(chosen, differences) }
func (r *row) squeeze(to *misses, words uint64) int       { return r.squeezePortable(to, words) }
func (r *row) spread(from *misses, words uint64) int      { return r.spreadPortable(from, words) }
