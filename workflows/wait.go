package workflows

import (
	"time"

	"go.temporal.io/sdk/workflow"
)

// sleep waits with a timer that explains itself in Temporal's UI, and reports whether it was cut short.
func sleep(ctx workflow.Context, d time.Duration, summary string, wake func() bool) (woken bool) {
	if d <= 0 || wake() {
		return wake()
	}
	timing, cancel := workflow.WithCancel(ctx)
	defer cancel()
	timer := workflow.NewTimerWithOptions(timing, d, workflow.TimerOptions{Summary: summary})
	return workflow.Await(ctx, func() bool { return timer.IsReady() || wake() }) != nil || wake()
}

// waitForBeat lets a long wait end on the next beat of the clock. Feeds that wake together share their
// reads of Temporal's timers and of the settings, and their writes, which makes each poll cheaper.
func waitForBeat(now, due time.Time) time.Duration {
	const beat = 2 * time.Second
	if due.Sub(now) < 15*beat {
		return due.Sub(now)
	}
	return due.Add(beat - 1).Truncate(beat).Sub(now)
}

func never() bool { return false }

// drain empties a signal channel, and reports whether it held anything.
func drain(signals workflow.ReceiveChannel) (received bool) {
	for signals.ReceiveAsync(nil) {
		received = true
	}
	return received
}
