package fuzz_test

import (
	"context"
	"iter"
	"reflect"
	"slices"
	"sync"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/problem/agreement"
	"github.com/crosscheck/crosscheck/oracle"
)

// A rulesGen generates the choices behind a set of rules. gopter shrinks them toward zeros,
// which stand for the plainest.
type rulesGen struct {
	choices gopter.Gen // of []uint8
	solvers func(choices []uint8) *agreement.Solvers
}

// builtIn has the solvers of the built-in rules, whose tables all cases share.
var builtIn = sync.OnceValue(func() []*agreement.Solvers {
	return harness.Map([]string{"chess", "forward", "berolina"}, func(name string) *agreement.Solvers {
		return agreement.NewSolvers(positions.BuiltIn(name).Rules())
	})
})

var (
	builtInRules = rulesGen{gen.SliceOfN(1, gen.UInt8Range(0, 2)), func(choices []uint8) *agreement.Solvers {
		return builtIn()[choices[0]]
	}}
	inventedRules = rulesGen{genBytes(positions.RulesBytes), func(choices []uint8) *agreement.Solvers {
		return agreement.NewSolvers(positions.InventRules(positions.NewSource(choices)))
	}}
)

func genBytes(n int) gopter.Gen { return gen.SliceOfN(n, gen.UInt8()) }

// genMaterial generates endings of least to most men. Half of the men are pawns, which have
// the most rules.
func genMaterial(rules *game.Rules, least, most int) gopter.Gen {
	kind := gen.OneGenOf(gen.Const(game.Pawn), gen.OneConstOf(harness.Map(rules.Kinds(), func(k game.Kind) any { return k })...))
	man := gen.Struct(reflect.TypeFor[game.Man](), map[string]gopter.Gen{"Color": gen.OneConstOf(game.White, game.Black), "Kind": kind})
	return gen.IntRange(least, most).
		FlatMap(func(men any) gopter.Gen { return gen.SliceOfN(men.(int)-2, man) }, reflect.TypeFor[[]game.Man]()).
		Map(func(men []game.Man) game.Material { return positions.WithKings(men...) })
}

// genQuery generates legal positions of m. In some the men are crowded together, or have
// rights to castle or to capture en passant. From five men, for which no property builds
// a table, one may turn into a rook that can castle.
func genQuery(referee *oracle.Referee, m game.Material) gopter.Gen {
	return genBytes(m.Len() + 15).Map(func(choices []uint8) agreement.Query {
		s := positions.NewSource(choices)
		p, ok := positions.Invent(s, referee, m)
		if !ok {
			p, _ = positions.Invent(s, referee, positions.WithKings())
		}
		p = positions.Interacting(s, referee, p)
		if castling := positions.WithCastling(s, referee, p); s.Choose(2) == 1 && (castling.Material() == m || m.Len() > 4) {
			p = castling
		}
		return agreement.Query{Position: p}
	})
}

// A queriesGen generates lists of queries for some solvers.
type queriesGen func(context.Context, *agreement.Solvers) gopter.Gen

// mixedEndings generates lists of n positions, each of three to most men.
func mixedEndings(n, most int) queriesGen {
	return func(_ context.Context, s *agreement.Solvers) gopter.Gen {
		query := func(m any) gopter.Gen { return genQuery(s.Referee, m.(game.Material)) }
		return gen.SliceOfN(n, genMaterial(s.Rules, 3, most).FlatMap(query, reflect.TypeFor[agreement.Query]()))
	}
}

// oneEnding generates lists of n positions of one material of so many men.
func oneEnding(n, men int) queriesGen {
	return func(_ context.Context, s *agreement.Solvers) gopter.Gen {
		queries := func(m any) gopter.Gen { return gen.SliceOfN(n, genQuery(s.Referee, m.(game.Material))) }
		return genMaterial(s.Rules, men, men).FlatMap(queries, reflect.TypeFor[[]agreement.Query]())
	}
}

// expanded puts in the place of each query those that a fuzz target would make of it.
func (g queriesGen) expanded(expand agreement.Expansion) queriesGen {
	return func(ctx context.Context, s *agreement.Solvers) gopter.Gen {
		return gopter.CombineGens(g(ctx, s), genBytes(256)).Map(func(parts []any) (queries []agreement.Query) {
			source := positions.NewSource(parts[1].([]uint8))
			for _, q := range parts[0].([]agreement.Query) {
				queries = append(queries, expand(ctx, source, s, q.Position)...)
			}
			return queries
		})
	}
}

// shrinkerOf has gopter drop queries from a list, and put simpler ones in the place of the rest.
func shrinkerOf(simpler func(agreement.Query) iter.Seq[agreement.Query]) gopter.Shrinker {
	return gen.SliceShrinker(func(q any) gopter.Shrink {
		candidates, next := sync.OnceValue(func() []agreement.Query { return slices.Collect(simpler(q.(agreement.Query))) }), 0
		return func() (any, bool) {
			if next++; next > len(candidates()) {
				return nil, false
			}
			return candidates()[next-1], true
		}
	})
}
