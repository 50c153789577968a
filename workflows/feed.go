// Package workflows holds the Temporal workflows. They are deterministic, and carry IDs but no item text.
package workflows

import (
	"errors"
	"time"

	"go.temporal.io/sdk/workflow"

	"medya/activities"
	"medya/internal/model"
	"medya/internal/temporal"
	"medya/internal/words"
)

// Histories are kept short, because a worker that lacks a run replays all of it. A healthy feed's steps add half as much.
const stepsPerRun, stepsPerHealthyRun = 25, 50

// Activities are named through these nil pointers; workers register the real ones.
var (
	lane   *activities.Lane
	shared *activities.Shared
)

// Feed polls one feed for as long as it exists: sleep, Fetch, Parse, Match, and sleep again.
func Feed(ctx workflow.Context, in model.FeedInput) error {
	inbox, err := openInbox(ctx, in.PollNow)
	if err != nil {
		return err
	}
	f := &feedRun{FeedInput: model.FeedInput{FeedID: in.FeedID}, inbox: inbox, planIsStale: true}

	// A run never ends with a request unread, which would die with it.
	for steps := 0; inbox.hasRequests() || f.hasRoomAfter(steps) && f.belongsHere(); steps++ {
		switch {
		case inbox.hasRequests() || f.planIsStale:
			err = f.serve(ctx, inbox.take())
		case f.hubComesFirst():
			err = f.sleepThenAskHub(ctx)
		case f.plan.State.Polled():
			// Sleep in this frame: a deeper stack costs 8 KB for each feed.
			if wait, summary := f.untilNextPoll(ctx); !sleep(ctx, wait, summary, inbox.hasRequests) {
				err = f.pollOnSchedule(ctx)
			}
		default: // paused, stopped or the like, until someone changes that
			err = workflow.Await(ctx, inbox.hasRequests)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			f.restAfterTrouble(ctx, err)
		}
	}
	return f.endRun(ctx)
}

// feedRun is the state of one run. All of it comes from the plan, which the next run loads afresh.
type feedRun struct {
	model.FeedInput
	inbox       *inbox
	plan        model.Plan
	due, hubDue time.Time
	planIsStale bool
	// troubles counts our own errors in a row. They never count against the feed.
	troubles int
	// pollOwed is set if a poll was signalled while the feed was on the wrong lane.
	pollOwed bool
}

// finished is true of a removed feed once its hub has been told.
func (f *feedRun) finished() bool {
	return !f.planIsStale && f.plan.State == model.Removed && f.plan.HubWait == nil
}

func (f *feedRun) hasRoomAfter(steps int) bool {
	return steps < stepsPerRun || f.plan.Healthy && steps < stepsPerHealthyRun
}

func (f *feedRun) belongsHere() bool { return !f.finished() && f.plan.MoveTo == nil }

func (f *feedRun) hubComesFirst() bool {
	return f.plan.HubWait != nil && (!f.plan.State.Polled() || !f.hubDue.After(f.due))
}

// endRun ends the workflow of a removed feed. Any other goes on as a new run, on the lane where it belongs.
func (f *feedRun) endRun(ctx workflow.Context) error {
	if err := workflow.Await(ctx, func() bool { return workflow.AllHandlersFinished(ctx) }); err != nil || f.finished() {
		return err
	}
	if f.plan.MoveTo != nil {
		ctx = workflow.WithWorkflowTaskQueue(ctx, temporal.LaneQueue(*f.plan.MoveTo))
	}
	return workflow.NewContinueAsNewError(ctx, Feed, model.FeedInput{FeedID: f.FeedID, PollNow: f.pollOwed})
}

// serve loads the plan if it may have changed, polls if an operator asked for that, and answers those who wait.
func (f *feedRun) serve(ctx workflow.Context, asked requests) (err error) {
	if asked.refresh || f.planIsStale {
		var plan model.Plan
		if err := workflow.ExecuteLocalActivity(locally(ctx, "Read the feed's settings and status"), lane.Load, f.FeedInput).Get(ctx, &plan); err != nil {
			asked.answer(model.Step{}, err)
			return err
		}
		f.follow(ctx, plan)
	}
	step := model.Step{Plan: f.plan}
	if (asked.poll || asked.signalled) && step.Plan.State != model.Removed && step.Plan.MoveTo == nil {
		step, err = f.poll(ctx, true)
	}
	f.pollOwed = (f.pollOwed || asked.signalled) && step.Poll == nil && step.Plan.MoveTo != nil
	asked.answer(step, err)
	return err
}

func (f *feedRun) sleepThenAskHub(ctx workflow.Context) error {
	wait := f.hubDue.Sub(workflow.Now(ctx))
	if woken := sleep(ctx, wait, "the WebSub hub is asked again in "+words.Roughly(wait).String(), f.inbox.hasRequests); woken {
		return nil
	}
	var step model.Step
	err := workflow.ExecuteActivity(once(ctx), lane.AskHub, f.FeedInput).Get(ctx, &step)
	if err == nil {
		f.follow(ctx, step.Plan)
	}
	return err
}

func (f *feedRun) untilNextPoll(ctx workflow.Context) (wait time.Duration, summary string) {
	wait = waitForBeat(workflow.Now(ctx), f.due)
	return wait, "next poll in " + words.Roughly(wait).String() + " (" + f.plan.Reason + ")"
}

func (f *feedRun) pollOnSchedule(ctx workflow.Context) error {
	_, err := f.poll(ctx, false)
	if errors.Is(err, errFetchGivenUp) { // the plan is loaded again, with the failures so far
		return nil
	}
	return err
}

func (f *feedRun) follow(ctx workflow.Context, plan model.Plan) {
	f.plan, f.due, f.planIsStale = plan, workflow.Now(ctx).Add(plan.Wait), false
	if plan.HubWait != nil {
		f.hubDue = workflow.Now(ctx).Add(*plan.HubWait)
	}
	showState(ctx, plan.State)
	workflow.SetCurrentDetails(ctx, string(plan.State)+", "+plan.Reason)
}

func (f *feedRun) restAfterTrouble(ctx workflow.Context, err error) {
	wait := min(time.Second<<min(f.troubles, 12), max(f.plan.Retries.Interval, 30*time.Second))
	f.planIsStale, f.troubles = true, f.troubles+1
	if f.troubles > 1 {
		workflow.GetLogger(ctx).Warn("a poll is held up by trouble of our own", "cause", temporal.Plain(err))
	}
	sleep(ctx, wait, "trouble of our own: trying again in "+words.Roughly(wait).String(), f.inbox.hasRequests)
}

func showState(ctx workflow.Context, state model.FeedState) {
	if shown, _ := workflow.GetTypedSearchAttributes(ctx).GetKeyword(temporal.StateAttribute); shown != string(state) {
		_ = workflow.UpsertTypedSearchAttributes(ctx, temporal.StateAttribute.ValueSet(string(state))) // a keyword always encodes
	}
}
