package epd

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/internal/solver"
)

// Suite proves the tables of m, and returns a suite of count telling positions of
// it, or of all if there are fewer.
func Suite(ctx context.Context, tables *solver.Tables, m game.Material, count int, seed uint64, progress func(done, total int)) ([]byte, error) {
	if _, err := tables.Prove(ctx, m, progress); err != nil {
		return nil, err
	}
	chosen, err := positions.Sample(ctx, tables.Tablebase, tables.Referee, m, positions.SampleOptions{Count: count, Seed: seed, Playable: true, Telling: true})
	if err != nil {
		return nil, err
	}
	var suite bytes.Buffer
	probe := solver.ProbeOf(ctx, tables)
	for i, p := range chosen {
		moves, err := report.Rank(tables.Referee, p.Position, probe)
		if err != nil {
			return nil, err
		}
		line, err := report.BestLine(tables.Referee, p.Position, probe)
		if err != nil {
			return nil, err
		}
		operations := claimsOf(tables.Referee.Rules(), p.Value, moves, line)
		operations = append(operations, fmt.Sprintf(`id "%v.%d"`, m, i+1), fmt.Sprintf(`c0 "%v"`, p.Value))
		if p.Theme != "" {
			operations = append(operations, fmt.Sprintf(`c1 "%s"`, p.Theme))
		}
		fmt.Fprintf(&suite, "%s %s;\n", tables.Referee.Rules().FEN(p.Position), strings.Join(operations, "; "))
	}
	return suite.Bytes(), ctx.Err()
}

// claimsOf names all the best moves and, where there are any, the mate and its line.
func claimsOf(rules *game.Rules, v game.Value, ranked, line []report.Choice) []string {
	best := slices.DeleteFunc(ranked, func(c report.Choice) bool { return c.Value != v })
	claims := []string{Claim{Opcode: bestMove, Moves: slices.Sorted(slices.Values(report.SANs(best)))}.String()}
	// The standard's dm is for the winner only. A loss gets one if it is so long that
	// its moves are best only where the limit is left out.
	if v.Result == game.Win || rules.Category(v, 0) == game.CategoryBlessedLoss {
		claims = append(claims, Claim{Opcode: directMate, Number: solver.MateScore(v)}.String())
	}
	if len(line) > 0 {
		claims = append(claims, Claim{Opcode: variation, Moves: report.SANs(line)}.String())
	}
	return claims
}
