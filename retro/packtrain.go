package retro

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// An event is a token in a situation.
type event uint32

func newEvent(situation uint64, t token) event { return event(situation%situations)<<8 | event(t) }

func (e event) situation() int { return int(e >> 8 % situations) }
func (e event) token() token   { return token(e) }

// A sample counts the events of some rows.
type sample struct {
	likely [situations]uint32 // most are these, and a map would be slow
	others map[event]uint32
}

func (s *sample) add(strips [][8]event) {
	for _, events := range strips {
		for _, e := range events {
			if e.token() == fromLikely {
				s.likely[e.situation()]++
			} else {
				s.others[e]++
			}
		}
	}
}

// A tally is what a sample has of one situation.
type tally struct {
	situation int
	total     float64
	counts    []tokenCount // fromLikely first
}

type tokenCount struct {
	token token
	n     float32
}

// tallies leaves out the illegal positions. The hardest to guess come first.
func (s *sample) tallies() (all []tally) {
	others := slices.Sorted(maps.Keys(s.others))
	for situation := 1; situation < situations; situation++ {
		t := tally{situation, float64(s.likely[situation]), []tokenCount{{fromLikely, float32(s.likely[situation])}}}
		for ; len(others) > 0 && others[0].situation() == situation; others = others[1:] {
			n := s.others[others[0]]
			t.total, t.counts = t.total+float64(n), append(t.counts, tokenCount{others[0].token(), float32(n)})
		}
		if t.total > 0 {
			all = append(all, t)
		}
	}
	ease := func(t tally) float64 { return (float64(t.counts[0].n) + 0.5) / (t.total + 1) }
	slices.SortStableFunc(all, func(a, b tally) int { return cmp.Compare(ease(a), ease(b)) })
	return all
}

// The situations that a sample has too little of share a code.
const (
	rareCode    = 1
	rareBelow   = 8
	trainRounds = 8
)

// train gives situations whose tokens are alike one code, by k-means, and returns
// about how many bits the sample takes.
func (m *model) train(s *sample) (size float64) {
	tallies := s.tallies()
	for situation := 1; situation < situations; situation++ {
		m.codeOf[situation] = rareCode
	}
	for i, t := range tallies {
		if t.total >= rareBelow {
			m.codeOf[t.situation] = uint8(rareCode + 1 + i*(modelCodes-rareCode-1)/len(tallies))
		}
	}
	for range trainRounds {
		costs := m.fitCodes(tallies)
		size = 0
		for _, t := range tallies {
			var sums [modelCodes]float32
			for _, c := range t.counts {
				for i, cost := range &costs[c.token] {
					sums[i] += c.n * cost
				}
			}
			if t.total >= rareBelow {
				m.codeOf[t.situation] = uint8(rareCode + slices.Index(sums[rareCode:], slices.Min(sums[rareCode:])))
			}
			size += float64(sums[m.codeOf[t.situation]])
		}
	}
	m.fitCodes(tallies)
	for i := range m.codes {
		m.codes[i].init(&m.shares[i])
	}
	return size
}

// fitCodes sets each code's shares to suit its situations, and returns the bits that
// each token then takes in each code.
func (m *model) fitCodes(tallies []tally) *[256][modelCodes]float32 {
	var counts [modelCodes][256]float64
	for _, t := range tallies {
		for _, c := range t.counts {
			counts[m.codeOf[t.situation]][c.token] += float64(c.n)
		}
	}
	m.shares[0] = shares{fromLikely: states}
	costs := new([256][modelCodes]float32)
	for i := rareCode; i < modelCodes; i++ {
		m.shares[i] = sharesOf(&counts[i])
		for t, share := range m.shares[i] {
			costs[t][i] = float32(stateBits - math.Log2(cmp.Or(float64(share), float64(m.shares[i][escape])/256)))
		}
	}
	return costs
}
