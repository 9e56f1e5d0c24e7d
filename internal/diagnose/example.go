package diagnose

import "github.com/crosscheck/crosscheck/game"

// An example is a position with the program's answer, and with what each move is
// worth by the scores one ply later.
type example struct {
	*localCheck
	node  node
	p     position
	given score
	unfit bool // the answer does not fit the local check's model

	options   []option // the legal moves
	intoCheck []move
}

type option struct {
	move
	worth score
}

func (v *localCheck) example(n node, unfit bool) *example {
	s := &example{localCheck: v, node: n, p: v.position(n), given: v.given[n], unfit: unfit}
	if v.look == nil {
		return s
	}
	var buffer [32]move
	moves := v.model.moves(buffer[:0], &s.p)
	s.options = make([]option, 0, len(moves))
	for _, mv := range moves {
		if worth := v.model.worth(&s.p, mv, v.look); worth == illegal {
			s.intoCheck = append(s.intoCheck, mv)
		} else {
			s.options = append(s.options, option{mv, v.asGiven(worth)})
		}
	}
	return s
}

// above returns the legal moves that are worth more than a score.
func (s *example) above(floor score) (better []option) {
	for _, o := range s.options {
		if o.worth > floor {
			better = append(better, o)
		}
	}
	return better
}

// best returns the first of the legal moves that are worth the most, if there is one.
func (s *example) best() (best option) {
	for _, o := range s.options {
		if o.worth > best.worth {
			best = o
		}
	}
	return best
}

// decisive returns the moves without which an unfit answer would fit, or a fitting
// position would not.
func (s *example) decisive() []option {
	better, enough := s.above(s.given), s.above(s.given-1)
	givenIfStuck := s.model.withoutMoves(&s.p) == s.given
	switch {
	case !s.unfit && givenIfStuck && len(enough) == len(s.options):
		return nil
	case !s.unfit:
		return enough
	case len(enough) > len(better):
		return better
	case givenIfStuck && len(s.options) > 0:
		return s.options
	}
	return nil
}

// changedBy reports whether one more move, of some worth, would make an unfit answer fit,
// or would make a fitting position unfit.
func (s *example) changedBy(worth score) bool {
	switch worth = s.asGiven(worth); {
	case worth == illegal:
		return false
	case s.unfit:
		return worth == s.given && s.best().worth < worth
	}
	return worth > s.given || len(s.options) == 0 && worth != s.given
}

func (s *example) events(options []option) []event {
	events := make([]event, len(options))
	for i, o := range options {
		events[i] = event{p: &s.p, move: o.move}
	}
	return events
}

func (s *example) after(mv move) position {
	in, n := s.p.play(mv)
	return in.position(n)
}

// checks returns the attacks on a side's king.
func (s *example) checks(p *position, side game.Color) (checks []event) {
	for man, id := range p.in.men {
		if id.color() != side {
			if r := s.model.check(p, man); r != nil {
				checks = append(checks, attackBy(p, man, r))
			}
		}
	}
	return checks
}
