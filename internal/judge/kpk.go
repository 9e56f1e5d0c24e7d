package judge

import (
	"bytes"
	"fmt"
	"io"

	"github.com/crosscheck/crosscheck/internal/contest"
	"github.com/crosscheck/crosscheck/internal/solve"
)

type positionJudge struct{ solver *solve.Solver }

func (j positionJudge) load(file string, input io.Reader) (Key, error) {
	// Growing these as they fill would take as long as solving.
	key := positionKey{make([]contest.Placement, 0, contest.Placements), make([]contest.Answer, 0, contest.Placements)}
	err := contest.ReadPositions(file, input, func(p contest.Placement) error {
		answer, err := j.solver.Answer(p)
		key.positions, key.answers = append(key.positions, p), append(key.answers, answer)
		return err
	})
	if err != nil {
		return nil, err
	}
	return key, nil
}

type positionKey struct {
	positions []contest.Placement
	answers   []contest.Answer
}

func (k positionKey) Check(output io.Reader) (Ruling, error) {
	given, err := contest.ReadAnswers(output, len(k.answers))
	return rule(len(k.answers), given, err, func(i int, answer contest.Answer) (string, error) {
		if answer == k.answers[i] {
			return "", nil
		}
		return fmt.Sprintf("%v: expected %v, found %v", k.positions[i], k.answers[i], answer), nil
	})
}

func (k positionKey) Solution() ([]byte, error) {
	var text bytes.Buffer
	err := contest.WriteAnswers(&text, k.answers)
	return text.Bytes(), err
}
