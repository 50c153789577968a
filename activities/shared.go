package activities

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"time"

	"go.temporal.io/sdk/activity"
	"golang.org/x/sync/errgroup"

	"medya/internal/crawl"
	"medya/internal/crawl/lanes"
	"medya/internal/crawl/schedule"
	"medya/internal/deliver"
	"medya/internal/match"
	"medya/internal/model"
	"medya/internal/store"
	"medya/internal/temporal"
)

const (
	// overdue is how late a poll must be before its workflow is prodded. A crash in the middle of a
	// Fetch would otherwise cost the feed a whole backoff.
	overdue        = 90 * time.Second
	prodsPerRound  = 200
	surveysSpacing = 200 * time.Millisecond
	// startsWithin is how long whoever made an edit has to start the work that follows from it.
	startsWithin = 10 * time.Second
)

// Upkeep is the first name of Shared.
type Upkeep = Shared

// Shared holds the activities that any worker may run.
type Shared struct {
	Store    *store.Store
	Temporal temporal.Client
	// Deprecated: Retention is ignored, because the sweep follows the stored settings.
	Retention model.Retention
	// Schedule is that of feeds that name none.
	Schedule  string
	Ingester  *match.Ingester
	Courier   *deliver.Courier
	Grouping  *match.Grouping
	Escalator *deliver.Escalator
}

// Rest says how long a workflow that works in rounds sleeps: Most, or if it is woken, Least.
type Rest struct{ Least, Most time.Duration }

// Sweep deletes from the disk the text that the views already hide.
func (a *Shared) Sweep(ctx context.Context) (Rest, error) {
	ctx, stop := keepAlive(ctx)
	defer stop()
	started := time.Now()
	settings, err := a.Store.Settings(ctx)
	if err != nil {
		return Rest{}, err
	}
	err = a.Store.Sweep(ctx, settings.Retention)
	most := max(settings.Margin()/3, 2*time.Second)
	return Rest{Least: min(10*time.Since(started), most), Most: most}, err
}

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
	feeds, err := a.Store.FeedWorkflows(ctx)
	if err != nil {
		return rest, err
	}
	err = startMissing(ctx, a.Temporal, temporal.FeedWorkflow, feeds,
		func(f model.FeedWorkflow) string { return f.WorkflowID },
		func(ctx context.Context, _ int, f model.FeedWorkflow) error { return a.Temporal.StartFeed(ctx, f) })
	if err != nil {
		return rest, err
	}
	if err := errors.Join(a.startDiscoveries(ctx), a.scheduleDigests(ctx)); err != nil {
		return rest, err
	}
	untold, err := a.Store.UntoldFeeds(ctx, startsWithin, prodsPerRound)
	for _, f := range untold {
		err = errors.Join(err, a.Temporal.SignalFeed(ctx, f, temporal.SignalRefresh))
	}
	if err != nil {
		return rest, err
	}
	late, err := a.Store.OverdueFeeds(ctx, overdue, a.Schedule, prodsPerRound)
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

// Place is a lane, and the number of lanes by which it was chosen.
type Place struct{ Lane, Lanes int }

// Locate finds the lane of the server that a discovery starts with.
func (a *Shared) Locate(ctx context.Context, request model.DiscoveryRequest) (Place, error) {
	count, err := a.Store.LaneCount(ctx)
	if err != nil || count.Count == 1 {
		return Place{Lanes: 1}, err
	}
	start := request.Address
	if start == "" {
		start, err = a.Store.AddressOf(ctx, request.Source)
		if err != nil {
			return Place{}, err
		}
	}
	host := request.Source
	if u, err := url.Parse(start); err == nil && start != "" {
		host = u.Hostname()
	}
	return Place{Lane: lanes.Of(crawl.ServerOf(ctx, host), int(count.Count)), Lanes: int(count.Count)}, nil
}

func (a *Shared) startDiscoveries(ctx context.Context) error {
	sites, err := a.Store.SiteTurns(ctx)
	if err != nil {
		return err
	}
	var waiting []string
	for _, site := range sites {
		if site.Waiting {
			waiting = append(waiting, site.Source)
		}
	}
	err = startMissing(ctx, a.Temporal, temporal.SurveyWorkflow, waiting, temporal.SurveyID, func(ctx context.Context, i int, source string) error {
		return a.Temporal.StartSurvey(ctx, source, time.Duration(i)*surveysSpacing)
	})
	if err != nil {
		return err
	}
	// A monthly workflow can wait until the first polls of an import are over.
	sites = slices.DeleteFunc(sites, func(site store.SiteTurn) bool { return time.Since(site.Last) < time.Minute })
	return startMissing(ctx, a.Temporal, temporal.DiscoveryWorkflow, sites,
		func(site store.SiteTurn) string { return temporal.DiscoveryID(site.Source) },
		func(ctx context.Context, _ int, site store.SiteTurn) error {
			return a.Temporal.StartDiscovery(ctx, site.Source, schedule.NextDiscovery(site.Source, site.Last))
		})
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
	starts.SetLimit(2)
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
