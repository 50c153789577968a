package activities

import (
	"context"
	"errors"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"

	"medya/internal/courier"
	"medya/internal/dispatch"
)

// LookBack runs watches over the items still held, and returns the mentions that it made.
func (a *Upkeep) LookBack(ctx context.Context, in dispatch.LookBack) (int, error) {
	ctx, stop := keepAlive(ctx)
	defer stop()
	watches, err := a.Store.WatchesIn(ctx, in.Watches)
	if err != nil {
		return 0, err
	}
	return a.Ingester.LookBack(ctx, watches, in.Since, in.Rematch, func(items int) { activity.RecordHeartbeat(ctx, items) })
}

// StartAlerts starts the workflow of every alert that has something to send.
func (a *Upkeep) StartAlerts(ctx context.Context) (Rest, error) {
	ctx, stop := keepAlive(ctx)
	defer stop()
	started := time.Now()
	busy, err := a.Store.BusyAlerts(ctx)
	rest := Rest{Least: min(2*time.Since(started), time.Second), Most: 20 * time.Second}
	for _, alert := range busy {
		if err = errors.Join(err, a.Temporal.StartAlert(ctx, alert.ID)); alert.Urgent {
			rest.Most = rest.Least + 1500*time.Millisecond // its workflow may have been just about to end
		}
	}
	return rest, err
}

// SendAlert sends the next of an alert's pending events.
func (a *Upkeep) SendAlert(ctx context.Context, sender dispatch.Sender) (courier.Sent, error) {
	ctx, stop := keepAlive(ctx)
	defer stop()
	sent, err := a.Courier.SendAlert(ctx, sender.ID)
	return sent, quietly(err)
}

// TestAlert sends a test message.
func (a *Upkeep) TestAlert(ctx context.Context, sender dispatch.Sender) error {
	ctx, stop := keepAlive(ctx)
	defer stop()
	return a.Courier.TestAlert(ctx, sender.ID)
}

// SendDigest sends a digest, and returns the number of its mentions.
func (a *Upkeep) SendDigest(ctx context.Context, sender dispatch.Sender) (int, error) {
	ctx, stop := keepAlive(ctx)
	defer stop()
	mentions, err := a.Courier.SendDigest(ctx, sender.ID)
	return mentions, quietly(err)
}

// quietly keeps a receiver's failure out of the error log. `alert list` and `digest list` show it.
func quietly(err error) error {
	if errors.As(err, new(courier.ReceiverError)) {
		return temporal.NewApplicationErrorWithOptions(err.Error(), "ReceiverFailure", temporal.ApplicationErrorOptions{Category: temporal.ApplicationErrorCategoryBenign})
	}
	return err
}

func (a *Upkeep) musterDigests(ctx context.Context) error {
	digests, err := a.Store.Digests(ctx, 0)
	if err != nil || len(digests) == 0 {
		return err
	}
	scheduled, err := a.Temporal.ScheduledDigests(ctx)
	for _, d := range digests {
		if err == nil && !scheduled[d.ID] {
			err = a.Temporal.ScheduleDigest(ctx, d)
		}
	}
	return err
}
