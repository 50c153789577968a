// Package batch gathers concurrent calls into one, because ClickHouse does few large things well and
// many small things badly.
package batch

import (
	"context"
	"sync"
	"time"
)

const (
	maxJobs     = 500
	timeout     = 2 * time.Minute
	longestRest = 700 * time.Millisecond
)

// Batcher runs one batch at a time. A job that finds it idle runs at once.
type Batcher[Job any] struct {
	run func(context.Context, []Job) error
	// spacing is the least time from the start of one batch to the start of the next.
	spacing time.Duration

	mu      sync.Mutex
	pending []*group[Job]
	running bool
}

type group[Job any] struct {
	jobs []Job
	done chan struct{}
	err  error
}

// New makes a Batcher.
func New[Job any](spacing time.Duration, run func(context.Context, []Job) error) *Batcher[Job] {
	return &Batcher[Job]{run: run, spacing: spacing}
}

// Do returns once the job's batch has run. It cannot be cancelled: callers rely on a job being over
// before they start the next.
func (b *Batcher[Job]) Do(job Job) error {
	b.mu.Lock()
	if len(b.pending) == 0 || len(b.pending[len(b.pending)-1].jobs) == maxJobs {
		b.pending = append(b.pending, &group[Job]{done: make(chan struct{})})
	}
	joined := b.pending[len(b.pending)-1]
	joined.jobs = append(joined.jobs, job)
	if !b.running {
		b.running = true
		go b.drain()
	}
	b.mu.Unlock()
	<-joined.done
	return joined.err
}

func (b *Batcher[Job]) drain() {
	for next := b.next(); next != nil; next = b.next() {
		started := time.Now()
		ctx, cancel := context.WithTimeout(context.Background(), timeout)
		next.err = b.run(ctx, next.jobs)
		cancel()
		close(next.done)
		took := time.Since(started)
		if b.hasPending() { // under load, resting makes larger batches and leaves the processor to others
			time.Sleep(min(2*took, longestRest))
		}
		time.Sleep(b.spacing - time.Since(started))
	}
}

func (b *Batcher[Job]) hasPending() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.pending) > 0
}

func (b *Batcher[Job]) next() *group[Job] {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.running = len(b.pending) > 0; !b.running {
		return nil
	}
	next := b.pending[0]
	b.pending[0], b.pending = nil, b.pending[1:]
	return next
}
