package epd

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/oracle"
)

// A judge weighs the claims of one line. Its methods return why a claim is wrong,
// or "" if it is right.
type judge struct {
	referee  *oracle.Referee
	probe    report.Probe
	position game.Position
	value    game.Value
	moves    []report.Choice // best first

	// timed is set if the line gives a distance, so that a slower win is wrong too.
	timed bool
}

func newJudge(referee *oracle.Referee, probe report.Probe, line Line) (*judge, error) {
	value, err := probe(line.Position)
	if err != nil {
		return nil, err
	}
	moves, err := report.Rank(referee, line.Position, probe)
	return &judge{referee, probe, line.Position, value, moves, slices.ContainsFunc(line.Claims, Claim.isMate)}, err
}

func (j *judge) weigh(c Claim) (string, error) {
	switch {
	case c.isMate():
		return j.mate(c.Mate), nil
	case c.Opcode == variation:
		return j.variation(c.Moves)
	}
	for _, text := range c.Moves {
		move, err := notation.ParseMove(j.referee, j.position, text)
		if err != nil {
			return err.Error(), nil
		}
		choice := j.moves[slices.IndexFunc(j.moves, func(c report.Choice) bool { return c.Move == move })]
		switch {
		case c.Opcode == avoidMove && choice.Value == j.value:
			return fmt.Sprintf("%s is a %v, and no move is better", choice.SAN, choice.Value), nil
		case c.Opcode == bestMove && !j.keeps(j.value, choice.Value):
			return fmt.Sprintf("%s is a %v, but %s is a %v", choice.SAN, choice.Value, j.moves[0].SAN, j.value), nil
		}
	}
	return "", nil
}

// keeps reports whether a move's value is as good as the line asks for.
func (j *judge) keeps(best, move game.Value) bool {
	return move == best || !j.timed && move.Result == best.Result
}

func (j *judge) mate(claimed int) string {
	switch moves := solver.MateScore(j.value); {
	case j.value.Result == game.Draw:
		return "it is a draw"
	case moves == claimed:
		return ""
	case j.value.Result == game.Win:
		return fmt.Sprintf("%v mates in %d", j.position.Turn(), moves)
	default:
		return fmt.Sprintf("%v is mated in %d", j.position.Turn(), -moves)
	}
}

func (j *judge) variation(texts []string) (string, error) {
	p, best := j.position, j.value
	for i, text := range texts {
		move, err := notation.ParseMove(j.referee, p, text)
		if err != nil {
			return fmt.Sprintf("at ply %d, %v", i+1, err), nil
		}
		choice, err := solver.Choose(j.referee, p, move, j.probe)
		if err != nil {
			return "", err
		}
		if !j.keeps(best, choice.Value) {
			return fmt.Sprintf("at ply %d, %s is a %v, but %v has a %v", i+1, strings.TrimSpace(text), choice.Value, p.Turn(), best), nil
		}
		p = choice.Next
		if best, err = j.probe(p); err != nil {
			return "", err
		}
	}
	return "", nil
}
