// Package workflows holds the Temporal workflows. They are deterministic, and carry IDs but no item text.
package workflows

import (
	"errors"
	"time"

	sdk "go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"medya/activities"
	"medya/internal/crawl/schedule"
	"medya/internal/model"
	"medya/internal/temporal"
)

// stepsPerRun keeps histories short, because a worker that lacks a run replays all of it.
const stepsPerRun = 25

// Activities are named through these nil pointers; workers register the real ones.
var (
	lane   *activities.Lane
	shared *activities.Shared
)

type feedRun struct {
	model.FeedInput
	inbox       *inbox
	plan        model.Plan
	due, hubDue time.Time
	// known is false when the plan must be loaded again.
	known bool
	// troubles counts our own errors in a row. They never count against the feed.
	troubles int
	// pollOwed is set if a poll was signalled while the feed was on the wrong lane.
	pollOwed bool
}

// Feed polls one feed for as long as it exists: sleep, Fetch, Parse, Match, and sleep again.
func Feed(ctx workflow.Context, in model.FeedInput) error {
	inbox, err := openInbox(ctx)
	if err != nil {
		return err
	}
	f := &feedRun{FeedInput: model.FeedInput{FeedID: in.FeedID}, inbox: inbox}
	inbox.pending.signalled = in.PollNow
	// A run never ends with a request unread, which would die with it.
	for step := 0; inbox.hasRequests() || step < stepsPerRun && !f.finished() && f.plan.MoveTo == nil; step++ {
		if err := f.step(ctx); ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			f.restAfterTrouble(ctx, err)
		}
	}
	if err := workflow.Await(ctx, func() bool { return workflow.AllHandlersFinished(ctx) }); err != nil || f.finished() {
		return err
	}
	if f.plan.MoveTo != nil {
		ctx = workflow.WithWorkflowTaskQueue(ctx, temporal.LaneQueue(*f.plan.MoveTo))
	}
	return workflow.NewContinueAsNewError(ctx, Feed, model.FeedInput{FeedID: in.FeedID, PollNow: f.pollOwed})
}

// finished is true of a removed feed once its hub has been told.
func (f *feedRun) finished() bool {
	return f.known && f.plan.State == model.Removed && f.plan.HubWait == nil
}

func (f *feedRun) step(ctx workflow.Context) error {
	if f.inbox.hasRequests() || !f.known {
		return f.serve(ctx, f.inbox.take())
	}
	if f.plan.HubWait != nil && (!f.plan.State.Polled() || !f.hubDue.After(f.due)) {
		return f.askHub(ctx)
	}
	if !f.plan.State.Polled() {
		return workflow.Await(ctx, f.inbox.hasRequests)
	}
	wait := f.due.Sub(workflow.Now(ctx))
	if sleep(ctx, wait, "next poll in "+schedule.InWords(wait)+" ("+f.plan.Reason+")", f.inbox.hasRequests) {
		return nil
	}
	_, err := f.poll(ctx, false)
	return err
}

