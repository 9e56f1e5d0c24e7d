package diagnose

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/diagnose/changed"
)

// An Ask puts positions of any ending to the program. It returns no values if the
// program cannot answer them, and an error only if the test cannot go on.
type Ask func(ctx context.Context, positions []game.Position) ([]game.Value, error)

// maxAsked bounds the positions beyond the ending that the program is asked about.
const maxAsked = 2_000_000

// exitsOf returns the nodes that have a capture or a promotion which leaves three
// men or more, and marks the positions that those lead to.
func (t *evidence) exitsOf() (leaving []changed.Node, reached map[*changed.Ending][]bool) {
	reached = make(map[*changed.Ending][]bool)
	if len(t.Men) == 3 && !slices.ContainsFunc(t.Men, func(id changed.PieceID) bool { return t.All.Right.Pieces[id].Promotions != nil }) {
		return nil, nil
	}
	var buffer [32]changed.Move
	for n := range t.Size() {
		if n%changed.CheckInterval == 0 && t.All.Stopped() {
			break
		}
		if !t.Counts(n) {
			continue
		}
		p, leaves := t.Position(n), false
		for _, mv := range t.All.Right.Moves(buffer[:0], &p) {
			if in, next := p.Play(mv); in != t.Ending && len(in.Men) > 2 && in.Right(next) != changed.Illegal {
				if reached[in] == nil {
					reached[in] = make([]bool, in.Size())
				}
				reached[in][next], leaves = true, true
			}
		}
		if leaves {
			leaving = append(leaving, n)
		}
	}
	return leaving, reached
}

func byName[V any](endings map[*changed.Ending]V) []*changed.Ending {
	return slices.SortedFunc(maps.Keys(endings), func(a, b *changed.Ending) int {
		return strings.Compare(a.Material.String(), b.Material.String())
	})
}

// askAboutExits asks the program about the positions that are reached. It takes the
// answers if some are wrong and they bear out those in the ending better than the
// right values do: a program may say anything of an ending that it was not made for.
func (t *evidence) askAboutExits(ctx context.Context, ask Ask, leaving []changed.Node, reached map[*changed.Ending][]bool) error {
	var positions []game.Position
	for _, e := range byName(reached) {
		for n, isReached := range reached[e] {
			if isReached && len(positions) <= maxAsked {
				p := e.Position(changed.Node(n))
				positions = append(positions, p.Public())
			}
		}
	}
	if ask == nil || len(positions) == 0 || len(positions) > maxAsked {
		return nil
	}
	values, err := ask(ctx, positions)
	if err != nil || values == nil {
		return err
	}
	asked := make(map[*changed.Ending][]changed.Score)
	for i, p := range positions {
		e := t.All.Of(p.Material())
		if asked[e] == nil {
			asked[e] = make([]changed.Score, e.Size())
		}
		asked[e][changed.NodeOf(p)] = changed.ScoreOf(values[i])
	}
	own := func(e *changed.Ending, n changed.Node) changed.Score {
		if scores := asked[e]; scores != nil && scores[e.Canonical(n)] > changed.Illegal {
			return scores[e.Canonical(n)]
		}
		return e.Right(n)
	}
	if t.contradictions(leaving, own) < t.contradictions(leaving, changed.RightValues) {
		t.asked, t.Beyond = asked, own
	}
	return nil
}

func (t *evidence) contradictions(nodes []changed.Node, beyond changed.Lookup) (count int) {
	look := changed.Within(t.Ending, t.Given, beyond)
	for _, n := range nodes {
		p := t.Position(n)
		count += changed.OneIf(t.Fit(n, t.All.Right.Value(&p, look)) != changed.Fits)
	}
	return count
}

// wrongEndings returns the later endings in which the program gave a wrong answer.
func (t *evidence) wrongEndings() (wrong []*changed.Ending) {
	for _, e := range byName(t.asked) {
		for n, given := range t.asked[e] {
			if given > changed.Illegal && t.AsGiven(given) != t.AsGiven(e.Right(changed.Node(n))) {
				wrong = append(wrong, e)
				break
			}
		}
	}
	return wrong
}

// answersIn asks the program about every position of a later ending. It returns nil
// if the program cannot answer.
func (t *evidence) answersIn(ctx context.Context, e *changed.Ending, ask Ask) (*Answers, error) {
	positions := slices.Collect(t.All.Referee.Positions(e.Material))
	values, err := ask(ctx, positions)
	if err != nil || values == nil {
		return nil, err
	}
	answers := NewAnswers(e.Material)
	for i, p := range positions {
		answers.Observe(p, e.Right(changed.NodeOf(p)).Value(), values[i], t.Distances)
	}
	return answers, nil
}
