//go:build unix

package bestmove

import (
	"os/exec"
	"syscall"
	"testing"
	"time"

	"github.com/crosscheck/crosscheck/game"
	"github.com/crosscheck/crosscheck/internal/harness"
	"github.com/crosscheck/crosscheck/internal/problem"
	"github.com/crosscheck/crosscheck/internal/uci"
)

func cpuTime(b *testing.B, who int) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(who, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkOverhead tests Stockfish, and reports Crosscheck's CPU time as a share of
// the engine's: to build and prove the tables and choose the sample, and then to talk
// and judge. Much of that runs beside the search, so it also reports by how much the
// whole run outlasts the engine's own time.
func BenchmarkOverhead(b *testing.B) {
	engine, err := exec.LookPath("stockfish")
	if err != nil {
		b.Skip("it needs stockfish on the PATH")
	}
	b.Run("short", func(b *testing.B) { measureOverhead(b, engine, DefaultLimit, DefaultSample) })
	b.Run("long", func(b *testing.B) { measureOverhead(b, engine, "nodes 100000", DefaultSample/10) })
}

func measureOverhead(b *testing.B, engine, limit string, count int) {
	var preparing, judging time.Duration
	engineStart := cpuTime(b, syscall.RUSAGE_CHILDREN)
	for b.Loop() {
		start := cpuTime(b, syscall.RUSAGE_SELF)
		p, err := Open(problem.Spec{Name: "KQvKR", Rules: game.Chess(), Sample: count, Seed: 1})
		if err != nil {
			b.Fatal(err)
		}
		if p.Limit, err = uci.ParseLimit(limit); err != nil {
			b.Fatal(err)
		}
		domain, err := p.Domain(b.Context())
		if err != nil {
			b.Fatal(err)
		}
		if _, err := p.Confirm(b.Context(), nil); err != nil {
			b.Fatal(err)
		}
		prepared := cpuTime(b, syscall.RUSAGE_SELF)
		if _, err := p.stress(b.Context(), domain, []string{engine}, harness.Options{}); err != nil {
			b.Fatal(err)
		}
		preparing += prepared - start
		judging += cpuTime(b, syscall.RUSAGE_SELF) - prepared
	}
	searching := (cpuTime(b, syscall.RUSAGE_CHILDREN) - engineStart).Seconds()
	b.ReportMetric(searching/float64(b.N), "engine-s/op")
	b.ReportMetric(100*preparing.Seconds()/searching, "%preparing")
	b.ReportMetric(100*judging.Seconds()/searching, "%judging")
	b.ReportMetric(100*(b.Elapsed().Seconds()/searching-1), "%longer")
}
