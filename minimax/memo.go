package minimax

import (
	"math/bits"
	"slices"
)

// A node is a position's number in a memo. Zero is none.
type node uint32

// A memo holds the positions that searches have met: their bounds and, once
// they have been expanded, their successors. Nothing leads back from a position
// to those before it.
type memo struct {
	// By node. Bounds are kept apart because the search reads little else.
	keys   []key
	bounds []bounds
	spans  []span

	successors []node
	index      []node // a hash table with linear probing, at most half full

	sink men // keeps the compiler from dropping the reads of prefetch
}

// A span locates a node's successors. It is zero until the node is expanded.
type span struct {
	start, end uint32
}

func newMemo() memo {
	return memo{keys: []key{{}}, bounds: []bounds{{}}, spans: []span{{}}, index: make([]node, 1<<6)}
}

// size returns the bytes in use.
func (m *memo) size() int { return 28*len(m.keys) + 4*len(m.successors) + 4*len(m.index) }

// home returns the place in the index where the probe for k starts.
func (m *memo) home(k key) int {
	const golden = 0x9e3779b97f4a7c15
	i, _ := bits.Mul64((uint64(k.men)^uint64(k.rights)<<32)*golden, uint64(len(m.index)))
	return int(i)
}

// slot returns the place in the index that holds the node of k, or would.
func (m *memo) slot(k key) *node {
	i := m.home(k)
	for m.index[i] != 0 && m.keys[m.index[i]] != k {
		i = (i + 1) & (len(m.index) - 1)
	}
	return &m.index[i]
}

// prefetch reads what the probes for some keys will read first. With no branch
// between them, the cache misses overlap.
func (m *memo) prefetch(keys []key) {
	var sum men
	for _, k := range keys {
		sum += m.keys[m.index[m.home(k)]].men
	}
	m.sink = sum
}

// find returns the node of k, or zero.
func (m *memo) find(k key) node { return *m.slot(k) }

// intern returns the node of k. If it is not known already, the caller must set
// its bounds.
func (m *memo) intern(k key) (n node, known bool) {
	slot := m.slot(k)
	if *slot != 0 {
		return *slot, true
	}
	n = node(len(m.keys))
	*slot = n
	m.keys, m.bounds, m.spans = append(m.keys, k), append(m.bounds, bounds{}), append(m.spans, span{})
	if 2*len(m.keys) >= len(m.index) {
		m.grow()
	}
	return n, false
}

// grow doubles the room for nodes. Append alone would copy far more often.
func (m *memo) grow() {
	room := len(m.keys)
	m.keys, m.bounds, m.spans = slices.Grow(m.keys, room), slices.Grow(m.bounds, room), slices.Grow(m.spans, room)
	m.index = make([]node, 2*len(m.index))
	for n := 1; n < len(m.keys); n++ {
		i := m.home(m.keys[n])
		for m.index[i] != 0 {
			i = (i + 1) & (len(m.index) - 1)
		}
		m.index[i] = node(n)
	}
}

// link records the successors of n.
func (m *memo) link(n node, successors []node) {
	start := len(m.successors)
	if start+len(successors) > cap(m.successors) {
		m.successors = slices.Grow(m.successors, start)
	}
	m.successors = append(m.successors, successors...)
	m.spans[n] = span{uint32(start), uint32(len(m.successors))}
}

// next returns the successors of n: none, until they are linked.
func (m *memo) next(n node) []node { return m.successors[m.spans[n].start:m.spans[n].end] }
