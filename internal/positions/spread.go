package positions

import (
	"cmp"
	"maps"
	"slices"

	"github.com/crosscheck/crosscheck/game"
)

// fairScan is how many layouts are searched for the rarest values, before commoner
// ones may take their places. It covers every ending of four men.
const fairScan = 1 << 16

var results = [...]game.Result{game.Win, game.Draw, game.Loss}

// A quota holds, for each result and distance, how many more positions may be taken.
type quota map[game.Result][]int

// A source is a layout that may have more positions to give.
type source struct {
	game.Layout
	used []kings
}

// spread adds count positions, in equal shares for the wanted values. It takes few
// from each layout and then goes round again, so that the men stand everywhere.
func (s *sampler) spread(count int, wanted func(game.Value) bool, theme Theme) {
	supply := s.supply(wanted)
	open := s.shares(supply, count)
	goal := len(s.chosen) + count
	perVisit := 1 + count>>s.layoutBits()
	var sheet game.BitSheet
	visit := func(from *source) (gave bool) {
		s.read(&sheet, from.Layout)
		for _, k := range from.used {
			exclude(&sheet, k)
		}
		for taken := 0; taken < perVisit && len(s.chosen) < goal; {
			k, ok := s.pickOpen(&sheet, open)
			if !ok {
				return taken > 0
			}
			if v := sheet.Value(k.white, k.black); s.add(s.place(from.Layout, k), v, theme) {
				open[v.Result][v.Plies]--
				taken++
			}
			exclude(&sheet, k)
			from.used = append(from.used, k)
		}
		return true
	}
	scan := func(limit int) {
		var sources []*source
		for at := range s.layouts() {
			if limit--; limit < 0 || len(s.chosen) >= goal || open.spent() {
				break
			}
			if from := (&source{Layout: at}); visit(from) {
				sources = append(sources, from)
			}
		}
		for len(sources) > 0 && len(s.chosen) < goal {
			sources = slices.DeleteFunc(sources, func(from *source) bool { return !visit(from) })
		}
	}
	scan(max(fairScan, count))
	open = s.supply(wanted)
	scan(1 << s.layoutBits())
}

// supply counts the wanted positions that have not been chosen.
func (s *sampler) supply(wanted func(game.Value) bool) quota {
	longest := max(s.summaries[0].Longest, s.summaries[1].Longest)
	q := quota{game.Win: make([]int, longest+1), game.Draw: {0}, game.Loss: make([]int, longest+1)}
	count := func(v game.Value, n int64) {
		over := v.Result != game.Draw && v.Plies == 0
		if wanted(v) && !(over && s.options.Playable) {
			q[v.Result][v.Plies] += int(n)
		}
	}
	for _, summary := range s.summaries {
		count(game.Value{Result: game.Draw}, summary.Draws)
		for _, bucket := range summary.Histogram {
			count(game.Value{Result: game.Win, Plies: bucket.Plies}, bucket.Wins)
			count(game.Value{Result: game.Loss, Plies: bucket.Plies}, bucket.Losses)
		}
	}
	for _, p := range s.chosen {
		// A table's summary leaves out the positions with rights.
		if _, enPassant := p.EnPassant(); !enPassant {
			count(p.Value, -1)
		}
	}
	return q
}

// shares divides count among the results, and each result's among its distances.
func (s *sampler) shares(supply quota, count int) quota {
	totals := make([]int, len(results))
	for i, result := range results {
		for _, n := range supply[result] {
			totals[i] += n
		}
	}
	shares := quota{}
	for i, share := range s.divide(count, totals) {
		shares[results[i]] = s.divide(share, supply[results[i]])
	}
	return shares
}

// divide splits count as evenly as the limits allow. Chance decides who gets what
// does not divide.
func (s *sampler) divide(count int, limits []int) []int {
	shares := make([]int, len(limits))
	order := s.random.Perm(len(limits))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(min(limits[a], count), min(limits[b], count)) })
	for done, i := range order {
		left := len(order) - done
		shares[i] = count / left
		if s.random.IntN(left) < count%left {
			shares[i]++
		}
		shares[i] = min(shares[i], limits[i])
		count -= shares[i]
	}
	return shares
}

func (q quota) spent() bool {
	for distances := range maps.Values(q) {
		if anyOpen(distances, 0, len(distances)) {
			return false
		}
	}
	return true
}

func anyOpen(distances []int, from, to int) bool {
	from, to = min(from, len(distances)), min(to, len(distances))
	return slices.ContainsFunc(distances[from:to], func(n int) bool { return n > 0 })
}

func exclude(sheet *game.BitSheet, k kings) {
	remove(&sheet.Wins, k)
	remove(&sheet.Draws, k)
	remove(&sheet.Losses, k)
}

// pickOpen returns a random placement on the sheet whose value is open.
func (s *sampler) pickOpen(sheet *game.BitSheet, open quota) (kings, bool) {
	sets := [...]*game.KingSet{&sheet.Wins, &sheet.Draws, &sheet.Losses}
	first := s.random.IntN(len(results))
	for i := range results {
		i = (first + i) % len(results)
		if k, ok := s.descend(sets[i], sheet.Plies[:sheet.Bits], open[results[i]], 0); ok {
			return k, true
		}
	}
	return kings{}, false
}

// descend halves a set by the highest of the planes left, until its members have
// one open distance. All of them have a distance that begins with the bits of base.
func (s *sampler) descend(set *game.KingSet, planes []game.KingSet, open []int, base int) (kings, bool) {
	if !anyOpen(open, base, base+1<<len(planes)) || *set == (game.KingSet{}) {
		return kings{}, false
	}
	if len(planes) == 0 {
		return pick(s.random, set)
	}
	top := len(planes) - 1
	var halves [2]game.KingSet
	for i, squares := range set {
		halves[0][i], halves[1][i] = squares&^planes[top][i], squares&planes[top][i]
	}
	bit := s.random.IntN(2)
	if k, ok := s.descend(&halves[bit], planes[:top], open, base|bit<<top); ok {
		return k, true
	}
	return s.descend(&halves[1-bit], planes[:top], open, base|(1-bit)<<top)
}
