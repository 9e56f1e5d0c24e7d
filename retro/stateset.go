package retro

import (
	"hash/maphash"
	"iter"
	"runtime"
	"slices"
	"unsafe"
)

// A stateSet numbers states from 0. It takes a fraction of the memory of a map.
type stateSet[S comparable] struct {
	pagedList[S]
	seed maphash.Seed

	// index is a hash table with linear probing. The low bits of a slot hold a state's
	// number plus one, and those that no number needs hold a part of its hash.
	index []uint32
}

func newStateSet[S comparable]() stateSet[S] {
	return stateSet[S]{seed: maphash.MakeSeed(), index: make([]uint32, 16)}
}

// probe returns the slot that holds s or is free for it, and the part of its hash.
func (set *stateSet[S]) probe(s S) (slot *uint32, tag uint32) {
	hash, mask := maphash.Comparable(set.seed, s), uint32(len(set.index)-1)
	tag = uint32(hash) &^ mask
	for i := uint32(hash); ; i++ {
		slot = &set.index[i&mask]
		if *slot == 0 || *slot&^mask == tag && *set.at(int(*slot - tag - 1)) == s {
			return slot, tag
		}
	}
}

func (set *stateSet[S]) find(s S) (n int, ok bool) {
	slot, tag := set.probe(s)
	return int(*slot - tag - 1), *slot != 0
}

func (set *stateSet[S]) add(s S) (n int, isNew bool) {
	slot, tag := set.probe(s)
	if *slot != 0 {
		return int(*slot - tag - 1), false
	}
	set.append(s)
	*slot = tag + uint32(set.len)
	if set.len > len(set.index)/4*3 {
		set.index = make([]uint32, 2*len(set.index))
		prepareMemory(set.index)
		for n, s := range set.prefetched(set.pages...) {
			slot, tag := set.probe(s)
			*slot = tag + uint32(n+1)
		}
	}
	return set.len - 1, true
}

// prefetched counts off the states of some lists. It reads their slots ahead, many at once
// and with no branch between them, so that the cache misses of their probes overlap.
func (set *stateSet[S]) prefetched(lists ...[]S) iter.Seq2[int, S] {
	return func(yield func(int, S) bool) {
		var hashes [64]uint32
		n := 0
		for _, list := range lists {
			for states := range slices.Chunk(list, len(hashes)) {
				for i, s := range states {
					hashes[i] = uint32(maphash.Comparable(set.seed, s))
				}
				sum := uint32(0)
				for _, hash := range hashes[:len(states)] {
					sum += set.index[hash&uint32(len(set.index)-1)]
				}
				runtime.KeepAlive(sum)
				for _, s := range states {
					if !yield(n, s) {
						return
					}
					n++
				}
			}
		}
	}
}

func (set *stateSet[S]) bytes() int64 { return set.pagedList.bytes() + 4*int64(len(set.index)) }

// A pagedList grows without being copied, and so never needs its memory twice.
type pagedList[T any] struct {
	pages [][]T
	len   int
}

const pageBits = 14

func (l *pagedList[T]) at(i int) *T { return &l.pages[i>>pageBits][i&(1<<pageBits-1)] }

func (l *pagedList[T]) append(element T) {
	last := l.len >> pageBits
	if last == len(l.pages) {
		// The first page starts small, as most games that a fuzzer makes are.
		l.pages = append(l.pages, make([]T, 0, min(l.len+8, 1<<pageBits)))
	}
	l.pages[last] = append(l.pages[last], element)
	l.len++
}

func (l *pagedList[T]) bytes() int64 { return int64(l.len) * int64(unsafe.Sizeof(*new(T))) }
