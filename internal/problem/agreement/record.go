package agreement

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/notation"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/minimax"
)

const (
	familyName      = "agreement"
	agreed          = "agreement" // the right answer in a record of the family
	propertySetting = "property "
)

// Family replays the failures that no single right answer brings out, such as those of
// a sweep or a stored table. A record names the property that must hold.
var Family = problem.Family[harness.Problem[string, Finding]]{
	Name:   familyName,
	Rules:  game.Chess,
	Member: func(string) error { return errors.New("it has only records") },
	ReadSetting: func(_ *problem.Settings, line string) error {
		_, err := propertyOf(line)
		return err
	},
	Open: func(spec problem.Spec) (harness.Problem[string, Finding], error) {
		solvers := SolversOf(solver.NewTables(spec.Rules, spec.Tables), minimax.Options{})
		return harness.Problem[string, Finding]{
			Name: familyName,
			Recall: func(_ context.Context, r record.Record) ([]string, error) {
				_, _, err := solvers.recallProperty(r)
				return nil, cmp.Or[error](err, harness.Obstacle("it is about Crosscheck's own solvers"))
			},
			Opinions: solvers.replay,
		}, nil
	},
}

func propertyOf(setting string) (Property, error) {
	for _, p := range properties {
		if setting == propertySetting+p.Name {
			return p, nil
		}
	}
	names := harness.Map(properties, func(p Property) string { return p.Name })
	return Property{}, fmt.Errorf("want %q and one of %s", strings.TrimSpace(propertySetting), strings.Join(names, ", "))
}

func (s *Solvers) recallProperty(r record.Record) (Property, []Query, error) {
	if len(r.Settings) != 1 {
		return Property{}, nil, r.Blame(errors.New(`one line "setting:" must name a property`))
	}
	p, errProperty := propertyOf(r.Settings[0])
	queries, err := recall(s.Referee, r, func(right string) (_ Query, err error) {
		if right != agreed {
			err = fmt.Errorf("the right answer must be %q", agreed)
		}
		return Query{}, err
	})
	return p, queries, cmp.Or(errProperty, err)
}

// replay gives one opinion for each query, under the name of the record's property.
func (s *Solvers) replay(ctx context.Context, r record.Record) ([]harness.Opinion, error) {
	p, queries, err := s.recallProperty(r)
	if err != nil {
		return nil, err
	}
	holds := p.cold(ctx, s)
	var opinions []harness.Opinion
	for _, q := range queries {
		finding, panicked := holds.Call(q)
		if err := cmp.Or(ctx.Err(), solver.Mishap(finding)); err != nil {
			return nil, err
		}
		o := harness.Opinion{Solver: p.Name, Query: s.text(q), Right: agreed, Status: harness.Agree}
		if err := cmp.Or(finding, panicked); err != nil {
			o.Status, o.Given = harness.Disagree, strings.ReplaceAll(err.Error(), "\n\t", "; ")
		}
		opinions = append(opinions, o)
	}
	return opinions, nil
}

const settlingTime = 20 * time.Second

// record returns a record that fails on replay. It has the right answers, and so can be
// put to any solver, if they can be settled in time and suffice for that.
func (p Property) record(ctx context.Context, solvers *Solvers, failed harness.Observation[Query, Finding]) (record.Record, error) {
	queries, finding := failed.Queries[:failed.Blamed+1], failed.Answers[failed.Blamed]
	if err := solver.Mishap(finding); err != nil {
		return record.Record{}, err
	}
	d, ok := errors.AsType[*Disagreement](finding)
	if !ok {
		d = &Disagreement{Position: queries[failed.Blamed].Position}
		if p.MovesOnly {
			d.Topic = Moves
		}
	}
	settling, stop := context.WithTimeout(ctx, settlingTime)
	defer stop()
	if !ok && p.Name != "" {
		stop() // a solver that has panicked or hung is not asked again
	}
	r := record.Record{Problem: RecordFamily, Rules: notation.RecordRules(solvers.Rules)}
	settled, err := solvers.settleFailure(settling, queries, d)
	r.Entries = harness.Map(settled, func(q Query) record.Entry { return q.Entry(solvers.Rules) })
	switch {
	case p.Name != "" && (err != nil || !solvers.refute(settling, settled)):
		r.Problem, r.Settings = familyName, []string{propertySetting + p.Name}
		r.Entries = harness.Map(queries, func(q Query) record.Entry {
			e := q.Entry(solvers.Rules)
			e.Right = agreed
			return e
		})
	case err != nil:
		return record.Record{}, err
	}
	for _, a := range d.Answers {
		last := &r.Entries[len(r.Entries)-1]
		last.Answers = append(last.Answers, record.Answer(a))
	}
	return r, nil
}

// settleFailure returns the queries that led to a disagreement, with their right answers.
func (s *Solvers) settleFailure(ctx context.Context, queries []Query, d *Disagreement) ([]Query, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if d.Topic == Clock || s.Referee.Legal(d.Position) != nil {
		return nil, errors.New("the failure is not that of one value or one list of moves")
	}
	if d.Position != queries[len(queries)-1].Position { // it lies elsewhere in the table
		queries = []Query{{Position: d.Position}}
	}
	// The faulty solver takes part, and may panic.
	var settle harness.Func[Query, Query] = func(q Query) (Query, error) { return s.Settle(ctx, q) }
	var settled []Query
	for _, q := range queries {
		q.Topic = d.Topic
		q, err := settle.Call(q)
		if err != nil {
			return nil, err
		}
		settled = append(settled, q)
	}
	return settled, nil
}

// refute reports whether a replay of the queries finds some solver wrong.
func (s *Solvers) refute(ctx context.Context, queries []Query) bool {
	var replay harness.Func[[]Query, []harness.Opinion] = func(queries []Query) ([]harness.Opinion, error) {
		return s.Restart(minimax.Options{}).Opinions(ctx, queries)
	}
	opinions, _ := replay.Call(queries) // there are none after an error
	return slices.ContainsFunc(opinions, func(o harness.Opinion) bool { return o.Status == harness.Disagree })
}
