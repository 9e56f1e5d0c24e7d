//go:build !amd64 || purego

package retro

func (r *row) combine(invert uint64, other *row, invertOther uint64) bool {
	return r.combinePortable(invert, other, invertOther)
}

func (r *row) toggle(other *row)                         { r.togglePortable(other) }
func (r *row) count() int                                { return r.countPortable() }
func (r *row) addLinked(rows []row, links []link)        { r.addLinkedPortable(rows, links) }
func (r *row) addBlackSteps(source *row, squares uint64) { r.addBlackStepsPortable(source, squares) }
func (r *row) addWhiteSteps(source *row)                 { r.addWhiteStepsPortable(source) }
func (r *row) addImage(source *row, g symmetry)          { r.addImagePortable(source, g) }
