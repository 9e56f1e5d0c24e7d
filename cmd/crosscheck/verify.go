package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/problem/agreement"
	"github.com/crosscheck/crosscheck/internal/problem/anygame"
	"github.com/crosscheck/crosscheck/internal/problem/attacks"
	"github.com/crosscheck/crosscheck/internal/problem/kpk"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/retro"
)

func newVerifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify [kpk | attacks | MATERIAL | NAME.jsonl]...",
		Short: "Check the solvers against each other and against the referee",
		Long: `Verify sets Crosscheck's own solvers against each other. With no arguments it
covers both contest problems, kpk and attacks.

For kpk, or an ending such as KQvKR, the table checker proves retro's tables at
every position, sub-endings included. Values are compared with minimax, and moves
with the referee and a chess library: at every position of an ending of three men,
and at a sample of a larger one. kpk is KPvK under the rules forward, and a
material means the rules chess; --rules overrides both.

For attacks, the strategies must agree on which pairs have a board, and the
referee and the library count each board.

For the file of any other game, the table is proved and every state is searched,
and the cost of each strategy is shown.

--all takes longer. It compares values at every position of four men, and moves in
all the sub-endings of three men, and it has SAT build a board for every pair.

Any disagreement is shown, and the exit status is 1.`,
		Example: `  crosscheck verify
  crosscheck verify kpk --rules chess --json
  crosscheck verify KQvKR KPvKP --dtz
  crosscheck verify --all --men 4`,
		ValidArgsFunction: cobra.FixedCompletions([]cobra.Completion{"kpk", "attacks"}, cobra.ShellCompDirectiveNoFileComp),
	}
	rules, tables, asJSON := addRulesFlag(cmd), addTablesFlag(cmd), addJSONFlag(cmd)
	var options agreement.Options
	cmd.Flags().BoolVar(&options.All, "all", false, "compare every position of up to four men, and every pair by every strategy")
	cmd.Flags().BoolVar(&options.DTZ, "dtz", false, "also verify the distances to zeroing, and the results under the move limit")
	men := cmd.Flags().Int("men", 0, "verify every ending of up to `N` men")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := checkMen(cmd, *men); err != nil {
			return err
		}
		subjects, err := parseVerifySubjects(args, *men, rules)
		if err != nil {
			return err
		}
		tables.memory.Sweep = options.All
		tableOptions, searchMemory := tables.optionsBesideSearch(nil)
		options.Memory = searchMemory
		endings := make(map[*game.Rules][]game.Material)
		for _, subject := range subjects {
			if subject.rules != nil {
				endings[subject.rules] = append(endings[subject.rules], subject.material)
			}
		}
		if err := solver.Fit(cmd.Context(), tableOptions, endings); err != nil {
			return unfinished(err)
		}
		report := verifyReport{Endings: []*agreement.EndingReport{}}
		verifiers := make(map[*game.Rules]*agreement.Verifier)
		for _, subject := range subjects {
			if subject.rules != nil && verifiers[subject.rules] == nil {
				verifiers[subject.rules] = agreement.NewVerifier(subject.rules, tableOptions, options)
			}
			var show func(io.Writer)
			if anygame.IsFile(subject.name) {
				show, err = report.addGame(cmd, subject.name, tableOptions, searchMemory)
			} else {
				show, err = report.add(cmd, subject, verifiers[subject.rules], options)
				err = unfinished(err)
			}
			if err != nil {
				return err
			}
			if !*asJSON {
				if err := printText(cmd, show); err != nil {
					return err
				}
			}
		}
		return report.conclude(cmd, *asJSON)
	}
	return cmd
}

// A verifySubject is an ending under some rules, or without rules the problem
// attacks or the file of a game.
type verifySubject struct {
	name     string
	material game.Material
	rules    *game.Rules
}

func parseVerifySubjects(args []string, men int, flag *rulesFlag) ([]verifySubject, error) {
	if len(args) == 0 && men == 0 {
		args = []string{kpk.Family.Name, attacks.Family.Name}
	}
	chosen, err := flag.load(nil)
	if err != nil {
		return nil, err
	}
	for _, m := range retro.New(cmp.Or(chosen, game.Chess()), retro.Options{}).Endings(men) {
		args = append(args, m.String())
	}
	var subjects []verifySubject
	for _, arg := range args {
		subject, err := parseVerifySubject(arg, chosen)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(subjects, subject) {
			subjects = append(subjects, subject)
		}
	}
	return subjects, nil
}

// parseVerifySubject reads an argument. The chosen rules are nil without --rules.
func parseVerifySubject(arg string, chosen *game.Rules) (verifySubject, error) {
	if anygame.IsFile(arg) {
		return verifySubject{name: arg}, nil
	}
	var s verifySubject
	switch name := strings.ToLower(arg); name {
	case attacks.Family.Name:
		return verifySubject{name: name}, nil
	case kpk.Family.Name:
		s = verifySubject{name, contest.Material(), cmp.Or(chosen, game.Forward())}
	default:
		m, err := game.ParseMaterial(arg)
		if err != nil {
			return s, fmt.Errorf("%w; verify takes kpk, attacks, materials or .jsonl files", err)
		}
		s = verifySubject{m.String(), m, cmp.Or(chosen, game.Chess())}
	}
	return s, cmp.Or(refuseAmbiguous(arg), s.rules.ValidateMaterial(s.material))
}

type verifyReport struct {
	Status  string                    `json:"status"`
	Endings []*agreement.EndingReport `json:"endings"`
	Attacks *agreement.AttacksReport  `json:"attacks,omitempty"`
	Games   []*anygame.Comparison     `json:"games,omitempty"`
}

// add verifies a subject, and returns a function that shows the outcome.
func (r *verifyReport) add(cmd *cobra.Command, s verifySubject, verifier *agreement.Verifier, options agreement.Options) (show func(io.Writer), err error) {
	bar := startProgress("verifying " + s.name)
	defer bar.stop()
	if s.rules == nil {
		r.Attacks, err = agreement.Attacks(cmd.Context(), options, bar.update)
		return r.Attacks.Print, err
	}
	ending, err := verifier.Ending(cmd.Context(), s.material, bar.update)
	if err != nil {
		return nil, err
	}
	r.Endings = append(r.Endings, ending)
	return ending.Print, nil
}

func (r *verifyReport) agree() bool {
	disagrees := func(e *agreement.EndingReport) bool { return !e.Agree() }
	return !slices.ContainsFunc(r.Endings, disagrees) && (r.Attacks == nil || r.Attacks.Agree()) &&
		!slices.ContainsFunc(r.Games, func(g *anygame.Comparison) bool { return !g.Agree() })
}

// conclude prints the JSON or the last line of text, and gives the exit status.
func (r *verifyReport) conclude(cmd *cobra.Command, asJSON bool) error {
	r.Status = "agree"
	line, verdict := "All agree.", error(nil)
	if !r.agree() {
		r.Status, line, verdict = "disagree", "They DISAGREE.", errFailed
	}
	if asJSON {
		return cmp.Or(printJSON(cmd, r), verdict)
	}
	return cmp.Or(printText(cmd, func(w io.Writer) { fmt.Fprintln(w, line) }), verdict)
}
