package worker

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	sdk "go.temporal.io/sdk/worker"

	"medya/activities"
	"medya/internal/crawl"
	"medya/internal/crawl/lanes"
	"medya/internal/settings"
	"medya/internal/temporal"
	"medya/workflows"
)

var errNoLease = errors.New("this worker's lease on the lane has run out")

// lane is a task queue that this worker serves, with the memory that goes with it.
type lane struct {
	lease   string
	queue   sdk.Worker
	crawler *crawl.Crawler
	// stopReplanning ends replan, if that is still at work.
	stopReplanning context.CancelFunc
	// deadline is on this machine's monotonic clock, which runs on while the process is frozen.
	deadline atomic.Pointer[time.Time]
}

func (l *lane) held() error {
	if time.Now().After(*l.deadline.Load()) {
		return errNoLease
	}
	return nil
}

// laneKeeper serves whichever lanes Temporal leases to this worker.
type laneKeeper struct {
	*Worker
	name   string
	layout lanes.Layout
	lanes  map[int]*lane
}

func (k *laneKeeper) run(life context.Context, unsettled bool) {
	for {
		pause := lanes.Renewal
		if unsettled {
			pause = time.Second
		}
		select {
		case <-life.Done():
			return
		case <-time.After(pause):
		}
		var err error
		unsettled, err = k.renew(life)
		if err != nil && life.Err() == nil {
			k.log.Warn("the lanes' leases were not renewed", "cause", err)
		}
	}
}

func (k *laneKeeper) renew(ctx context.Context) (unsettled bool, err error) {
	reading, cancel := context.WithTimeout(ctx, 2*time.Second)
	if count, err := settings.ReadLaneCount(reading, k.crawl.DB); err == nil { // without ClickHouse the last number stands
		k.layout = lanes.Layout{Count: int(count.Count), Version: count.Version}
	}
	cancel()
	deadline := time.Now().Add(lanes.Term)
	ctx, cancel = context.WithTimeout(ctx, lanes.Term/2)
	defer cancel()
	grant, err := k.temporal.RenewLeases(ctx, k.request())
	if err != nil {
		return true, err
	}
	k.drop(func(number int) bool { return grant.Leases[number] != k.lanes[number].lease })
	for number, lease := range grant.Leases {
		if k.lanes[number] != nil {
			k.lanes[number].deadline.Store(&deadline)
		} else {
			err = errors.Join(err, k.take(number, grant.Count, lease, deadline))
		}
	}
	return grant.Unsettled, err
}

func (k *laneKeeper) request() lanes.Request {
	return lanes.Request{Worker: k.name, Layout: k.layout, Holding: slices.Sorted(maps.Keys(k.lanes)), Gap: k.crawl.Fetch.Gap}
}

// pollersOfALane is for each of three kinds of task: activities, and new and cached workflows. Temporal allows a namespace
// 1,200 long polls for workflows, of which this leaves most to the workers' shared queue.
func pollersOfALane(count int) int { return min(max(lanes.Max/count, 1), 16) }

func (k *laneKeeper) take(number, count int, lease string, deadline time.Time) error {
	pollers := pollersOfALane(count)
	l := &lane{lease: lease, queue: sdk.New(k.temporal.Client, temporal.LaneQueue(number), sdk.Options{
		WorkerStopTimeout: stopTimeout, DeadlockDetectionTimeout: time.Minute,
		// A Fetch mostly waits, for its turn or for the network.
		MaxConcurrentActivityExecutionSize: 5000,
		MaxConcurrentActivityTaskPollers:   pollers,
		// Only this behaviour gives new workflows pollers of their own. Otherwise a backlog of cached ones draws them all away.
		WorkflowTaskPollerBehavior: sdk.NewPollerBehaviorAutoscaling(sdk.PollerBehaviorAutoscalingOptions{
			InitialNumberOfPollers: pollers, MinimumNumberOfPollers: pollers, MaximumNumberOfPollers: pollers,
		}),
		// After this wait a task loses its place in line and its workflow is replayed. A burst outlasts the default of 5 s.
		StickyScheduleToStartTimeout: 30 * time.Second,
	})}
	l.deadline.Store(&deadline)
	l.crawler = crawl.New(k.crawl, crawl.Lane{Number: number, Count: count, Held: l.held})
	l.queue.RegisterWorkflow(workflows.Feed)
	l.queue.RegisterActivity(&activities.Lane{Crawler: l.crawler, Temporal: k.temporal, Log: k.log})
	if err := l.queue.Start(); err != nil {
		return err
	}
	replanning, stop := context.WithCancel(context.Background())
	l.stopReplanning, k.lanes[number] = stop, l
	go k.replan(replanning, l.crawler)
	return nil
}

// replan wakes the feeds that went to sleep under other flags, whose timers would outlast a restart.
func (w *Worker) replan(ctx context.Context, crawler *crawl.Crawler) {
	for {
		feeds, err := crawler.PlannedOtherwise(ctx)
		for i := 0; err == nil && i < len(feeds); i++ {
			err = w.temporal.SignalFeed(ctx, feeds[i], temporal.SignalRefresh)
		}
		if err == nil || ctx.Err() != nil {
			return
		}
		w.log.Warn("some feeds still wait as earlier flags had them", "cause", err)
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Minute):
		}
	}
}

// drop returns once the chosen lanes have no request in progress.
func (k *laneKeeper) drop(chosen func(number int) bool) {
	var stopping sync.WaitGroup
	for number, l := range k.lanes {
		if chosen(number) {
			l.deadline.Store(new(time.Time))
			l.stopReplanning()
			stopping.Go(func() {
				l.queue.Stop()
				if err := l.crawler.Close(); err != nil {
					k.log.Warn("the last polls were not recorded, so their feeds may be asked again early", "cause", err)
				}
			})
			delete(k.lanes, number)
		}
	}
	stopping.Wait()
}

// leave hands the lanes over at once. If Temporal cannot be told, their leases run out.
func (k *laneKeeper) leave() {
	k.drop(func(int) bool { return true })
	ctx, cancel := context.WithTimeout(context.Background(), stopTimeout)
	defer cancel()
	request := k.request()
	request.Leaving = true
	_, _ = k.temporal.RenewLeases(ctx, request)
}
