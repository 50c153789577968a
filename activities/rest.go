package activities

import (
	"context"
	"time"
)

// Under overload Temporal's timers fire late, in one line with those of the polls. So nothing on the way from a poll to an alert waits
// for one: such rests are taken inside an activity, and the next round is called by a signal.

// restHere takes a round's least rest. What it returns is only for the case that no signal comes.
func restHere(ctx context.Context, least time.Duration) Rest {
	pause(ctx, least)
	return Rest{Most: 20 * time.Second}
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}

// Pause lets an alert's mentions gather.
func (a *Shared) Pause(ctx context.Context, d time.Duration) error {
	ctx, stop := keepAlive(ctx)
	defer stop()
	pause(ctx, d)
	return nil
}

// wakeIn replaces a call that is still to come. One that is lost only makes the round wait for its timer.
func (a *Shared) wakeIn(d time.Duration, workflow string) {
	call := time.AfterFunc(d, func() {
		ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
		defer cancel()
		_ = a.Temporal.Wake(ctx, workflow)
	})
	if former, hadOne := a.calls.Swap(workflow, call); hadOne {
		former.(*time.Timer).Stop()
	}
}
