// Package activities is the thin layer between Temporal and the packages that do the work.
package activities

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"go.temporal.io/sdk/activity"
	sdk "go.temporal.io/sdk/temporal"

	"medya/internal/crawl"
	"medya/internal/crawl/schedule"
	"medya/internal/model"
	"medya/internal/source"
	"medya/internal/temporal"
)

// PublisherFailure is the type of the only error of Fetch that is retried.
const PublisherFailure = "PublisherFailure"

// Lane holds the activities that share a lane's memory: its turns, robots.txt files and downloads.
type Lane struct {
	Crawler  *crawl.Crawler
	Temporal temporal.Client
	Log      *slog.Logger
}

// FetchInput says which feed to fetch, and how its retry policy was armed.
type FetchInput struct {
	model.FeedInput
	ByHand   bool          `json:",omitempty"`
	Failures int           `json:",omitempty"`
	Retries  model.Retries `json:",omitzero"`
}

// Download refers to a body in the lane's memory.
type Download struct {
	model.FeedInput
	Ref int64
}

// Load reads a feed's settings and status, and says what to do next.
func (a *Lane) Load(ctx context.Context, in model.FeedInput) (model.Plan, error) {
	return a.Crawler.Load(ctx, in.FeedID)
}

// FetchBriefly is Fetch as a local activity, which may hand its request over to the real one.
func (a *Lane) FetchBriefly(ctx context.Context, in FetchInput) (model.Step, error) {
	step, err := a.Crawler.FetchBriefly(ctx, in.FeedID, in.ByHand)
	a.logFailure(ctx, step)
	return step, err
}

// Fetch makes one attempt. Only the publisher's failures are left to the retry policy.
func (a *Lane) Fetch(ctx context.Context, in FetchInput) (model.Step, error) {
	ctx, stop := keepAlive(ctx)
	defer stop()
	step, err := a.Crawler.Fetch(ctx, in.FeedID, in.ByHand)
	if err != nil {
		return step, sdk.NewApplicationErrorWithOptions(err.Error(), "OwnTrouble",
			sdk.ApplicationErrorOptions{NonRetryable: true, Category: categoryOf(err)})
	}
	a.logFailure(ctx, step)
	if step.Poll == nil || step.Poll.Outcome != source.Failed || in.ByHand {
		return step, nil
	}
	info := activity.GetInfo(ctx)
	if step.Plan.Failures == 1 {
		_ = a.Temporal.SignalWorkflow(ctx, info.WorkflowExecution.ID, "", temporal.SignalFailing, nil) // it only feeds the UI
	}
	options := sdk.ApplicationErrorOptions{NonRetryable: step.Plan.State != model.Backoff, Category: sdk.ApplicationErrorCategoryBenign}
	options.NextRetryDelay = delayOverride(step.Plan.Wait, in.Retries.Wait(in.Failures+int(info.Attempt)))
	return step, sdk.NewApplicationErrorWithOptions(fmt.Sprintf("failure %d in a row: %s", step.Plan.Failures, step.Poll.Error.Message().String()),
		PublisherFailure, options)
}

// delayOverride is 0 while the retry policy's wait is the right one. It is too short after a Retry-After, and
// twice too long after a crash, which spends an attempt that was no failure.
func delayOverride(wanted, byPolicy time.Duration) time.Duration {
	// The wanted wait is always a moment short of the policy's, so the line is drawn halfway between the two cases.
	policyIsDouble := wanted < (byPolicy+byPolicy/2)/2
	if wanted > byPolicy || policyIsDouble {
		return max(wanted, time.Millisecond)
	}
	return 0
}

// Parse reads a download.
func (a *Lane) Parse(ctx context.Context, in Download) (model.Step, error) {
	step, err := a.Crawler.Parse(ctx, in.FeedID, in.Ref)
	a.logFailure(ctx, step)
	return step, err
}

// Match stores a parsed download's items and mentions.
func (a *Lane) Match(ctx context.Context, in Download) (model.Step, error) {
	return a.Crawler.Match(ctx, in.FeedID, in.Ref)
}

// AskHub subscribes, renews or unsubscribes.
func (a *Lane) AskHub(ctx context.Context, in model.FeedInput) (model.Step, error) {
	ctx, stop := keepAlive(ctx)
	defer stop()
	step, err := a.Crawler.AskHub(ctx, in.FeedID)
	if step.Skipped != "" {
		a.Log.Info("a hub did not take a request", "feed", activity.GetInfo(ctx).WorkflowExecution.ID, "cause", step.Skipped.Message().String())
	}
	return step, err
}

// Survey looks for a site's feeds and sets them going.
func (a *Lane) Survey(ctx context.Context, request model.DiscoveryRequest) (model.DiscoveryResult, error) {
	ctx, stop := keepAlive(ctx)
	defer stop()
	report, err := a.Crawler.Discover(ctx, request, func(asking string) { activity.RecordHeartbeat(ctx, asking) })
	for _, f := range slices.Concat(report.Started, report.Replaced) {
		err = errors.Join(err, a.Temporal.SignalFeed(ctx, f, temporal.SignalRefresh))
	}
	for _, f := range report.Forbidden { // the poll makes no request, and records why
		err = errors.Join(err, a.Temporal.SignalFeed(ctx, f, temporal.SignalPoll))
	}
	if len(report.Started) > 0 {
		source := report.Discovery.Source
		err = errors.Join(err, a.Temporal.StartDiscovery(ctx, source, schedule.NextDiscovery(source, time.Now())))
	}
	return report, err
}

// logFailure is needed because a workflow's history keeps nothing of single attempts.
func (a *Lane) logFailure(ctx context.Context, step model.Step) {
	if step.Poll != nil && step.Poll.Outcome == source.Failed {
		a.Log.Info("poll failed", "feed", activity.GetInfo(ctx).WorkflowExecution.ID,
			"failures", step.Plan.Failures, "state", step.Plan.State, "cause", step.Poll.Error.Message().String())
	}
}

// categoryOf keeps a pause or a shutdown out of the error log.
func categoryOf(err error) sdk.ApplicationErrorCategory {
	if errors.Is(err, context.Canceled) {
		return sdk.ApplicationErrorCategoryBenign
	}
	return sdk.ApplicationErrorCategoryUnspecified
}

// keepAlive heartbeats until stop is called. The context ends as soon as the worker begins to stop.
func keepAlive(ctx context.Context) (_ context.Context, stop func()) {
	ctx, stop = context.WithCancel(ctx)
	stopping, beat := activity.GetWorkerStopChannel(ctx), activity.GetInfo(ctx).HeartbeatTimeout/4
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-stopping:
				stop()
			case <-time.After(max(beat, time.Second)):
				activity.RecordHeartbeat(ctx)
			}
		}
	}()
	return ctx, stop
}

// Stage is Parse or Match.
type Stage = func(context.Context, Download) (model.Step, error)
