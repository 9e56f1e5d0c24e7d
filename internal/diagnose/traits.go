package diagnose

import "fmt"

// A span is the least and the most of some numbers.
type span struct {
	least, most int
	count       int64
}

func (s span) String() string {
	if s.least == s.most {
		return fmt.Sprint(s.least)
	}
	return fmt.Sprintf("%d to %d", s.least, s.most)
}

func (s *span) add(n int) {
	if s.count++; s.count == 1 {
		s.least, s.most = n, n
	}
	s.least, s.most = min(s.least, n), max(s.most, n)
}

// sentences collects the statements that hold of each of so many wrong answers.
type sentences struct {
	count int64
	said  []string
}

// sayIf says nothing of a single wrong answer, which the report shows whole.
func (s *sentences) sayIf(holds bool, sentence string) {
	if holds && s.count > 1 {
		s.said = append(s.said, sentence)
	}
}

func (s *sentences) always(of span) bool   { return of.count == s.count }
func (s *sentences) constant(of span) bool { return s.always(of) && of.least == of.most }
