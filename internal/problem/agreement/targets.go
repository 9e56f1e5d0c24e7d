package agreement

import (
	"context"
	"math"
	"slices"

	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/harness/record"
	"github.com/crosscheck/crosscheck/internal/positions"
)

// A Target is the way in which any bytes become rules, men and queries, and a property
// that must hold of them.
type Target struct {
	Name  string   // of its fuzz function
	Rules []string // the names of the rules that it starts from

	// An input chooses one of the light plans, which take milliseconds, and at most one
	// of the costly ones, which take up to a few seconds.
	Light, Costly []Plan
}

var (
	builtIn  = []string{"chess", "forward", "berolina"}
	invented = []string{positions.Invented}
	anyRules = slices.Concat(builtIn, slices.Repeat(invented, 5))
)

// The limits on [Plan.size].
const (
	onePenned = 12
	threeMen  = 400  // or four penned pawns
	fourMen   = 8000 // or five
	noTables  = math.MaxInt
)

var (
	moves   = Plan{Property: SameMoves, size: noTables, queries: neighbours}
	passing = Plan{Property: SameMoves, size: noTables, queries: neighbours, pawns: true}
	values  = Plan{Property: SameValues, size: threeMen, queries: NearTheEnd}
	clock   = Plan{Property: SameClocks, size: threeMen, queries: NearTheEnd}
	history = Plan{Property: HistoryCounts, size: threeMen, queries: Repeating}
	proof   = Plan{Property: proved, size: threeMen}

	// largeTables are of four men, or of five or six if the pawns are penned.
	largeTables = []Plan{
		{Property: proved, size: fourMen},
		{Property: provedDTZ, size: fourMen},
		{Property: proved, size: fourMen, penned: true},
		{Property: storedTables, size: fourMen},
		{Property: storedDTZ, size: fourMen, penned: true},
	}
	searches = []Plan{
		{Property: longSearch, size: fourMen, queries: NearTheEnd},
		{Property: fullSearch, size: threeMen, queries: deepest, unvaried: true},
	}
)

func penned(p Plan) Plan {
	p.penned = true
	return p
}

// Targets are all that compare our solvers. The first does all that the others do.
var Targets = []Target{
	{
		"FuzzSolversAgree", anyRules,
		[]Plan{values, moves, clock, history, proof, {Property: provedDTZ, size: threeMen}, penned(values), penned(clock), penned(proof), passing},
		slices.Concat(searches, largeTables, []Plan{
			{Property: sweeps, size: threeMen},
			{Property: sweeps, size: threeMen, penned: true},
			{Property: sweepsClock, size: threeMen},
			{Property: sweepsClock, size: threeMen, penned: true},
			{Property: provedPlainly, size: onePenned, penned: true},
		}),
	},
	{"FuzzOneMemo", builtIn, []Plan{values}, searches},
	{"FuzzHistories", anyRules, []Plan{history}, nil},
	{"FuzzLibraryAgrees", builtIn, []Plan{moves, passing}, nil},
	{"FuzzCastling", anyRules, []Plan{castling(values), castling(moves), castling(proof)}, []Plan{castling(largeTables[0]), castling(searches[0])}},
	{"FuzzInventedRules", invented, []Plan{values, clock, penned(values), penned(clock)}, searches[:1]},
	{"FuzzInventedTables", invented, []Plan{values, proof, penned(values), penned(proof)}, largeTables},
	{"FuzzInventedMoves", invented, []Plan{moves, passing}, nil},
}

func castling(p Plan) Plan {
	p.castling = true
	return p
}

// InputBytes is how many bytes a target reads: one each for its costly plan, its light plan
// and its rules, and those of the case.
const InputBytes = 3 + caseBytes

// Decode returns the series that data stands for. That is the costly plan's, if data has
// one and passes the light plan.
func (t Target) Decode(ctx context.Context, data []byte) (harness.Series[Query, Finding], error) {
	s := positions.NewSource(data)
	costly, light, rules := s.Choose(len(t.Costly)+1), positions.Pick(s, t.Light...), positions.Pick(s, t.Rules...)
	series := light.series(ctx, rules, *s)
	if costly == 0 {
		return series, nil
	}
	if kind, _, err := series.Try(ctx); kind != harness.Right || err != nil {
		return series, err
	}
	return t.Costly[costly-1].series(ctx, rules, *s), nil
}

// Lighten returns data without its costly plan, and the number of that plan from 1, or 0.
func (t Target) Lighten(data []byte) (light []byte, costly int) {
	if len(data) == 0 {
		return data, 0
	}
	return append([]byte{0}, data[1:]...), int(data[0]) % (len(t.Costly) + 1)
}

// Seeds returns an input for each position of a record under rules that t starts from.
// If the first plan has room for all its men, that position is asked.
func (t Target) Seeds(r record.Record) (seeds [][]byte) {
	name := slices.Index(t.Rules, r.Rules.Name)
	if name < 0 || r.Rules.Definition != "" {
		return nil
	}
	solvers := solversOf(positions.BuiltIn(r.Rules.Name))
	queries, _ := Recall(solvers.Referee, r) // a record about other things has no positions
	for _, q := range queries {
		seeds = append(seeds, append([]byte{0, 0, byte(name)}, positionBytes(solvers.Rules, q.Position)...))
	}
	return seeds
}
