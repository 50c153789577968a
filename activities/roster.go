package activities

import (
	"context"
	"errors"
	"slices"
	"time"

	"go.temporal.io/sdk/activity"
	"golang.org/x/sync/errgroup"

	"medya/internal/coverage"
	"medya/internal/crawl/schedule"
	"medya/internal/customer/lifecycle"
	"medya/internal/model"
	"medya/internal/source"
	"medya/internal/temporal"
)

const (
	// overdue is how late a poll must be before its workflow is prodded. A crash in the middle of a
	// Fetch would otherwise cost the feed a whole backoff.
	overdue        = 90 * time.Second
	prodsPerRound  = 200
	surveysSpacing = 200 * time.Millisecond
	// discoveriesAhead is how many of the sites that are next in turn have their monthly workflows started.
	discoveriesAhead = 200
	// startsWithin is how long whoever made an edit has to start the work that follows from it.
	startsWithin = 10 * time.Second
)

// Muster starts every workflow that ClickHouse says should be running, which is how Temporal's state is
// rebuilt and how imported feeds begin. It is one round of the Roster workflow; histories hold both names.
func (a *Shared) Muster(ctx context.Context) (Rest, error) {
	ctx, stop := keepAlive(ctx)
	defer stop()
	rest := Rest{Most: time.Minute}
	unsure, err := a.startOwedLookBacks(ctx)
	if err != nil {
		return rest, err
	} else if unsure {
		rest.Most = startsWithin
	}
	if err := a.startFinishing(ctx); err != nil {
		return rest, err
	}
	feeds, err := source.ReadFeedWorkflows(ctx, a.DB)
	if err != nil {
		return rest, err
	}
	err = startMissing(ctx, a.Temporal, temporal.FeedWorkflow, feeds,
		func(f model.FeedWorkflow) string { return f.WorkflowID },
		func(ctx context.Context, _ int, f model.FeedWorkflow) error { return a.Temporal.StartFeed(ctx, f) })
	if err != nil {
		return rest, err
	}
	sites, err := source.ReadSitesDue(ctx, a.DB)
	if err != nil {
		return rest, err
	} else if slices.ContainsFunc(sites, func(site source.SiteDue) bool { return site.Untried }) {
		rest.Most = startsWithin
	}
	if err := errors.Join(a.startDiscoveries(ctx, sites), source.MergeMovedOutlets(ctx, a.DB), a.scheduleDigests(ctx)); err != nil {
		return rest, err
	}
	untold, err := source.ReadUntoldFeeds(ctx, a.DB, startsWithin, prodsPerRound)
	for _, f := range untold {
		err = errors.Join(err, a.Temporal.SignalFeed(ctx, f, temporal.SignalRefresh))
	}
	if err != nil {
		return rest, err
	}
	late, err := source.ReadOverdueFeeds(ctx, a.DB, overdue, a.Schedule, prodsPerRound)
	for _, f := range late {
		if a.Temporal.IsAtWork(ctx, f.WorkflowID) { // a prod would cost it its place in the server's line
			continue
		}
		if err := a.Temporal.SignalFeed(ctx, f, temporal.SignalRefresh); err != nil {
			return rest, err
		}
	}
	return rest, err
}

func (a *Shared) startFinishing(ctx context.Context) error {
	hasEdits, editsErr := coverage.HasUnfinishedEdits(ctx, a.DB)
	hasSetUps, setUpsErr := lifecycle.HasOwedSetUps(ctx, a.DB)
	if err := errors.Join(editsErr, setUpsErr); err != nil || !hasEdits && !hasSetUps {
		return err
	}
	return a.Temporal.Keep(ctx, temporal.FinishEditsWorkflow)
}

func (a *Shared) startDiscoveries(ctx context.Context, sites []source.SiteDue) error {
	var waiting []string
	for _, site := range sites {
		if site.Waiting {
			waiting = append(waiting, site.Source)
		}
	}
	err := startMissing(ctx, a.Temporal, temporal.SurveyWorkflow, waiting, temporal.SurveyID, func(ctx context.Context, i int, source string) error {
		return a.Temporal.StartSurvey(ctx, source, time.Duration(i)*surveysSpacing)
	})
	if err != nil {
		return err
	}
	for some := range slices.Chunk(nextInTurn(sites, time.Now()), discoveriesAhead) {
		if err := a.startMonthly(ctx, some); err != nil {
			return err
		}
	}
	return nil
}

type monthlyTurn struct {
	source string
	at     time.Time
}

// nextInTurn picks the sites whose discovery is overdue, and those that come next. To start the workflows of
// all would make an import half as dear again, for work that is weeks away.
func nextInTurn(sites []source.SiteDue, now time.Time) (turns []monthlyTurn) {
	overdue := 0
	for _, site := range sites {
		if now.Sub(site.Last) < time.Minute { // it can wait until the first polls are over
			continue
		}
		turn := monthlyTurn{site.Source, schedule.NextDiscovery(site.Source, site.Last)}
		if turns = append(turns, turn); turn.at.Before(now) {
			overdue++
		}
	}
	slices.SortFunc(turns, func(a, b monthlyTurn) int { return a.at.Compare(b.at) })
	return turns[:min(len(turns), overdue+discoveriesAhead)]
}

func (a *Shared) startMonthly(ctx context.Context, turns []monthlyTurn) error {
	ids := make([]string, len(turns))
	for i, turn := range turns {
		ids[i] = temporal.DiscoveryID(turn.source)
	}
	running, err := a.Temporal.RunningAmong(ctx, ids)
	for i := 0; err == nil && i < len(turns); i++ {
		if !running[ids[i]] {
			err = a.Temporal.StartDiscovery(ctx, turns[i].source, turns[i].at)
		}
	}
	return err
}

// startMissing spares itself a long listing of the running workflows when their number is right.
func startMissing[T any](ctx context.Context, temporal temporal.Client, workflow string, wanted []T,
	id func(T) string, start func(ctx context.Context, nth int, one T) error,
) error {
	if len(wanted) == 0 {
		return nil
	}
	if count, err := temporal.CountRunning(ctx, workflow); err != nil || count == len(wanted) && count > 1000 {
		return err
	}
	running, err := temporal.Running(ctx, workflow)
	if err != nil {
		return err
	}
	starts, starting := errgroup.WithContext(ctx)
	starts.SetLimit(2) // with more, an import makes the old feeds late on a machine that could carry them all
	started := 0
	for i, one := range wanted {
		if nth := started; !running[id(one)] && starting.Err() == nil {
			started++
			starts.Go(func() error { return start(starting, nth, one) })
			// The SDK sends a heartbeat later, and cancels the activity if the context given here has ended by then.
			activity.RecordHeartbeat(ctx, workflow, i+1, len(wanted))
		}
	}
	return starts.Wait()
}
