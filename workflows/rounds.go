package workflows

import (
	"context"
	"time"

	sdk "go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"medya/activities"
	"medya/internal/temporal"
	"medya/internal/words"
)

const roundsPerRun = 100

// Shared lists the workflows that any worker may run. Feed runs on the lanes.
var Shared = []any{Discovery, Survey, Roster, Sweep, Events, Lanes, LookBack, Courier, Alert, TestAlert, Digest, DigestNow, Invite, FinishEdits}

// Roster gives every feed and site in ClickHouse its workflow.
func Roster(ctx workflow.Context) error {
	return inRounds(ctx, temporal.RosterWorkflow, shared.Muster)
}

// Sweep deletes withdrawn and overdue text from the disk.
func Sweep(ctx workflow.Context) error {
	return inRounds(ctx, temporal.SweepWorkflow, shared.Sweep)
}

// Events gathers new items into events, and decides the escalations of alerts.
func Events(ctx workflow.Context) error {
	return inRounds(ctx, temporal.EventsWorkflow, shared.GroupEvents)
}

func inRounds(ctx workflow.Context, name string, round func(context.Context) (activities.Rest, error)) error {
	wake := workflow.GetSignalChannel(ctx, temporal.SignalWake)
	for range roundsPerRun {
		var rest activities.Rest
		drain(wake)
		if err := workflow.ExecuteActivity(untilDone(ctx), round).Get(ctx, &rest); err != nil {
			return err
		}
		sleep(ctx, rest.Least, "resting", never)
		sleep(ctx, rest.Most-rest.Least, "next round in "+words.Roughly(rest.Most).String(), func() bool { return wake.Len() > 0 })
	}
	drain(wake) // the next run begins with a round
	return workflow.NewContinueAsNewError(ctx, name)
}

// untilDone is for work that only our own troubles can fail, so that it is retried for ever.
func untilDone(ctx workflow.Context) workflow.Context {
	return workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		StartToCloseTimeout: 24 * time.Hour, HeartbeatTimeout: 20 * time.Second,
		RetryPolicy: &sdk.RetryPolicy{MaximumInterval: 30 * time.Second},
	})
}
