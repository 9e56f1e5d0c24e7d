package retro

import (
	"unsafe"

	"github.com/crosscheck/crosscheck/game"
)

// A schedule holds the wins or the losses of some exits, sorted by distance, so
// that a ply reads only what it releases.
type schedule struct {
	byPly []*page
}

// A page is part of what one ply releases, as words of rows.
type page struct {
	next   *page
	len    int
	places [pageWords]uint32 // 64 times the exit's id, plus the white king's square
	words  [pageWords]uint64
}

// pageWords makes a page nearly 2 KiB.
const pageWords = 168

func (p *page) prefetch() {
	if p != nil {
		prefetchAll(unsafe.Slice(p, 1))
	}
}

// A pagePool keeps the pages that have been released, for the next slice.
type pagePool struct{ free *page }

func (pool *pagePool) new(next *page) *page {
	p := pool.free
	if p == nil {
		return &page{next: next}
	}
	pool.free, p.next, p.len = p.next, next, 0
	pool.free.prefetch()
	return p
}

// add schedules some positions of an exit for a ply.
func (s *schedule) add(ply, id int, positions *row, pool *pagePool) {
	for len(s.byPly) <= ply {
		s.byPly = append(s.byPly, nil)
	}
	p := s.byPly[ply]
	for white := range game.SquareSet(positions.whiteSquares()).All() {
		if p == nil || p.len == pageWords {
			p = pool.new(p)
			s.byPly[ply] = p
		}
		p.places[p.len], p.words[p.len] = uint32(id)*64+uint32(white), positions[white%64]
		p.len++
	}
}

// release flips in rows the positions of a ply, and marks those rows as due on the
// next. It reports whether there were any.
func (s *schedule) release(ply int, rows []row, due []uint16, pool *pagePool) bool {
	if ply >= len(s.byPly) || s.byPly[ply] == nil {
		return false
	}
	for p := s.byPly[ply]; p != nil; {
		p.next.prefetch()
		for i, place := range p.places[:p.len] {
			rows[place/64][place%64] ^= p.words[i]
			due[place/64] = uint16(ply + 1)
		}
		p, p.next, pool.free = p.next, pool.free, p
	}
	if s.byPly[ply] = nil; ply == len(s.byPly)-1 {
		s.byPly = s.byPly[:0]
	}
	return true
}

func (s *schedule) isEmpty() bool { return len(s.byPly) == 0 }
