package diagnose

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
)

// An Ask puts positions of any ending to the program. It returns no values if the
// program cannot answer them, and an error only if the test cannot go on.
type Ask func(ctx context.Context, positions []game.Position) ([]game.Value, error)

// maxAsked bounds the positions beyond the ending that the program is asked about.
const maxAsked = 2_000_000

// exitsOf returns the nodes that have a capture or a promotion which leaves three
// men or more, and marks the positions that those lead to.
func (t *answerTable) exitsOf() (leaving []node, reached map[*ending][]bool) {
	reached = make(map[*ending][]bool)
	if len(t.men) == 3 && !slices.ContainsFunc(t.men, func(id pieceID) bool { return t.all.right.pieces[id].Promotions != nil }) {
		return nil, nil
	}
	var buffer [32]move
	for n := range t.size() {
		if n%checkInterval == 0 && t.all.stopped() {
			break
		}
		if !t.counts(n) {
			continue
		}
		p, leaves := t.position(n), false
		for _, mv := range t.all.right.moves(buffer[:0], &p) {
			if in, next := p.play(mv); in != t.ending && len(in.men) > 2 && in.right(next) != illegal {
				if reached[in] == nil {
					reached[in] = make([]bool, in.size())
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

func byName[V any](endings map[*ending]V) []*ending {
	return slices.SortedFunc(maps.Keys(endings), func(a, b *ending) int {
		return strings.Compare(a.material.String(), b.material.String())
	})
}

// askAboutExits asks the program about the positions that are reached. It takes the
// answers if some are wrong and they bear out those in the ending better than the
// right values do: a program may say anything of an ending that it was not made for.
func (t *answerTable) askAboutExits(ctx context.Context, ask Ask, leaving []node, reached map[*ending][]bool) error {
	var positions []game.Position
	for _, e := range byName(reached) {
		for n, isReached := range reached[e] {
			if isReached && len(positions) <= maxAsked {
				p := e.position(node(n))
				positions = append(positions, p.public())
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
	asked := make(map[*ending][]score)
	for i, p := range positions {
		e := t.all.of(p.Material())
		if asked[e] == nil {
			asked[e] = make([]score, e.size())
		}
		asked[e][nodeOf(p)] = scoreOf(values[i])
	}
	own := func(e *ending, n node) score {
		if scores := asked[e]; scores != nil && scores[e.canonical(n)] > illegal {
			return scores[e.canonical(n)]
		}
		return e.right(n)
	}
	if t.contradictions(leaving, own) < t.contradictions(leaving, rightValues) {
		t.asked, t.beyond = asked, own
	}
	return nil
}

func (t *answerTable) contradictions(nodes []node, beyond lookup) (count int) {
	look := within(t.ending, t.given, beyond)
	for _, n := range nodes {
		p := t.position(n)
		count += number(t.fit(n, t.all.right.value(&p, look)) != fits)
	}
	return count
}

// wrongEndings returns the later endings in which the program gave a wrong answer.
func (t *answerTable) wrongEndings() (wrong []*ending) {
	for _, e := range byName(t.asked) {
		for n, given := range t.asked[e] {
			if given > illegal && t.asGiven(given) != t.asGiven(e.right(node(n))) {
				wrong = append(wrong, e)
				break
			}
		}
	}
	return wrong
}

// answersIn asks the program about every position of a later ending. It returns nil
// if the program cannot answer.
func (t *answerTable) answersIn(ctx context.Context, e *ending, ask Ask) (*Answers, error) {
	positions := slices.Collect(t.all.referee.Positions(e.material))
	values, err := ask(ctx, positions)
	if err != nil || values == nil {
		return nil, err
	}
	answers := NewAnswers(e.material)
	for i, p := range positions {
		answers.Observe(p, e.right(nodeOf(p)).value(), values[i], t.distances)
	}
	return answers, nil
}
