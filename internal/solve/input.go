package solve

import (
	"cmp"
	"context"
	"io"

	"golang.org/x/sync/errgroup"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/contest"
)

// Reading a position takes about as long as looking it up, so the two run side by
// side, and pass a few batches round.
const (
	batchSize = 4096
	batches   = 4
)

type batch []query

type query struct {
	position game.Position
	line     int
}

// AnswerAll answers a whole input, or none of it: the error is that of the first
// bad line. It keeps one byte for each position.
func (s *Solver) AnswerAll(file string, input io.Reader) ([]contest.Answer, error) {
	// Each channel has room for every batch, so no send waits.
	read, free := make(chan batch, batches), make(chan batch, batches)
	for range batches {
		free <- make(batch, 0, batchSize)
	}
	var answers []contest.Answer
	solving, stopped := errgroup.WithContext(context.Background())
	solving.Go(func() (err error) {
		answers, err = s.answerBatches(file, read, free)
		return err
	})
	readErr := readBatches(stopped, file, input, read, free)
	if err := cmp.Or(solving.Wait(), readErr); err != nil {
		return nil, err
	}
	return answers, nil
}

func readBatches(ctx context.Context, file string, input io.Reader, read chan<- batch, free <-chan batch) error {
	defer close(read)
	b := <-free
	err := contest.ScanPositions(file, input, func(p game.Position, line int) error {
		if b = append(b, query{p, line}); len(b) < batchSize {
			return nil
		}
		read <- b
		select {
		case b = <-free:
			return nil
		case <-ctx.Done():
			b = nil
			return ctx.Err()
		}
	})
	if len(b) > 0 {
		read <- b
	}
	return err
}

func (s *Solver) answerBatches(file string, read <-chan batch, free chan<- batch) ([]contest.Answer, error) {
	answers := make([]contest.Answer, 0, contest.Placements)
	for b := range read {
		if len(answers) == cap(answers) {
			// Room that is never written to takes no memory, unlike repeated copies.
			answers = append(make([]contest.Answer, 0, contest.MaxPositions), answers...)
		}
		for _, q := range b {
			answer, err := s.Answer(q.position)
			if err != nil {
				return nil, contest.Blame(file, q.line, q.position, err)
			}
			answers = append(answers, answer)
		}
		free <- b[:0]
	}
	return answers, nil
}
