package workflows

import (
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"medya/activities"
	"medya/internal/crawl"
	"medya/internal/dispatch"
	"medya/internal/fetch"
	"medya/internal/schedule"
)

const monthsPerRun = 12

// Discovery looks at a site once a month, for as long as it has a feed or a home page.
func Discovery(ctx workflow.Context, source string) error {
	for range monthsPerRun {
		report, err := Survey(ctx, crawl.Survey{Source: source})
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
func Survey(ctx workflow.Context, survey crawl.Survey) (crawl.Report, error) {
	for background := !survey.Patient; ; survey.Patient = true {
		var place activities.Place
		if err := workflow.ExecuteActivity(untilDone(ctx), upkeep.Locate, survey).Get(ctx, &place); err != nil {
			return crawl.Report{}, err
		}
		survey.Lanes = place.Lanes
		options := workflow.ActivityOptions{
			TaskQueue: dispatch.LaneQueue(place.Lane), Summary: "Look for feeds on " + survey.Source,
			StartToCloseTimeout: 2 * fetch.Endless, HeartbeatTimeout: time.Minute, RetryPolicy: &temporal.RetryPolicy{MaximumAttempts: 3},
		}
		var report crawl.Report
		err := workflow.ExecuteActivity(workflow.WithActivityOptions(ctx, options), lane.Survey, survey).Get(ctx, &report)
		if err != nil || report.ComeBack == 0 || !background && !report.Misplaced {
			return report, err
		}
		sleep(ctx, report.ComeBack, "waiting for the server's turn", never)
	}
}
