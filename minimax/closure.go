package minimax

import "github.com/crosscheck/crosscheck/game"

// proveHeld tries to prove that the defender never loses from root, by closing
// a set of positions around it. The set holds every move of the attacker and, at
// each of the defender's turns, the move that the search has found to last
// longest. If it closes with no loss inside, the defender can stay there until
// a position repeats, and only then is anything stored.
func (s *search) proveHeld(root node, defender game.Color) {
	set, closed := s.enclose(root, defender)
	for _, n := range set {
		s.enclosed[n] = false
		switch {
		case !closed:
		case s.keys[n].turn() == defender:
			s.bounds[n].lower = max(s.bounds[n].lower, draw)
		default:
			s.bounds[n].upper = min(s.bounds[n].upper, draw)
		}
	}
}

// enclose gathers the set, less the positions already proved safe. It goes depth
// first, so as to meet a loss or the search's horizon early if there is one.
func (s *search) enclose(root node, defender game.Color) (set []node, closed bool) {
	s.enclosed = append(s.enclosed, make([]bool, len(s.keys)-len(s.enclosed))...)
	pending := append(s.nodes[:0], root)
	defer func() { s.nodes = pending }()
	for len(pending) > 0 {
		n := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		defending := s.keys[n].turn() == defender
		b := s.bounds[n]
		if !defending {
			b = bounds{-b.upper, -b.lower}
		}
		if b.lower >= draw || s.enclosed[n] {
			continue
		}
		next := s.next(n)
		if b.upper < draw || len(next) == 0 || !s.spend(1) {
			return set, false
		}
		s.enclosed[n], set = true, append(set, n)
		if !defending {
			pending = append(pending, next...)
		} else if refuge := s.tighten(n, next, draw+1); refuge != 0 {
			pending = append(pending, refuge)
		} else {
			return set, false
		}
	}
	return set, true
}
