package workflows

import (
	"errors"
	"time"

	sdk "go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"medya/activities"
	"medya/internal/model"
)

// errFetchGivenUp means that a scheduled Fetch ended without success: its attempts ran out, one timed out,
// or an operator asked for something meanwhile.
var errFetchGivenUp = errors.New("the fetch was given up")

func (f *feedRun) poll(ctx workflow.Context, byHand bool) (model.Step, error) {
	f.planIsStale = true
	step, err := f.fetchCheaply(ctx, byHand)
	if err != nil {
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

// fetchCheaply spares a healthy feed the activity, which is half of what a poll costs Temporal. A local activity has no
// retries that the UI would show and cannot be interrupted, so it hands over a request that fails or takes long.
func (f *feedRun) fetchCheaply(ctx workflow.Context, byHand bool) (step model.Step, err error) {
	if !f.plan.Healthy {
		return f.fetch(ctx, byHand)
	}
	err = workflow.ExecuteLocalActivity(locally(ctx, "Fetch the feed"), lane.FetchBriefly, activities.FetchInput{FeedInput: f.FeedInput, ByHand: byHand}).
		Get(ctx, &step)
	if err == nil && step.HandedOver {
		return f.fetch(ctx, byHand)
	}
	return step, err
}

// fetch arms the retry policy with what is left of the backoff, and waits for a success.
func (f *feedRun) fetch(ctx workflow.Context, byHand bool) (step model.Step, err error) {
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
			return step, err
		}
		if f.inbox.failing.ReceiveAsync(nil) {
			showState(ctx, model.Backoff)
		} else if !future.IsReady() {
			return step, errFetchGivenUp
		}
	}
	err = future.Get(ctx, &step)
	failure, failed := errors.AsType[*sdk.ApplicationError](err)
	if !byHand && (sdk.IsTimeoutError(err) || failed && failure.Type() == activities.PublisherFailure) {
		return step, errFetchGivenUp
	}
	return step, err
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

func locally(ctx workflow.Context, summary string) workflow.Context {
	return workflow.WithLocalActivityOptions(ctx, workflow.LocalActivityOptions{
		StartToCloseTimeout: 5 * time.Minute, RetryPolicy: &sdk.RetryPolicy{MaximumAttempts: 1}, Summary: summary,
	})
}
