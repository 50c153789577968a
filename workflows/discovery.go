package workflows

import (
	"time"

	sdk "go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"medya/activities"
	"medya/internal/crawl/fetch"
	"medya/internal/crawl/schedule"
	"medya/internal/model"
	"medya/internal/temporal"
)

const monthsPerRun = 12

// Discovery looks at a site once a month, for as long as it has a feed or a home page.
func Discovery(ctx workflow.Context, source string) error {
	for range monthsPerRun {
		report, err := Survey(ctx, model.DiscoveryRequest{Source: source})
		if report.Gone || ctx.Err() != nil {
			return ctx.Err()
		}
		now := workflow.Now(ctx)
		next := schedule.NextDiscovery(source, now)
		if err != nil {
			next = now.Add(24 * time.Hour)
		}
		sleep(ctx, next.Sub(now), "next discovery on "+next.UTC().Format(time.DateOnly), never)
	}
	return workflow.NewContinueAsNewError(ctx, Discovery, source)
}

// Survey looks at an address or a site once. In the background it waits for the server's turn by sleeping.
func Survey(ctx workflow.Context, request model.DiscoveryRequest) (model.DiscoveryResult, error) {
	for background := !request.WaitForTurn; ; request.WaitForTurn = true {
		var place activities.Place
		if err := workflow.ExecuteActivity(untilDone(ctx), shared.Locate, request).Get(ctx, &place); err != nil {
			return model.DiscoveryResult{}, err
		}
		request.Lanes = place.Lanes
		options := workflow.ActivityOptions{
			TaskQueue: temporal.LaneQueue(place.Lane), Summary: "Look for feeds on " + request.Source,
			StartToCloseTimeout: 2 * fetch.LongWait, HeartbeatTimeout: time.Minute, RetryPolicy: &sdk.RetryPolicy{MaximumAttempts: 3},
		}
		var report model.DiscoveryResult
		err := workflow.ExecuteActivity(workflow.WithActivityOptions(ctx, options), lane.Survey, request).Get(ctx, &report)
		if err != nil || report.ComeBack == 0 || !background && !report.Misplaced {
			return report, err
		}
		sleep(ctx, report.ComeBack, "waiting for the server's turn", never)
	}
}
