package changed

import "github.com/crosscheck/crosscheck/game"

// An Example is a position with the program's answer, and with what each move is
// worth by the scores one ply later.
type Example struct {
	*View
	Node  Node
	P     Position
	Given Score
	unfit bool // the answer does not fit the view's model

	Options   []Option // the legal moves
	intoCheck []Move
}

type Option struct {
	Move
	Worth Score
}

func (v *View) Example(n Node, unfit bool) *Example {
	s := &Example{View: v, Node: n, P: v.Position(n), Given: v.Given[n], unfit: unfit}
	if v.Look == nil {
		return s
	}
	var buffer [32]Move
	moves := v.Model.Moves(buffer[:0], &s.P)
	s.Options = make([]Option, 0, len(moves))
	for _, mv := range moves {
		if worth := v.Model.worth(&s.P, mv, v.Look); worth == Illegal {
			s.intoCheck = append(s.intoCheck, mv)
		} else {
			s.Options = append(s.Options, Option{mv, v.AsGiven(worth)})
		}
	}
	return s
}

// above returns the legal moves that are worth more than a score.
func (s *Example) above(floor Score) (better []Option) {
	for _, o := range s.Options {
		if o.Worth > floor {
			better = append(better, o)
		}
	}
	return better
}

// Best returns the first of the legal moves that are worth the most, if there is one.
func (s *Example) Best() (best Option) {
	for _, o := range s.Options {
		if o.Worth > best.Worth {
			best = o
		}
	}
	return best
}

// decisive returns the moves without which an unfit answer would fit, or a fitting
// position would not.
func (s *Example) decisive() []Option {
	better, enough := s.above(s.Given), s.above(s.Given-1)
	givenIfStuck := s.Model.WithoutMoves(&s.P) == s.Given
	switch {
	case !s.unfit && givenIfStuck && len(enough) == len(s.Options):
		return nil
	case !s.unfit:
		return enough
	case len(enough) > len(better):
		return better
	case givenIfStuck && len(s.Options) > 0:
		return s.Options
	}
	return nil
}

// changedBy reports whether one more move, of some worth, would make an unfit answer fit,
// or would make a fitting position unfit.
func (s *Example) changedBy(worth Score) bool {
	switch worth = s.AsGiven(worth); {
	case worth == Illegal:
		return false
	case s.unfit:
		return worth == s.Given && s.Best().Worth < worth
	}
	return worth > s.Given || len(s.Options) == 0 && worth != s.Given
}

func (s *Example) events(options []Option) []Event {
	events := make([]Event, len(options))
	for i, o := range options {
		events[i] = Event{p: &s.P, Move: o.Move}
	}
	return events
}

func (s *Example) after(mv Move) Position {
	in, n := s.P.Play(mv)
	return in.Position(n)
}

// checks returns the attacks on a side's king.
func (s *Example) checks(p *Position, side game.Color) (checks []Event) {
	for man, id := range p.in.Men {
		if id.color() != side {
			if r := s.Model.check(p, man); r != nil {
				checks = append(checks, attackBy(p, man, r))
			}
		}
	}
	return checks
}
