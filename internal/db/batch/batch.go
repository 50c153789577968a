// Package batch gathers concurrent calls into one, because ClickHouse does few large things well and
// many small things badly.
package batch

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"
	"time"
)

const (
	maxJobs     = 500
	enoughJobs  = 100
	timeout     = 2 * time.Minute
	longestRest = 700 * time.Millisecond
)

// Batcher runs one batch at a time. A job that finds it idle runs at once, unless it may wait for company.
type Batcher[Job any] struct {
	// Size, if set, says how large a job is. A batch takes no more jobs once their sizes add up to MaxSize.
	Size    func(Job) int
	MaxSize int
	// HitsAll, if set, reports an error that no job can have caused, such as a server that is down.
	// After any other error the batch is run again in halves, so that a bad job fails alone.
	HitsAll func(error) bool

	run func(context.Context, []Job) error
	// spacing is the least time from the start of one batch to the start of the next.
	spacing time.Duration

	mu      sync.Mutex
	pending []*group[Job]
	running bool
	// joined tells drain that a batch may have become due sooner.
	joined chan struct{}
}

type group[Job any] struct {
	jobs []Job
	size int
	due  time.Time
	done chan struct{}
	errs []error
}

// New makes a Batcher. run may be given a job again after it has failed.
func New[Job any](spacing time.Duration, run func(context.Context, []Job) error) *Batcher[Job] {
	return &Batcher[Job]{run: run, spacing: spacing, joined: make(chan struct{}, 1)}
}

// Do returns once the job's batch has run. It cannot be cancelled: callers rely on a job being over
// before they start the next.
func (b *Batcher[Job]) Do(job Job) error { return b.DoWithin(0, job) }

// DoWithin is Do for a job that may wait some time for others to join it.
func (b *Batcher[Job]) DoWithin(patience time.Duration, job Job) error {
	due := time.Now().Add(patience)
	b.mu.Lock()
	if len(b.pending) == 0 || b.isFull(b.pending[len(b.pending)-1]) {
		b.pending = append(b.pending, &group[Job]{due: due, done: make(chan struct{})})
	}
	joined := b.pending[len(b.pending)-1]
	place := len(joined.jobs)
	joined.jobs = append(joined.jobs, job)
	if b.Size != nil {
		joined.size += b.Size(job)
	}
	if b.isFull(joined) {
		joined.due = time.Now()
	} else if due.Before(joined.due) {
		joined.due = due
	}
	if !b.running {
		b.running = true
		go b.drain()
	}
	b.mu.Unlock()
	select {
	case b.joined <- struct{}{}:
	default:
	}
	<-joined.done
	return joined.errs[place]
}

func (b *Batcher[Job]) isFull(g *group[Job]) bool {
	return len(g.jobs) == maxJobs || b.Size != nil && g.size >= b.MaxSize
}

func (b *Batcher[Job]) drain() {
	for next := b.next(); next != nil; next = b.next() {
		started := time.Now()
		ctx, cancel := context.WithTimeout(context.Background(), timeout)
		next.errs = b.runApart(ctx, next.jobs)
		cancel()
		close(next.done)
		took := time.Since(started)
		if b.hasFewPending() { // under load, resting makes larger batches and leaves the processor to others
			time.Sleep(min(2*took, longestRest))
		}
		time.Sleep(b.spacing - time.Since(started))
	}
}

// runApart gives each job's error.
func (b *Batcher[Job]) runApart(ctx context.Context, jobs []Job) []error {
	err := CatchPanic(func() error { return b.run(ctx, jobs) })
	if err == nil || len(jobs) == 1 || ctx.Err() != nil || b.HitsAll != nil && b.HitsAll(err) {
		return slices.Repeat([]error{err}, len(jobs))
	}
	half := len(jobs) / 2
	return slices.Concat(b.runApart(ctx, jobs[:half]), b.runApart(ctx, jobs[half:]))
}

// hasFewPending reports whether jobs are waiting, but not yet enough to make a batch worth its cost.
func (b *Batcher[Job]) hasFewPending() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.pending) == 1 && len(b.pending[0].jobs) < enoughJobs
}

// next waits until the first batch is due, and takes it.
func (b *Batcher[Job]) next() *group[Job] {
	b.mu.Lock()
	defer b.mu.Unlock()
	for len(b.pending) > 0 && time.Now().Before(b.pending[0].due) {
		due := time.After(time.Until(b.pending[0].due))
		b.mu.Unlock()
		select {
		case <-due:
		case <-b.joined:
		}
		b.mu.Lock()
	}
	b.running = len(b.pending) > 0
	if !b.running {
		return nil
	}
	next := b.pending[0]
	b.pending[0], b.pending = nil, b.pending[1:]
	return next
}

// CatchPanic turns a bug that one feed's content sets off into that feed's error. The stack goes to the log.
func CatchPanic(do func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("a bug in Medya: please report it", "stack", string(debug.Stack()))
			err = fmt.Errorf("a bug in Medya (%T): the worker's log has the place", cause) // its value may quote an item
		}
	}()
	return do()
}
