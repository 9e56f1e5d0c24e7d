package contest

import (
	"errors"
	"fmt"
	"strconv"
)

// A caseCounter holds the cases of an input to its count, if it has one, and to a limit.
type caseCounter struct {
	*scanner
	noun      string // what the cases are, in the plural
	most      int
	count     int
	countLine int // 0 if there is no count
	seen      int
}

func (t *caseCounter) expect(count, line int) error {
	if count > t.most {
		return t.errorf(line, "the count is %d, and the limit is %d %s", count, t.most, t.noun)
	}
	t.count, t.countLine, t.most = count, line, count
	return nil
}

// add counts a case that starts on the given line.
func (t *caseCounter) add(line int) error {
	if t.seen++; t.seen > t.most {
		return t.excess(line)
	}
	return nil
}

func (t *caseCounter) excess(line int) error {
	if t.countLine != 0 {
		return t.errorf(line, "there are more %s than the count of %d on line %d", t.noun, t.count, t.countLine)
	}
	return t.errorf(line, "there are more %s than the limit of %d", t.noun, t.most)
}

func (t *caseCounter) finish() error {
	switch {
	case t.seen < t.count:
		return t.errorf(t.countLine, "the count is %d, but the %s end after %d", t.count, t.noun, t.seen)
	case t.seen == 0:
		return t.errorf(t.wordLine, "there are no %s", t.noun)
	}
	return t.failure()
}

func parseNumber(word []byte) (int, error) {
	n, err := strconv.ParseInt(string(word), 10, 32)
	switch {
	case n < 0:
		return 0, fmt.Errorf("%s is negative", word)
	case errors.Is(err, strconv.ErrRange):
		return 0, fmt.Errorf("%s is too large", word)
	case err != nil || len(word) >= maxWord:
		return 0, fmt.Errorf("%q is not a whole number", word)
	}
	return int(n), nil
}
