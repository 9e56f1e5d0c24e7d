package solver_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/minimax"
	"github.com/crosscheck/crosscheck/retro"
)

// The games stay near mate and often take a move back, so that they repeat
// positions which matter.
func TestTablesAnswerAfterAHistoryOnlyAsTheSearchDoes(t *testing.T) {
	for _, limit := range []int{2, 3, 4} {
		t.Run(fmt.Sprint(limit), func(t *testing.T) { compareAfterHistories(t, repeating(t, limit)) })
	}
}

func repeating(t *testing.T, limit int) *game.Rules {
	rules, err := game.ParseRules("f.ini", fmt.Appendf(nil, "[f:chess]\nnFoldRule = %d", limit), "")
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func compareAfterHistories(t *testing.T, rules *game.Rules) {
	tables, search := solver.NewTables(rules, retro.Options{}), minimax.New(rules, minimax.Options{})
	start, err := rules.ParseFEN("7k/5K2/8/8/8/8/8/6R1 b")
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	answered, declined := 0, 0
	for range 8 {
		p, history, played := start, []game.Position(nil), []game.Move(nil)
		for ply := 0; ply < 6*(rules.RepetitionLimit()-1) && !tables.Referee.Outcome(p).Over(); ply++ {
			moves := tables.Referee.Moves(p)
			move := moves[random.IntN(len(moves))]
			if ply >= 2 && random.IntN(5) > 0 {
				move = game.Move{From: played[ply-2].To, To: played[ply-2].From}
			}
			next, err := tables.Referee.Play(p, move)
			if err != nil {
				break
			}
			p, history, played = next, append(history, p), append(played, move)

			got, err := tables.Solve(t.Context(), p, history...)
			switch bars := solver.Barred(rules, history) != nil; {
			case err != nil:
				t.Fatal(err)
			case !bars && got.Result == game.Unknown:
				t.Errorf("after %v, which bar nothing, the tables do not answer", played)
			case got.Result == game.Unknown:
				declined++
			case bars:
				answered++
				if want, err := search.Solve(t.Context(), p, history...); err != nil || got != want {
					t.Errorf("after %v the tables give %v, and the search %v (%v)", played, got, want, err)
				}
			}
		}
	}
	if answered == 0 || declined == 0 {
		t.Errorf("after repetitions the tables answered %d times and declined %d times, want some of each", answered, declined)
	}
}
