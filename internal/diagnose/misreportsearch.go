package diagnose

import "slices"

// misreported returns the hypotheses of the likeliest misreports.
func (s *search) misreported(current *hypothesis) (hypotheses []*hypothesis) {
	var effects []selective
	for _, e := range misreadings(s.ending) {
		effects = append(effects, e)
	}
	if s.distances {
		longest := 0
		for _, given := range s.given {
			longest = max(longest, given.plies())
		}
		for _, e := range wrongDistances(longest) {
			effects = append(effects, e)
		}
	}
	v := s.localCheck(current, nil)
	for c := range v.candidates(effects) {
		hypotheses = append(hypotheses, s.extend(current, c.change))
		break
	}
	missesWins := slices.ContainsFunc(v.unfitSample, func(s *example) bool { return s.given == drawn })
	if c, ok := s.fitHorizon(current, "mate"); ok && missesWins {
		h := s.extend(current, c)
		if hypotheses = append(hypotheses, h); h.exact() {
			return hypotheses
		}
		if !s.distances && len(s.men) == 3 && s.pawn() != nobody && !current.model.countsToExit {
			counted := s.extend(current, change{effect: silent{countingToExit}})
			if c, ok := s.fitHorizon(counted, "promotion"); ok {
				hypotheses = append(hypotheses, s.extend(counted, c))
			}
		}
	}
	return hypotheses
}

// silent is a part of a mistake that the words of the next change cover.
type silent struct{ effect }

func (silent) habit(class) string { return "" }

// fitHorizon returns the horizon of the longest win that the program finds, if it
// misses a longer one.
func (s *search) fitHorizon(current *hypothesis, end string) (change, bool) {
	found, longest := 0, 0
	for n := range s.size() {
		if modelled := current.table[n]; s.counts(n) {
			longest = max(longest, modelled.plies())
			if s.given[n].decided() {
				found = max(found, modelled.plies())
			}
		}
	}
	return change{effect: horizon(found, end)}, 0 < found && found < longest
}
