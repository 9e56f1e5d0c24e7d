package main

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/problem/agreement"
)

// The scripts cannot reach a disagreement, as the solvers have none.
func TestVerifyShowsDisagreement(t *testing.T) {
	const fen = "8/k1P5/8/K7/8/8/8/8 w - -"
	p, err := game.Chess().ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	ending := &agreement.EndingReport{Exhaustive: true, Checks: agreement.Checks{Values: agreement.Comparison{Compared: 1000, Wrong: 6, Disagreement: &agreement.Disagreement{
		Position: p, FEN: fen, Answers: []agreement.Answer{{Solver: "retro", Text: "draw"}, {Solver: "minimax", Text: "win in 11 plies"}},
	}}}}
	for asJSON, wants := range map[bool][]string{
		false: {"6 of 1,000 positions DISAGREE", "7  k . P . . . . .", fen, "retro: draw", "minimax: win in 11 plies", "They DISAGREE."},
		true:  {`"status":"disagree"`, `"fen":"` + fen, `{"by":"retro","answer":"draw"}`},
	} {
		var out strings.Builder
		cmd := &cobra.Command{}
		cmd.SetOut(&out)
		if !asJSON {
			ending.Print(&out)
		}
		report := verifyReport{Endings: []*agreement.EndingReport{ending}}
		if err := report.conclude(cmd, asJSON); statusOf(err) != statusFailed {
			t.Errorf("conclude = %v, want exit status %d", err, statusFailed)
		}
		for _, want := range wants {
			if !strings.Contains(out.String(), want) {
				t.Errorf("the report lacks %q:\n%s", want, &out)
			}
		}
	}
}

func TestVerifyShowsDisagreementOnAttacks(t *testing.T) {
	report := verifyReport{Attacks: &agreement.AttacksReport{Disagreement: &agreement.PairDisagreement{
		Pair: "1 1", Board: game.Board{'Q', 'n'}.String(), Answers: []agreement.Answer{{Solver: "referee", Text: "0 1"}},
	}}}
	var out strings.Builder
	report.Attacks.Print(&out)
	if want := "    Qn......\n    referee: 0 1\n"; report.agree() || !strings.Contains(out.String(), want) {
		t.Errorf("agree is %t, and the report is\n%swant a disagreement that ends\n%s", report.agree(), &out, want)
	}
}