// serve loads the plan if it may have changed, polls if an operator asked for that, and answers those who wait.
func (f *feedRun) serve(ctx workflow.Context, asked requests) (err error) {
	if asked.refresh || !f.known {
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

func (f *feedRun) askHub(ctx workflow.Context) error {
	wait := f.hubDue.Sub(workflow.Now(ctx))
	if sleep(ctx, wait, "the WebSub hub is asked again in "+schedule.InWords(wait), f.inbox.hasRequests) {
		return nil
	}
	var step model.Step
	err := workflow.ExecuteActivity(once(ctx), lane.AskHub, f.FeedInput).Get(ctx, &step)
	if err == nil {
		f.follow(ctx, step.Plan)
	}
	return err
}

func (f *feedRun) poll(ctx workflow.Context, byHand bool) (model.Step, error) {
	f.known = false
	step, finished, err := f.fetch(ctx, byHand)
	if err != nil || !finished {
		return step, err
	}
	// Local activities, because the body is in this worker's memory and a round trip costs more than parsing.
	if step.Ref != 0 {
		step, err = f.process(locally(ctx, "Parse the download"), lane.Parse, step.Ref)
	}
	if step.Ref != 0 {
		step, err = f.process(locally(ctx, "Store the items and match them"), lane.Match, step.Ref)
	}
	if err == nil {
		f.troubles = 0
		f.follow(ctx, step.Plan)
	}
	return step, err
}

// fetch arms the retry policy with what is left of the backoff. When that ends without success, by
// exhaustion, a timeout or an operator's request, the count of failures is read again.
func (f *feedRun) fetch(ctx workflow.Context, byHand bool) (step model.Step, finished bool, err error) {
	policy, summary := RetryPolicy(f.plan), "Fetch the feed, backing off if it fails"
	if byHand {
		policy, summary = &sdk.RetryPolicy{MaximumAttempts: 1}, "Fetch the feed now, once"
	}
	attempts, cancel := workflow.WithCancel(workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		StartToCloseTimeout: time.Hour, HeartbeatTimeout: 20 * time.Second, RetryPolicy: policy, Summary: summary,
	}))
	defer cancel()
	future := workflow.ExecuteActivity(attempts, lane.Fetch,
		activities.FetchInput{FeedInput: f.FeedInput, ByHand: byHand, Failures: f.plan.Failures, Retries: f.plan.Retries})
	interrupted := func() bool { return !byHand && f.inbox.hasRequests() }
	for !future.IsReady() {
		if err := workflow.Await(ctx, func() bool { return future.IsReady() || interrupted() || f.inbox.failing.Len() > 0 }); err != nil {
			return step, false, err
		}
		if f.inbox.failing.ReceiveAsync(nil) {
			showState(ctx, model.Backoff)
		} else if !future.IsReady() {
			return step, false, nil
		}
	}
	err = future.Get(ctx, &step)
	var failure *sdk.ApplicationError
	if !byHand && (sdk.IsTimeoutError(err) || errors.As(err, &failure) && failure.Type() == activities.PublisherFailure) {
		return step, false, nil
	}
	return step, true, err
}

// RetryPolicy carries the backoff and the cutoff, from the failures that the feed has had so far.
func RetryPolicy(plan model.Plan) *sdk.RetryPolicy {
	policy := &sdk.RetryPolicy{
		InitialInterval:    plan.Retries.Wait(plan.Failures + 1),
		BackoffCoefficient: 2,
		MaximumInterval:    max(plan.Retries.Cap, plan.Retries.Interval),
	}
	if plan.Retries.Cutoff > 0 {
		policy.MaximumAttempts = int32(max(plan.Retries.Cutoff-plan.Failures, 1))
	}
	return policy
}

func (f *feedRun) process(ctx workflow.Context, activity activities.Stage, ref int64) (step model.Step, err error) {
	err = workflow.ExecuteLocalActivity(ctx, activity, activities.Download{FeedInput: f.FeedInput, Ref: ref}).Get(ctx, &step)
	return step, err
}

func (f *feedRun) follow(ctx workflow.Context, plan model.Plan) {
	f.plan, f.due, f.known = plan, workflow.Now(ctx).Add(plan.Wait), true
	if plan.HubWait != nil {
		f.hubDue = workflow.Now(ctx).Add(*plan.HubWait)
	}
	showState(ctx, plan.State)
	workflow.SetCurrentDetails(ctx, string(plan.State)+", "+plan.Reason)
}

func (f *feedRun) restAfterTrouble(ctx workflow.Context, err error) {
	wait := min(time.Second<<min(f.troubles, 12), max(f.plan.Retries.Interval, 30*time.Second))
	f.known, f.troubles = false, f.troubles+1
	if f.troubles > 1 {
		workflow.GetLogger(ctx).Warn("a poll is held up by trouble of our own", "cause", temporal.Plain(err))
	}
	sleep(ctx, wait, "trouble of our own: trying again in "+schedule.InWords(wait), f.inbox.hasRequests)
}

func showState(ctx workflow.Context, state model.FeedState) {
	if shown, _ := workflow.GetTypedSearchAttributes(ctx).GetKeyword(temporal.StateAttribute); shown != string(state) {
		_ = workflow.UpsertTypedSearchAttributes(ctx, temporal.StateAttribute.ValueSet(string(state))) // a keyword always encodes
	}
}

func locally(ctx workflow.Context, summary string) workflow.Context {
	return workflow.WithLocalActivityOptions(ctx, workflow.LocalActivityOptions{
		StartToCloseTimeout: 5 * time.Minute, RetryPolicy: &sdk.RetryPolicy{MaximumAttempts: 1}, Summary: summary,
	})
}
