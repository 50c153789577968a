package alert

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/semaphore"

	"medya/internal/db"
	"medya/internal/deliver/channel"
	"medya/internal/model/address"
	"medya/internal/words"
)

// WaitError puts off an attempt, because the receiver has answered an earlier one with Retry-After.
type WaitError struct{ Left time.Duration }

func (e WaitError) Error() string { return e.Message().String() }

// Message implements words.Worded.
func (e WaitError) Message() words.Message {
	return words.New("the receiver has asked to be left alone for another %s", e.Left.Round(time.Second))
}

// joinLine lets one of a worker's alerts for a paced address, or for one reader, go on at a time. They wait before they read what
// to send, so that it is not stale by the time that they may.
func (c *Courier) joinLine(ctx context.Context, alert Alert) (leave func(), err error) {
	key := address.Hash(alert.Target)
	if alert.Traits().Gap == 0 && len(alert.peers) == 0 {
		return func() {}, nil
	} else if alert.Traits().Gap == 0 {
		key = alert.reader()
	}
	held, _ := c.lines.LoadOrStore(key, semaphore.NewWeighted(1))
	line := held.(*semaphore.Weighted)
	return func() { line.Release(1) }, line.Acquire(ctx, 1)
}

// awaitReceiver returns once an address may be posted to. A paced address is then this attempt's alone, on all
// workers, until restReceiver or for as long as a post can take.
func (c *Courier) awaitReceiver(ctx context.Context, alert Alert) error {
	key, gap := address.Hash(alert.Target), alert.Traits().Gap
	for {
		wait, err := readReceiverWait(ctx, c.DB, key)
		if err == nil && wait.Left <= 0 && gap > 0 {
			wait, err = c.claim(ctx, key, gap)
		}
		if err != nil || wait.Left <= 0 {
			return err
		} else if wait.Asked {
			return WaitError{wait.Left}
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(min(wait.Left, time.Second)):
		}
	}
}

// claim returns no wait if it has got the address.
func (c *Courier) claim(ctx context.Context, key uint64, gap time.Duration) (wait ReceiverWait, err error) {
	err = c.DB.WithLock(ctx, db.ReceiversLock, func(ctx context.Context) error {
		wait, err = readReceiverWait(ctx, c.DB, key)
		if err != nil || wait.Left > 0 {
			return err
		}
		return setReceiverWait(ctx, c.DB, key, ReceiverWait{Left: channel.Timeout + 2*gap})
	})
	return wait, err
}

// restReceiver notes when an address may be posted to again, by any alert.
func (c *Courier) restReceiver(ctx context.Context, alert Alert, postErr error) {
	var wait ReceiverWait
	if refusal, found := errors.AsType[channel.Refusal](postErr); found && !refusal.Permanent {
		wait = ReceiverWait{Left: refusal.RetryAfter, Asked: refusal.RetryAfter > 0}
	}
	wait.Left = max(wait.Left, alert.Traits().Gap)
	if wait.Left > 0 {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
		defer cancel()
		_ = setReceiverWait(ctx, c.DB, address.Hash(alert.Target), wait) // a failure must not have a delivered message sent again
	}
}
