package retro

// A rowPool allocates rows in chunks, which grow with its use.
type rowPool struct {
	chunks    [][]row
	next      int   // the first chunk that has not been begun
	fresh     []row // the rest of the chunk before it
	freed     []*row
	allocated int
	inUse     int
}

const hugePageBytes = 2 << 20

// new returns a row that may hold anything.
func (p *rowPool) new() *row {
	p.inUse++
	if last := len(p.freed) - 1; last >= 0 {
		r := p.freed[last]
		p.freed = p.freed[:last]
		return r
	}
	if len(p.fresh) == 0 {
		if p.next == len(p.chunks) {
			const smallest, largest = 16, 4 * hugePageBytes / rowBytes
			p.chunks = append(p.chunks, newRows(min(max(p.allocated/4, smallest), largest)))
			p.allocated += len(p.chunks[p.next])
		}
		p.fresh, p.next = p.chunks[p.next], p.next+1
	}
	r := &p.fresh[0]
	p.fresh = p.fresh[1:]
	return r
}

func (p *rowPool) clone(r *row) *row {
	clone := p.new()
	*clone = *r
	return clone
}

// free takes back a row, which may have come from another pool.
func (p *rowPool) free(r *row) { p.freed, p.inUse = append(p.freed, r), p.inUse-1 }

// reset takes back all the rows.
func (p *rowPool) reset() { p.next, p.fresh, p.freed, p.inUse = 0, nil, p.freed[:0], 0 }

func newRows(n int) []row {
	rows := make([]row, n)
	prepareMemory(rows)
	return rows
}

// resizedRows returns n rows that may hold anything, in the memory of old if
// they fit.
func resizedRows(old []row, n int) []row {
	if n > cap(old) {
		return newRows(n)
	}
	return old[:n]
}

// cleared returns n zero elements, in the memory of old if they fit.
func cleared[T any](old []T, n int) []T {
	if n > cap(old) {
		return make([]T, n)
	}
	clear(old[:n])
	return old[:n]
}
