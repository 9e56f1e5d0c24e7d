package main

import (
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// quietPeriod is how long work may take before it needs a progress bar.
const quietPeriod = time.Second

// A progress is a bar on standard error, without colour, that appears only on a
// terminal and only once the work has proved slow.
type progress struct {
	mu          sync.Mutex
	done, total int

	stop func() // erases the bar; call it before printing. It may be called twice.
}

func startProgress(label string) *progress {
	p := &progress{stop: func() {}}
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return p
	}
	stopped := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() { p.draw(label, stopped) })
	p.stop = sync.OnceFunc(func() {
		close(stopped)
		drawing.Wait()
	})
	return p
}

// update records how far the work has come. It is safe for concurrent use.
func (p *progress) update(done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done, p.total = done, total
}

func (p *progress) percent() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	// A full bar would end itself, and more work may follow.
	return min(100*p.done/max(p.total, 1), 99)
}

// draw ignores the bar's errors: a terminal that is gone must not stop the work.
func (p *progress) draw(label string, stopped <-chan struct{}) {
	select {
	case <-stopped:
		return
	case <-time.After(quietPeriod):
	}
	bar := progressbar.NewOptions(100,
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetDescription(label),
		progressbar.OptionSetPredictTime(false),
		progressbar.OptionSetRenderBlankState(true))
	defer bar.Clear()
	for {
		_ = bar.Set(p.percent())
		select {
		case <-stopped:
			return
		case <-time.After(100 * time.Millisecond):
		}
	}
}
