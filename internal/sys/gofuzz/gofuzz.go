// Package gofuzz tunes Go's own fuzzer. It imports package testing, so no command may import it.
package gofuzz

import (
	"context"
	"flag"
	"os"
	"os/signal"
	"regexp"
	"runtime"
	"testing"
	"time"
)

// Tune makes the plain go test -fuzz work well for f. A fuzz test calls it just before f.Fuzz.
func Tune(f *testing.F) {
	if IsWorker() {
		// There is a worker for each core. With a thread to spare, each would wake it for every input.
		if os.Getenv("GOMAXPROCS") == "" {
			runtime.GOMAXPROCS(1)
		}
		return
	}
	if !IsFuzzed(f) {
		return
	}
	// Go minimizes each input that adds coverage for up to a minute, and tries nothing new meanwhile.
	const minimizeTime = "test.fuzzminimizetime"
	given := false
	flag.Visit(func(set *flag.Flag) { given = given || set.Name == minimizeTime })
	if !given {
		setFlag(f, minimizeTime, "0s")
	}
	if d, err := time.ParseDuration(flagValue("test.fuzztime")); err == nil && d > 0 {
		interruptAfter(f, d)
	}
}

// interruptAfter ends fuzzing as Ctrl-C does, shortly before Go's own timer would. That one
// races with its workers, and may report "context deadline exceeded" as a failure
// (go.dev/issue/75804). It still ends the run on Windows, which has no such signal.
func interruptAfter(f *testing.F, d time.Duration) {
	setFlag(f, "test.fuzztime", (d + 2*time.Second).String())
	// Listening keeps the signal from ending the process if the fuzzer is not running.
	heard, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	timer := time.AfterFunc(d, func() {
		if self, err := os.FindProcess(os.Getpid()); err != nil || self.Signal(os.Interrupt) != nil {
			stop()
		}
	})
	f.Cleanup(func() {
		if !timer.Stop() {
			<-heard.Done()
		}
		stop()
	})
}

func setFlag(f *testing.F, name, value string) {
	if err := flag.Set(name, value); err != nil {
		f.Fatal(err)
	}
}

func flagValue(name string) string { return flag.Lookup(name).Value.String() }

// IsFuzzed reports whether -fuzz has chosen f, so that more than its seeds are tried.
func IsFuzzed(f *testing.F) bool {
	pattern := flagValue("test.fuzz")
	chosen, _ := regexp.MatchString(pattern, f.Name())
	return pattern != "" && chosen
}

// IsWorker reports whether this process only tries inputs for another.
func IsWorker() bool { return flagValue("test.fuzzworker") == "true" }
