package diagnose

import (
	"slices"

	"github.com/crosscheck/crosscheck/internal/diagnose/changed"
)

// misreported returns the hypotheses of the likeliest misreports.
func (s *search) misreported(current *hypothesis) (hypotheses []*hypothesis) {
	effects := changed.Misreadings(s.Ending)
	if s.Distances {
		effects = append(effects, changed.WrongDistances(changed.LongestOf(s.Given))...)
	}
	v := s.localCheck(current, nil)
	for c := range v.candidates(effects) {
		hypotheses = append(hypotheses, s.extend(current, c.Change))
		break
	}
	missesWins := slices.ContainsFunc(v.unfitSample, func(s *changed.Example) bool { return s.Given == changed.Drawn })
	if c, ok := s.fitHorizon(current, "mate"); ok && missesWins {
		h := s.extend(current, c)
		if hypotheses = append(hypotheses, h); h.exact() {
			return hypotheses
		}
		if !s.Distances && len(s.Men) == 3 && s.Pawn() != changed.Nobody && !current.model.CountsToExit {
			counted := s.extend(current, changed.Change{Effect: changed.CountingToExit, Implied: true})
			if c, ok := s.fitHorizon(counted, "promotion"); ok {
				hypotheses = append(hypotheses, s.extend(counted, c))
			}
		}
	}
	return hypotheses
}

// fitHorizon returns the horizon of the longest win that the program finds, if it
// misses a longer one.
func (s *search) fitHorizon(current *hypothesis, end string) (changed.Change, bool) {
	found, longest := 0, 0
	for n := range s.Size() {
		if modelled := current.table[n]; s.Counts(n) {
			longest = max(longest, modelled.Plies())
			if s.Given[n].Decided() {
				found = max(found, modelled.Plies())
			}
		}
	}
	return changed.Change{Effect: changed.Horizon(found, end)}, 0 < found && found < longest
}
