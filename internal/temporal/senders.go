package temporal

import (
	"context"
	"errors"
	"fmt"
	"path"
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
	options := client.StartWorkflowOptions{ID: AlertID(id), TaskQueue: Queue, EnableEagerStart: true}
	_, err := c.ExecuteWorkflow(ctx, options, AlertWorkflow, model.SenderInput{ID: id})
	return err
}

// WakeAlert ends the pause in which an alert's workflow gathers mentions.
func (c Client) WakeAlert(ctx context.Context, id model.SenderID) error {
	err := c.SignalWorkflow(ctx, AlertID(id), "", SignalWake, nil)
	if IsGone(err) {
		return nil
	}
	return err
}

// Send runs TestAlert or DigestNow, and waits. mentions is nil for the former.
func (c Client) Send(ctx context.Context, workflow string, sender model.SenderInput, mentions *int) error {
	run, err := c.ExecuteWorkflow(ctx, client.StartWorkflowOptions{ID: path.Join(workflow, sender.ID.String(), sender.Tester), TaskQueue: Queue}, workflow, sender)
	if err != nil {
		return err
	} else if mentions == nil {
		return Plain(run.Get(ctx, nil))
	}
	return Plain(run.Get(ctx, mentions))
}

// Invite has a worker mail a user a link, and reports whether it had a mail server for that. If the first try fails, it is not the last.
func (c Client) Invite(ctx context.Context, invitation model.Invitation) (mailed bool, err error) {
	run, err := c.startInvite(ctx, invitation)
	if err != nil {
		return false, err
	}
	if err = run.Get(ctx, &mailed); errors.As(err, new(*sdk.ApplicationError)) {
		_ = c.InviteLater(ctx, invitation) // the caller has a link to pass on anyway
	}
	return mailed, Plain(err)
}

// InviteLater does not wait for the mail, which is tried for up to an hour.
func (c Client) InviteLater(ctx context.Context, invitation model.Invitation) error {
	invitation.Patient = true
	_, err := c.startInvite(ctx, invitation)
	return err
}

func (c Client) startInvite(ctx context.Context, invitation model.Invitation) (client.WorkflowRun, error) {
	return c.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
		ID: "invite/" + invitation.UserID, TaskQueue: Queue, WorkflowExecutionTimeout: time.Hour,
		// A link that is on its way may be from before a reset.
		WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_TERMINATE_EXISTING,
	}, InviteWorkflow, invitation)
}

// DigestSpec gives the times of a digest's Schedule, and a note that changes when they do.
//
// Temporal goes by the clock on the wall. It passes over a time that the clocks skip, so those days are added.
// It fires twice at a time that comes twice, and the second run finds nothing owed.
func DigestSpec(times model.DigestTimes, now time.Time) (spec client.ScheduleSpec, note string) {
	only := func(n int) []client.ScheduleRange { return []client.ScheduleRange{{Start: n}} }
	usual := client.ScheduleCalendarSpec{Hour: only(times.At.Hour()), Minute: only(times.At.Minute())}
	switch times.Every {
	case model.Weekly:
		usual.DayOfWeek = only(int(time.Monday))
	case model.Monthly:
		usual.DayOfMonth = only(1)
	}
	spec, note = client.ScheduleSpec{Calendars: []client.ScheduleCalendarSpec{usual}, TimeZoneName: times.Zone.String()}, times.String()
	for _, t := range times.Skipped(now) {
		spec.Calendars = append(spec.Calendars, client.ScheduleCalendarSpec{
			Year: only(t.Year()), Month: only(int(t.Month())), DayOfMonth: only(t.Day()), Hour: only(t.Hour()), Minute: only(t.Minute()),
		})
		note += t.Format(", 2006-01-02 15:04")
	}
	return spec, note
}

// ScheduleDigest gives a digest its Temporal Schedule, or brings the one that it has up to date.
func (c Client) ScheduleDigest(ctx context.Context, digest model.SenderID, times model.DigestTimes) error {
	spec, note := DigestSpec(times, time.Now())
	// A run that is still waiting for approval must not cost the next its turn.
	const overlap = enums.SCHEDULE_OVERLAP_POLICY_BUFFER_ONE
	id := fmt.Sprint(digestPrefix, digest)
	_, err := c.ScheduleClient().Create(ctx, client.ScheduleOptions{
		ID: id, Spec: spec, Note: note, Overlap: overlap,
		Action: &client.ScheduleWorkflowAction{ID: id, Workflow: DigestWorkflow, Args: []any{model.SenderInput{ID: digest}}, TaskQueue: Queue},
		// After a longer outage the Roster starts one digest, which covers it all.
		CatchupWindow: 23 * time.Hour,
	})
	if !errors.Is(err, sdk.ErrScheduleAlreadyRunning) {
		return err
	}
	return c.ScheduleClient().GetHandle(ctx, id).Update(ctx, client.ScheduleUpdateOptions{
		DoUpdate: func(in client.ScheduleUpdateInput) (*client.ScheduleUpdate, error) {
			schedule := in.Description.Schedule
			schedule.Spec, schedule.State.Note, schedule.Policy.Overlap = &spec, note, overlap
			return &client.ScheduleUpdate{Schedule: &schedule}, nil
		},
	})
}

// RunDigest has a digest's Schedule start a run now, unless one is going on.
func (c Client) RunDigest(ctx context.Context, id model.SenderID) error {
	return c.ScheduleClient().GetHandle(ctx, fmt.Sprint(digestPrefix, id)).Trigger(ctx, client.ScheduleTriggerOptions{Overlap: enums.SCHEDULE_OVERLAP_POLICY_SKIP})
}

// RunningDigests gives those of which a Schedule's run is going on.
func (c Client) RunningDigests(ctx context.Context) (map[model.SenderID]bool, error) {
	workflows, err := c.Running(ctx, DigestWorkflow)
	running := map[model.SenderID]bool{}
	for workflow := range workflows {
		digest, _, _ := strings.Cut(strings.TrimPrefix(workflow, digestPrefix), "-") // the Schedule adds the time
		id, _ := model.ParseSenderID(digest)
		running[id] = true
	}
	return running, err
}

// UnscheduleDigest deletes a digest's Schedule, if it has one.
func (c Client) UnscheduleDigest(ctx context.Context, id model.SenderID) error {
	if err := c.ScheduleClient().GetHandle(ctx, fmt.Sprint(digestPrefix, id)).Delete(ctx); !IsGone(err) {
		return err
	}
	return nil
}

// ScheduledDigests gives the note of DigestSpec by which each digest's Schedule was made.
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
