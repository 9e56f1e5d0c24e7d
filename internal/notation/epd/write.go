package epd

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/positions"
	"github.com/crosscheck/crosscheck/internal/report"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/oracle"
)

// Suite proves the tables of m, and chooses count telling positions of it, or all if
// there are fewer. The function that it returns writes them as a suite, a line at a time.
func Suite(ctx context.Context, tables *solver.Tables, m game.Material, count int, seed uint64, progress func(done, total int)) (func(io.Writer) error, error) {
	if _, err := tables.Prove(ctx, m, progress); err != nil {
		return nil, err
	}
	chosen, err := positions.Sample(ctx, tables.Tablebase, tables.Referee, m, positions.SampleOptions{Count: count, Seed: seed, Playable: true, Telling: true})
	if err != nil {
		return nil, err
	}
	return func(w io.Writer) error {
		for i, p := range chosen {
			operations, err := operationsOf(tables.Referee, p, i+1, solver.ProbeOf(ctx, tables))
			if err != nil {
				return err
			}
			if _, err := fmt.Fprintf(w, "%s %s;\n", tables.Referee.Rules().FEN(p.Position), strings.Join(operations, "; ")); err != nil {
				return err
			}
		}
		return nil
	}, nil
}

func operationsOf(referee *oracle.Referee, p positions.Sampled, number int, probe solver.Probe) ([]string, error) {
	moves, err := report.Rank(referee, p.Position, probe)
	if err != nil {
		return nil, err
	}
	line, err := report.BestLine(referee, p.Position, probe)
	if err != nil {
		return nil, err
	}
	operations := append(claimsOf(referee.Rules(), p.Value, moves, line), fmt.Sprintf(`id "%v.%d"`, p.Material(), number), fmt.Sprintf(`c0 "%v"`, p.Value))
	if p.Theme != "" {
		operations = append(operations, fmt.Sprintf(`c1 "%s"`, p.Theme))
	}
	return operations, nil
}

// ownLine matches the end of a line that [Suite] has written.
var ownLine = regexp.MustCompile(`; id "K\w*vK\w*\.\d+"; c0 "(win|draw|loss)[^"]*";( c1 "[a-z-]+";)?$`)

// IsSuite reports whether a file has only lines that [Suite] has written.
func IsSuite(file io.Reader) bool {
	lines := bufio.NewScanner(file)
	for lines.Scan() {
		if !ownLine.Match(lines.Bytes()) {
			return false
		}
	}
	return lines.Err() == nil
}

// claimsOf names all the best moves and, where there are any, the mate and its line.
func claimsOf(rules *game.Rules, v game.Value, ranked, line []report.Choice) []string {
	best := slices.DeleteFunc(ranked, func(c report.Choice) bool { return c.Value != v })
	claims := []string{Claim{Opcode: bestMove, Moves: slices.Sorted(slices.Values(report.SANs(best)))}.String()}
	// The standard's dm is for the winner only. A loss gets one if its moves may be best
	// only where the limits are left out.
	if v.Result == game.Win || v.Result == game.Loss && rules.Counts() || rules.Category(v, 0) == game.CategoryBlessedLoss {
		claims = append(claims, Claim{Opcode: directMate, Number: solver.MateScore(v)}.String())
	}
	if len(line) > 0 {
		claims = append(claims, Claim{Opcode: variation, Moves: report.SANs(line)}.String())
	}
	return claims
}
