package temporal

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"medya/internal/model"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	sdk "go.temporal.io/sdk/temporal"
)

// Workflow types that deliver.
const (
	CourierWorkflow   = "Courier"
	AlertWorkflow     = "Alert"
	TestAlertWorkflow = "TestAlert"
	DigestWorkflow    = "Digest"
	DigestNowWorkflow = "DigestNow"
	InviteWorkflow    = "Invite"
)

const digestPrefix = "digest/"

// AlertID names an alert's workflow.
func AlertID(id model.SenderID) string { return fmt.Sprint("alert/", id) }

// StartAlert starts an alert's workflow unless it is running.
func (c Client) StartAlert(ctx context.Context, id model.SenderID) error {
	_, err := c.ExecuteWorkflow(ctx, client.StartWorkflowOptions{ID: AlertID(id), TaskQueue: Queue}, AlertWorkflow, model.SenderInput{ID: id})
	return err
}

// HurryAlert ends the pause in which an alert's workflow gathers mentions.
func (c Client) HurryAlert(ctx context.Context, id model.SenderID) error {
	err := c.SignalWorkflow(ctx, AlertID(id), "", SignalWake, nil)
	if IsGone(err) {
		return nil
	}
	return err
}

// Send runs TestAlert or DigestNow, and waits. mentions is nil for the former.
func (c Client) Send(ctx context.Context, workflow string, sender model.SenderInput, mentions *int) error {
	run, err := c.ExecuteWorkflow(ctx, client.StartWorkflowOptions{ID: fmt.Sprint(workflow, "/", sender.ID), TaskQueue: Queue}, workflow, sender)
	if err != nil {
		return err
	} else if mentions == nil {
		return Plain(run.Get(ctx, nil))
	}
	return Plain(run.Get(ctx, mentions))
}

// Invite has a worker mail a user a link, and reports whether it had a mail server for that.
func (c Client) Invite(ctx context.Context, invitation model.Invitation) (mailed bool, err error) {
	run, err := c.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
		ID: "invite/" + invitation.UserID, TaskQueue: Queue, WorkflowExecutionTimeout: time.Hour,
		// A link that is on its way may be from before a reset.
		WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_TERMINATE_EXISTING,
	}, InviteWorkflow, invitation)
	if err != nil {
		return false, err
	}
	err = run.Get(ctx, &mailed)
	return mailed, Plain(err)
}

// ScheduleDigest gives a digest its Temporal Schedule, or brings the one that it has up to date.
func (c Client) ScheduleDigest(ctx context.Context, d model.Digest) error {
	at, err := time.Parse("15:04", d.At)
	if err != nil {
		return err
	}
	when := client.ScheduleCalendarSpec{Hour: []client.ScheduleRange{{Start: at.Hour()}}, Minute: []client.ScheduleRange{{Start: at.Minute()}}}
	switch d.Every {
	case model.Weekly:
		when.DayOfWeek = []client.ScheduleRange{{Start: int(time.Monday)}}
	case model.Monthly:
		when.DayOfMonth = []client.ScheduleRange{{Start: 1}}
	}
	id := fmt.Sprint(digestPrefix, d.ID)
	spec := client.ScheduleSpec{Calendars: []client.ScheduleCalendarSpec{when}, TimeZoneName: d.Timezone}
	_, err = c.ScheduleClient().Create(ctx, client.ScheduleOptions{
		ID: id, Spec: spec, Note: d.When(),
		Action: &client.ScheduleWorkflowAction{ID: id, Workflow: DigestWorkflow, Args: []any{model.SenderInput{ID: d.ID}}, TaskQueue: Queue},
		// After a long outage one digest covers it all.
		CatchupWindow: 23 * time.Hour,
	})
	if !errors.Is(err, sdk.ErrScheduleAlreadyRunning) {
		return err
	}
	return c.ScheduleClient().GetHandle(ctx, id).Update(ctx, client.ScheduleUpdateOptions{
		DoUpdate: func(in client.ScheduleUpdateInput) (*client.ScheduleUpdate, error) {
			schedule := in.Description.Schedule
			schedule.Spec, schedule.State.Note = &spec, d.When()
			return &client.ScheduleUpdate{Schedule: &schedule}, nil
		},
	})
}

// UnscheduleDigest deletes a digest's Schedule, if it has one.
func (c Client) UnscheduleDigest(ctx context.Context, id model.SenderID) error {
	if err := c.ScheduleClient().GetHandle(ctx, fmt.Sprint(digestPrefix, id)).Delete(ctx); !IsGone(err) {
		return err
	}
	return nil
}

// ScheduledDigests gives the Digest.When by which each digest's Schedule was made.
func (c Client) ScheduledDigests(ctx context.Context) (map[model.SenderID]string, error) {
	scheduled := map[model.SenderID]string{}
	entries, err := c.ScheduleClient().List(ctx, client.ScheduleListOptions{})
	for err == nil && entries.HasNext() {
		var entry *client.ScheduleListEntry
		entry, err = entries.Next()
		if err == nil && strings.HasPrefix(entry.ID, digestPrefix) {
			id, _ := model.ParseSenderID(strings.TrimPrefix(entry.ID, digestPrefix))
			scheduled[id] = entry.Note
		}
	}
	return scheduled, err
}
