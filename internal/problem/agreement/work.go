package agreement

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// inBatches compares items on all cores. It returns what each batch found, in the
// order of the items, so that the first disagreement is the same in every run.
func inBatches[Item, Found any](ctx context.Context, items []Item, size int, progress func(done, total int), compare func(context.Context, []Item, *Found) error) ([]Found, error) {
	batches := slices.Collect(slices.Chunk(items, size))
	found := make([]Found, len(batches))
	var done atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, batch := range batches {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			defer func() { progress(int(done.Add(1)), len(batches)) }()
			return compare(ctx, batch, &found[i])
		})
	}
	return found, group.Wait()
}

func timed(seconds *float64, work func() error) error {
	start := time.Now()
	err := work()
	*seconds = time.Since(start).Round(100 * time.Microsecond).Seconds()
	return err
}

// The tasks of a run.
const (
	building = iota
	proving
	searching
	moving
	tasks
)

// A meter reports the progress of all tasks as one.
type meter struct {
	report func(done, total int)

	mu      sync.Mutex
	percent [tasks]int
}

// task returns the function to which a task reports its own progress.
func (m *meter) task(task int) func(done, total int) {
	return func(done, total int) {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.percent[task] = max(m.percent[task], int(100*int64(done)/int64(max(total, 1))))
		sum := 0
		for _, percent := range m.percent {
			sum += percent
		}
		if m.report != nil {
			m.report(sum, 100*tasks)
		}
	}
}

// part is like task, for one of so many equal parts of the task.
func (m *meter) part(task, part, parts int) func(done, total int) {
	return func(done, total int) { m.task(task)(part*total+done, parts*total) }
}
