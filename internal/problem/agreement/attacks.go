package agreement

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/crosscheck/crosscheck/construct"
	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/notation/contest"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/oracle"
)

// An AttacksReport compares the strategies for the problem attacks.
type AttacksReport struct {
	Pairs int `json:"pairs"`

	// Possible and Impossible are as the default strategy decided them.
	Possible   int `json:"possible"`
	Impossible int `json:"impossible"`

	// Strategies lacks those that had not run when one disagreed.
	Strategies   []StrategyReport  `json:"strategies"`
	Disagreement *PairDisagreement `json:"disagreement,omitempty"`
}

// A StrategyReport says what one strategy made of the pairs.
type StrategyReport struct {
	Name       string  `json:"name"`    // as for construct --solver
	Built      int     `json:"built"`   // boards, each counted by the referee and the library
	Refuted    int     `json:"refuted"` // proofs that there is none
	Skipped    int     `json:"skipped"`
	WhySkipped string  `json:"reason,omitempty"`
	Seconds    float64 `json:"seconds"`
}

// A PairDisagreement is who answered what about a pair, or about its board.
type PairDisagreement struct {
	Pair    string   `json:"pair"`            // such as "50 0"
	Board   string   `json:"board,omitempty"` // eight lines, with N for a knight
	Answers []Answer `json:"answers"`
}

// Agree reports whether no disagreement was found.
func (r *AttacksReport) Agree() bool { return r.Disagreement == nil }

// Attacks has the strategies answer the pairs with w + b <= 64, compares their
// verdicts, and has the referee and the chess library count every board. progress
// may be nil.
//
// A disagreement is in the report. The error says why there is no report.
func Attacks(ctx context.Context, options Options, progress func(done, total int)) (*AttacksReport, error) {
	// Each pair's SAT solver is garbage at once, and the heap is so small that
	// collecting at the usual pace takes a quarter of the time.
	defer debug.SetGCPercent(debug.SetGCPercent(800))
	return compareStrategies(ctx, solver.AllPairs(), options.All, solver.BuildBoards, progress)
}

// strategies has the default first: its verdicts tell the others which pairs to skip.
var strategies = []construct.Strategy{construct.Combined, construct.Anneal, construct.SAT}

// satSpacing is the distance between the pairs of SAT's sample, in either count.
const satSpacing = 4

// pairTimeout is a thousand times what the hardest pair needs.
const pairTimeout = time.Minute

type answersByPair = map[game.Attacked]solver.BoardAnswer

// A buildFunc is [boards.Build], or a faulty one in a test.
type buildFunc func(context.Context, []game.Attacked, solver.BoardOptions) (answersByPair, error)

func compareStrategies(ctx context.Context, pairs []game.Attacked, all bool, build buildFunc, progress func(done, total int)) (*AttacksReport, error) {
	report := &AttacksReport{Pairs: len(pairs), Strategies: []StrategyReport{}}
	var exact, previous answersByPair
	for i, strategy := range strategies {
		asked, whySkipped := pairsFor(strategy, pairs, exact, all)
		options := solver.BoardOptions{Options: construct.Options{Strategy: strategy}, Timeout: pairTimeout}
		if progress != nil {
			options.Progress = func(done, _ int) { progress(i*len(pairs)+done, len(strategies)*len(pairs)) }
		}
		start := time.Now()
		answers, err := build(ctx, asked, options)
		if bad, ok := errors.AsType[*solver.RejectedBoardError](err); ok {
			report.Disagreement = miscount(strategy, bad.Want, bad.Board, Answer{"referee", contest.FormatPair(bad.Got)})
			break
		} else if err != nil {
			return nil, fmt.Errorf("%v: %w", strategy, err)
		}
		result := summarize(strategy, answers, len(pairs), time.Since(start))
		if result.Skipped > 0 {
			result.WhySkipped = whySkipped
		}
		report.Strategies = slices.Insert(report.Strategies, 0, result)
		if strategy == construct.Combined {
			exact, report.Possible, report.Impossible = answers, result.Built, result.Refuted
		}
		report.Disagreement = cmp.Or(compareVerdicts(strategy, asked, answers, exact), askLibrary(strategy, asked, answers, previous))
		if !report.Agree() {
			break
		}
		previous = answers
	}
	return report, nil
}

// pairsFor returns the pairs that a strategy is to answer, and why it skips the
// rest. A board proves itself, so SAT matters most in and around the refuted pairs.
func pairsFor(strategy construct.Strategy, pairs []game.Attacked, exact answersByPair, all bool) (asked []game.Attacked, whySkipped string) {
	refuted := func(p game.Attacked) bool { return exact[p].Impossible }
	switch {
	case strategy == construct.Anneal:
		return slices.DeleteFunc(slices.Clone(pairs), refuted), "they have no board, which it cannot prove"
	case strategy == construct.SAT && !all:
		return slices.DeleteFunc(slices.Clone(pairs), func(p game.Attacked) bool {
			near := []game.Attacked{p, {White: p.White + 1, Black: p.Black}, {White: p.White, Black: p.Black + 1}}
			return !slices.ContainsFunc(near, refuted) && (p.White%satSpacing != 0 || p.Black%satSpacing != 0)
		}), "the other strategies built their boards; --all gives it those too"
	}
	return pairs, ""
}

func summarize(strategy construct.Strategy, answers answersByPair, pairs int, took time.Duration) StrategyReport {
	result := StrategyReport{Name: strategy.String(), Skipped: pairs - len(answers), Seconds: took.Seconds()}
	for _, answer := range answers {
		if answer.Impossible {
			result.Refuted++
		} else {
			result.Built++
		}
	}
	return result
}

// compareVerdicts finds the first pair that only one of a strategy and the default refutes.
func compareVerdicts(strategy construct.Strategy, pairs []game.Attacked, answers, exact answersByPair) *PairDisagreement {
	verdicts := map[bool]string{false: "a board", true: "Impossible"}
	for _, pair := range pairs {
		if answer, first := answers[pair], exact[pair]; answer.Impossible != first.Impossible {
			return &PairDisagreement{contest.FormatPair(pair), cmp.Or(answer.Board, first.Board).String(), []Answer{
				{strategy.String(), verdicts[answer.Impossible]},
				{construct.Combined.String(), verdicts[first.Impossible]},
			}}
		}
	}
	return nil
}

// askLibrary finds the first board on which the chess library counts otherwise. The
// library is slow and strategies share boards, so it skips those that have passed.
func askLibrary(strategy construct.Strategy, pairs []game.Attacked, answers, passed answersByPair) *PairDisagreement {
	found := make([]*PairDisagreement, len(pairs))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, pair := range pairs {
		answer := answers[pair]
		if before, ok := passed[pair]; answer.Impossible || ok && answer == before {
			continue
		}
		group.Go(func() error {
			if counts, err := oracle.LibraryAttacked(answer.Board); err != nil {
				found[i] = miscount(strategy, pair, answer.Board, Answer{"library", err.Error()})
			} else if counts != pair {
				found[i] = miscount(strategy, pair, answer.Board, Answer{"library", contest.FormatPair(counts)})
			}
			return nil
		})
	}
	_ = group.Wait() // it only limits the goroutines
	return cmp.Or(found...)
}

func miscount(strategy construct.Strategy, pair game.Attacked, board game.Board, objection Answer) *PairDisagreement {
	claim := Answer{strategy.String(), contest.FormatPair(pair)}
	return &PairDisagreement{contest.FormatPair(pair), board.String(), []Answer{claim, objection}}
}
