package workflows

import (
	"time"

	sdk "go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"medya/activities"
	"medya/internal/model"
	"medya/internal/temporal"
	"medya/internal/words"
)

const (
	// After a message to people, mentions gather for a pause that doubles while they keep coming.
	firstPause, longestPause = 3 * time.Second, 5 * time.Minute
	longestRetry             = 2 * time.Minute
	// approvalCheck is how soon a waiting digest notices an edit. An approval sends it at once.
	approvalCheck = 10 * time.Minute
)

// LookBack runs new and edited watches over the items still held, and returns the mentions that it made.
func LookBack(ctx workflow.Context, in model.LookBack) (mentions int, err error) {
	err = workflow.ExecuteActivity(untilDone(ctx), shared.LookBack, in).Get(ctx, &mentions)
	return mentions, err
}

// FinishEdits carries out the set-ups, erasures and rules that were cut off.
func FinishEdits(ctx workflow.Context) error {
	return workflow.ExecuteActivity(untilDone(ctx), shared.FinishEdits).Get(ctx, nil)
}

// Courier starts the Alert workflow of every alert that has something to send.
func Courier(ctx workflow.Context) error {
	return inRounds(ctx, temporal.CourierWorkflow, shared.StartAlerts)
}

// Alert sends one alert's pending mentions, however long its receiver is down, and ends when there are none.
func Alert(ctx workflow.Context, sender model.SenderInput) error {
	sending := workflow.WithRetryPolicy(untilDone(ctx), sdk.RetryPolicy{MaximumInterval: longestRetry})
	escalated := workflow.GetSignalChannel(ctx, temporal.SignalWake)
	for round, pause := 0, firstPause; round < roundsPerRun; round++ {
		var sent model.Sent
		drain(escalated)
		if err := workflow.ExecuteActivity(sending, shared.SendAlert, sender).Get(ctx, &sent); err != nil || sent.Events == 0 {
			return err
		}
		if sent.ToPeople && !sent.More {
			gather(ctx, pause, func() bool { return escalated.Len() > 0 })
			pause = min(2*pause, longestPause)
		}
	}
	return workflow.NewContinueAsNewError(ctx, Alert, sender)
}

// gather waits in an activity, since a timer would stand in line with those of the polls. A failure only ends the pause.
func gather(ctx workflow.Context, pause time.Duration, isUrgent func() bool) {
	summary := "gathering mentions for " + words.Roughly(pause).String()
	if workflow.GetVersion(ctx, "pause without a timer", workflow.DefaultVersion, 1) == workflow.DefaultVersion {
		sleep(ctx, pause, summary, isUrgent)
		return
	}
	pausing, cancel := workflow.WithCancel(workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		StartToCloseTimeout: pause + time.Minute, HeartbeatTimeout: 20 * time.Second, RetryPolicy: &sdk.RetryPolicy{MaximumAttempts: 1}, Summary: summary,
	}))
	defer cancel()
	paused := workflow.ExecuteActivity(pausing, shared.Pause, pause)
	_ = workflow.Await(ctx, func() bool { return paused.IsReady() || isUrgent() })
}

// Digest sends one digest, or holds it for approval. If it cannot within half a day, the Roster starts another.
func Digest(ctx workflow.Context, sender model.SenderInput) error {
	sending := workflow.WithRetryPolicy(untilDone(ctx), sdk.RetryPolicy{MaximumInterval: 10 * time.Minute})
	sending = workflow.WithScheduleToCloseTimeout(sending, 12*time.Hour)
	if workflow.GetVersion(ctx, "approval", workflow.DefaultVersion, 1) == workflow.DefaultVersion {
		return workflow.ExecuteActivity(sending, shared.SendDigest, sender).Get(ctx, nil)
	}
	run := model.DigestRun{ID: sender.ID, Started: workflow.Now(ctx)}
	for {
		var wait time.Duration
		if err := workflow.ExecuteActivity(sending, shared.RunDigest, run).Get(ctx, &wait); err != nil || wait <= 0 {
			return err
		}
		sleep(ctx, min(wait, approvalCheck), "waiting for approval", never)
	}
}

// DigestNow sends a digest at an operator's request, who is told of a receiver's failure at once. After a crash it goes on.
func DigestNow(ctx workflow.Context, sender model.SenderInput) (mentions int, err error) {
	sending := workflow.WithRetryPolicy(untilDone(ctx), sdk.RetryPolicy{MaximumAttempts: 5, NonRetryableErrorTypes: []string{activities.ReceiverFailure}})
	err = workflow.ExecuteActivity(sending, shared.SendDigest, sender).Get(ctx, &mentions)
	return mentions, err
}

// TestAlert sends a test message through a worker, whose network and mail settings are what is tested.
func TestAlert(ctx workflow.Context, sender model.SenderInput) error {
	return workflow.ExecuteActivity(once(ctx), shared.TestAlert, sender).Get(ctx, nil)
}

// Invite mails a user a link for choosing a password, and reports whether there was a mail server.
func Invite(ctx workflow.Context, invitation model.Invitation) (mailed bool, err error) {
	sending := once(ctx)
	if invitation.Patient { // until the workflow's own time is up
		sending = workflow.WithRetryPolicy(untilDone(ctx), sdk.RetryPolicy{InitialInterval: 5 * time.Second, MaximumInterval: longestRetry})
	}
	err = workflow.ExecuteActivity(sending, shared.Invite, invitation).Get(ctx, &mailed)
	return mailed, err
}

func once(ctx workflow.Context) workflow.Context {
	return workflow.WithRetryPolicy(untilDone(ctx), sdk.RetryPolicy{MaximumAttempts: 1})
}
