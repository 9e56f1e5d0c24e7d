package planted

import (
	"fmt"
	"log"
	"slices"
	"strings"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/solver"
	"github.com/crosscheck/crosscheck/internal/uci"
)

func (e *engine) search(infinite bool) {
	ranked := must(solver.Rank(e.tables.Referee, e.position, e.probe))
	info, best := e.line(ranked[0], 1), ranked[0].Move
	winning := ranked[0].Value.Result == game.Win
	switch e.fault {
	case "illegal-move":
		best.To = best.From
	case "early-mate":
		if winning && info.Score.Value > 3 {
			info.Score.Value--
		}
	case "poisoned": // an earlier search of a loss spoils every later win
		if winning && slices.ContainsFunc(e.searched, func(p game.Position) bool { return must(e.probe(p)).Result == game.Loss }) {
			info.Score.Value = -info.Score.Value
		}
	case "worn": // a long dialogue spoils short wins, and the longest are always wrong
		if winning && (len(e.searched) > 30 && info.Score.Value < 8 || info.Score.Value == 16) {
			info.Score.Value = -info.Score.Value
		}
	case "illegal-pv":
		info.PV = append(info.PV, best)
	case "short-pv":
		info.PV = info.PV[:1]
	case "no-mates":
		info.Score = uci.Score{Unit: uci.Centipawns}
	case "worst-move":
		best = ranked[len(ranked)-1].Move
	case "multipv":
		for i, choice := range ranked[1:] {
			fmt.Println(e.line(choice, i+2))
		}
	case "crash":
		if winning {
			log.Fatal("assertion failed: best < infinity")
		}
	case "ignores-stop":
		return
	case "ignores-limit":
		infinite = true
	case "flood":
		for {
			fmt.Print(strings.Repeat(info.String()+"\n", 1000))
		}
	case "endless-line":
		for {
			fmt.Print(strings.Repeat("info ", 1000))
		}
	case "no-move":
		fmt.Println("bestmove")
	case "off-board":
		fmt.Println("info pv a8a9")
	case "two-moves":
		fmt.Println("bestmove", best)
	}
	e.searched = append(e.searched, e.position)
	fmt.Println(info)
	if e.held = fmt.Sprintln("bestmove", best); !infinite {
		e.obey("stop", nil)
	}
}

// line returns the truth about one move.
func (e *engine) line(first solver.Choice, rank int) uci.Info {
	info := uci.Info{Depth: 1, Rank: rank, Score: uci.Score{Unit: uci.Centipawns}, PV: []game.Move{first.Move}}
	if first.Value.Result != game.Draw {
		info.Score = uci.Score{Unit: uci.Mate, Value: solver.MateScore(first.Value)}
	}
	for _, choice := range must(solver.BestLine(e.tables.Referee, first.Next, e.probe)) {
		info.PV = append(info.PV, choice.Move)
	}
	return info
}
