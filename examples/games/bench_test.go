package games_test

import (
	"cmp"
	"flag"
	"fmt"
	"runtime/debug"
	"runtime/metrics"
	"testing"
	"time"

	"github.com/crosscheck/crosscheck/examples/games"
	"github.com/crosscheck/crosscheck/game"
)

var height = flag.Int("height", 4, "of the board of BenchmarkConnectFour: 4, or 5, which takes minutes and 4 GiB")

// BenchmarkConnectFour solves and proves the game on five columns, beside a plain solver
// that only solves it.
func BenchmarkConnectFour(b *testing.B) {
	published := map[int]int{4: 3_945_711, 5: 69_763_700}[*height]
	run := func(name string, solve func(*testing.B, game.Game[games.Board]) (states int, start game.Value)) {
		b.Run(fmt.Sprintf("5x%d/%s", *height, name), func(b *testing.B) {
			peak := watchMemory()
			for b.Loop() {
				if states, start := solve(b, games.ConnectFour(5, *height)); states != published || start.Result != game.Draw {
					b.Errorf("got %d states and a %v, want %d and a draw", states, start, published)
				}
			}
			b.ReportMetric(float64(peak()>>20), "peak-MiB")
		})
	}
	run("proved", func(b *testing.B, g game.Game[games.Board]) (int, game.Value) {
		table := prove(b, g, games.Board{})
		return table.Len(), table.Value(games.Board{})
	})
	if *height == 4 { // it would need 8 GiB for 5
		run("plain", func(_ *testing.B, g game.Game[games.Board]) (int, game.Value) { return solvePlainly(g, games.Board{}) })
	}
}

// watchMemory samples what the process holds, until peak is called.
func watchMemory() (peak func() uint64) {
	debug.FreeOSMemory()
	result := make(chan uint64)
	go func() {
		held := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
		for most := uint64(0); ; {
			metrics.Read(held)
			most = max(most, held[0].Value.Uint64()-held[1].Value.Uint64())
			select {
			case result <- most:
				return
			case <-time.After(10 * time.Millisecond):
			}
		}
	}()
	return func() uint64 { return <-result }
}

// solvePlainly is retrograde analysis with a map and lists of parents.
func solvePlainly[S comparable](g game.Game[S], start S) (int, game.Value) {
	type node struct {
		state       S
		parents     []int32
		open, plies int32
		result      game.Result
	}
	nodes, numbers := []node{{state: start}}, map[S]int32{start: 0}
	var queue []int32
	for n := int32(0); int(n) < len(nodes); n++ {
		if nodes[n].result = g.Over(nodes[n].state); nodes[n].result != game.Unknown {
			queue = append(queue, n)
			continue
		}
		for _, next := range g.Moves(nodes[n].state) {
			child, known := numbers[next]
			if !known {
				child = int32(len(nodes))
				nodes, numbers[next] = append(nodes, node{state: next}), child
			}
			nodes[child].parents = append(nodes[child].parents, n)
			nodes[n].open++
		}
	}
	for i := 0; i < len(queue); i++ {
		child := nodes[queue[i]]
		for _, n := range child.parents {
			parent := &nodes[n]
			if parent.result != game.Unknown || child.result == game.Draw {
				continue
			}
			if parent.open--; child.result == game.Loss {
				parent.result, parent.plies, queue = game.Win, child.plies+1, append(queue, n)
			} else if parent.open == 0 {
				parent.result, parent.plies, queue = game.Loss, child.plies+1, append(queue, n)
			}
		}
	}
	return len(nodes), game.Value{Result: cmp.Or(nodes[0].result, game.Draw), Plies: int(nodes[0].plies)}
}
