package harness

import (
	"context"
	"fmt"
)

// orderDependence says how a wrong answer depends on the other queries of its run, or
// returns "" if it was not seen to. It is given the first failure and the smallest.
func (s *session[Q, A]) orderDependence(ctx context.Context, first, smallest trial[Q, A]) (string, error) {
	if s.problem.Varies || smallest.Kind != WrongAnswer {
		return "", nil
	}
	if q := smallest.Queries[smallest.blamed]; len(smallest.Queries) > 1 {
		alone, err := s.try(ctx, batchOf(s.subject, []Q{q}), s.options.Timeout, Shrinking)
		if err != nil {
			return "", err
		}
		if !alone.failed() {
			return fmt.Sprintf("the answer to %s is right when it is asked alone, so it depends on the other cases", s.problem.Query(q)), nil
		}
	}
	if first.phase == LaterPass {
		return fmt.Sprintf("the answer to %s was right in the first order, so it depends on the other cases", s.problem.Query(first.Queries[first.blamed])), nil
	}
	return "", nil
}
