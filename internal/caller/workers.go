package caller

import (
	"context"
	"errors"
	"fmt"
	"time"

	"medya/internal/temporal"
)

// WakeWorkflows wakes workflows that work in rounds. They would find the work anyway, so a failure is no error.
func (c *Caller) WakeWorkflows(ctx context.Context, workflows ...string) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	for _, workflow := range workflows {
		_ = c.Temporal.Wake(ctx, workflow)
	}
}

// CountProgress begins work of a known size. Its result is told of each part that is done.
func (c *Caller) CountProgress(what string, total int) (done func(n int)) {
	if c.progress.Counting == nil {
		return func(int) {}
	}
	return c.progress.Counting(what, total)
}

// HasNoWorker is false if Temporal cannot tell.
func (c *Caller) HasNoWorker(ctx context.Context) bool {
	workers, err := c.Temporal.Workers(ctx)
	return err == nil && workers == 0
}

// Await runs work that a worker must do. It says what it is waiting for, and gives up if there is no worker.
func (c *Caller) Await(ctx context.Context, what string, work func(context.Context) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go func() {
		for started, pause := time.Now(), 3*time.Second; ; pause = 10 * time.Second {
			select {
			case <-ctx.Done():
				return
			case <-time.After(pause):
			}
			if c.HasNoWorker(ctx) {
				cancel(ErrNoWorker)
			} else if ctx.Err() == nil && c.progress.Waiting != nil {
				c.progress.Waiting(what, time.Since(started))
			}
		}
	}()
	err := work(ctx)
	if errors.Is(context.Cause(ctx), ErrNoWorker) {
		return ErrNoWorker
	}
	return err
}

// LeftToWorker is for an edit that is stored, but was cut off before it had reached all that is past.
func (c *Caller) LeftToWorker(ctx context.Context, cause error) error {
	c.WakeWorkflows(context.WithoutCancel(ctx), temporal.RosterWorkflow)
	return fmt.Errorf("it is saved, and a worker does the rest: %w", cause)
}

// MirrorAge is how stale a mirror may be when it is used.
const MirrorAge = 300 * time.Millisecond

// AwaitMirrors returns when no worker can still act on what was stored before the call. Commands call it,
// which is cheaper than every poll asking ClickHouse whether something changed.
func AwaitMirrors() { time.Sleep(MirrorAge + 50*time.Millisecond) }

// AwaitNone shows progress until what workers have left to do is nothing, and gives up if there is no worker.
func (c *Caller) AwaitNone(ctx context.Context, what string, countLeft func() (int, error)) error {
	left, err := countLeft()
	if err != nil || left == 0 {
		return err
	}
	done := c.CountProgress(what, left)
	for fewest := left; left > 0; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(2 * time.Second):
		}
		if left, err = countLeft(); err != nil {
			return err
		}
		done(max(fewest-left, 0))
		if fewest = min(fewest, left); left > 0 && c.HasNoWorker(ctx) {
			return ErrNoWorker
		}
	}
	return nil
}
