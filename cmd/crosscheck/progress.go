package main

import (
	"fmt"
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
	since       time.Time // when the work began, or last began again

	stop func() // erases the bar; call it before printing. It may be called twice.
}

func startProgress(label string) *progress {
	p := &progress{stop: func() {}, since: time.Now()}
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
	if done < p.done {
		p.since = time.Now()
	}
	p.done, p.total = done, total
}

func (p *progress) status() (percent int, left string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	share := float64(p.done) / float64(max(p.total, 1))
	// A full bar would end itself, and more work may follow.
	return min(int(100*share), 99), timeLeft(time.Since(p.since), share)
}

// timeLeft estimates the rest of some work from the share that is done. It says
// nothing of work that has hardly begun, or that is soon over.
func timeLeft(spent time.Duration, share float64) string {
	if share < 0.001 || spent < 3*quietPeriod {
		return ""
	}
	left := time.Duration(float64(spent) * (1 - share) / share)
	if left < time.Second {
		return ""
	}
	return ", " + roughly(left) + " left"
}

func roughly(d time.Duration) string {
	switch {
	case d < 100*time.Second:
		return fmt.Sprintf("about %.0f s", max(d.Seconds(), 1))
	case d < 100*time.Minute:
		return fmt.Sprintf("about %.0f min", d.Minutes())
	}
	return fmt.Sprintf("about %.1f h", d.Hours())
}

// clearBar makes way for a line on standard error. Any bar is drawn again below it.
func clearBar() {
	if term.IsTerminal(int(os.Stderr.Fd())) {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
	}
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
		// Its own estimate goes by the last few percent, and so leaps about.
		progressbar.OptionSetPredictTime(false),
		progressbar.OptionSetRenderBlankState(true))
	defer bar.Clear()
	for {
		percent, left := p.status()
		bar.Describe(label + left)
		_ = bar.Set(percent)
		select {
		case <-stopped:
			return
		case <-time.After(100 * time.Millisecond):
		}
	}
}
